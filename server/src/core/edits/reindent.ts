import type { Change } from '../plan/plan';
import { indentOf } from '../text/lines';
import { walkerIn } from '../text/walker';
import { indenterFor, indentLines, type IndentPair } from './indentation';
import { matchesOf } from './matches';

const MOST_CANDIDATES = 10_000;
const DEEPEST_INDENT = 500;

/** The same change at the file's indentation, if exactly one place matches but for that. */
export function reindented(change: Change, text: string): Change | undefined {
  if (!['replace', 'delete', 'insert'].includes(change.kind) || change.inlineAnchor || change.endsFile)
    return undefined;
  const lines = change.before.split('\n');
  const bare = lines.map((line) => line.trimStart());
  const probe = bare.reduce((longest, line) => (line.length > longest.length ? line : longest));
  const hits = matchesOf(text, probe, MOST_CANDIDATES);
  const walk = walkerIn(text, change.before.length + lines.length * DEEPEST_INDENT);
  const places = [...new Set(hits.map((hit) => walk.up(hit, bare.indexOf(probe))))]
    .map((start) => text.slice(start, walk.down(start, lines.length)).split('\n'))
    .filter((found) => found.length === bare.length && found.every((line, at) => line.trimStart() === bare[at]));
  const [found] = places;
  if (!found || places.length > 1 || hits.length === MOST_CANDIDATES) return undefined;

  const before = found.join('\n');
  if (lacksOnlyFirstIndent(change, before)) return { ...change, before, after: indentOf(before) + change.after };
  const pairs = lines.flatMap((line, at): IndentPair[] =>
    bare[at] === '' ? [] : [[indentOf(line), indentOf(found[at]!)]],
  );
  const indenter = indenterFor(pairs, `${change.before}\n${change.after}`, text);
  const after = indenter && indentLines(change.after.split('\n'), indenter);
  return after && { ...change, before, after: after.join('\n') };
}

/** A line quoted from its first letter, whose after block has the file's own indentation from its second line on. */
export function lacksOnlyFirstIndent({ kind, before, after }: Change, found: string): boolean {
  const [first = '', ...rest] = after.split('\n').filter((line) => line.trim() !== '');
  if (kind !== 'replace' || /^\s|\n/.test(before) || /^\s/.test(after) || rest.length === 0) return false;
  const depths = rest.map((line) => indentOf(line).length);
  const closes = /^\s*[)\]}]/.test(rest.at(-1)!);
  return (
    Math.min(...depths) === indentOf(found).length &&
    (closes || (!/[{([:,\\]$|^\.|=>?$/.test(first.trimEnd()) && !/^\s*[.?:|&+]/.test(rest[0]!)))
  );
}
