import type { Change } from '../plan/plan';
import { lineChanges, type LineChange } from './line-changes';
import { matchesOf } from './matches';
import { nearMatches } from './nearest';
import { reindented } from './reindent';
import type { Pair } from './widen';

const LEAST_LIKENESS = 0.6;
const LEAST_LEAD = 0.15;

/** Brings a stale pair up to date by a three-way merge, or says why that would be a guess. */
export function refresh(change: Change, text: string): Pair | { refusal: string } {
  const shifted = reindented(change, text);
  if (shifted && matchesOf(text, shifted.before, 2).length === 1)
    return { before: shifted.before, after: shifted.after };
  const [best, second] = nearMatches(change.before, text);
  if (!best || best.score < LEAST_LIKENESS)
    return { refusal: 'nothing in the file is close enough to its before block' };
  const current = text.slice(best.start, best.end);
  if ((second && best.score - second.score < LEAST_LEAD) || matchesOf(text, current, 2).length > 1) {
    return { refusal: 'more than one place in the file is like its before block' };
  }
  const base = change.before.split('\n');
  const drift = lineChanges(base, current.split('\n'));
  const intended =
    change.kind === 'insert' ? [] : lineChanges(base, change.after === '' ? [] : change.after.split('\n'));
  const kept = base.filter((line, at) => /\w/.test(line) && !drift.some(({ from, to }) => from <= at && at < to));
  if (kept.length === 0 || drift.some((a) => intended.some((b) => collide(a, b)))) {
    return { refusal: 'the file has changed in the very lines that the edit changes' };
  }
  if (change.kind === 'insert') return { before: current, after: change.after };
  const merged = [...base];
  for (const { from, to, lines } of [...drift, ...intended].sort((a, b) => b.from - a.from || b.to - a.to))
    merged.splice(from, to - from, ...lines);
  return { before: current, after: merged.join('\n') };
}

function collide(a: LineChange, b: LineChange): boolean {
  const bothInsert = a.from === a.to && b.from === b.to;
  return bothInsert ? a.from === b.from : a.from < b.to && b.from < a.to;
}
