import { distance } from 'fastest-levenshtein';
import { countLineEnds } from '../text/lines';
import { difference, overlaps, type Span } from '../text/span';
import { walkerIn, type Walker } from '../text/walker';
import { unique } from '../text/words';
import { matchesOf } from './matches';

/** Whole lines of a file that resemble a block. `score` is 1 when they differ in form alone. */
export interface Near extends Span {
  score: number;
}

/** A span that cannot do better than `toBeat` may be given 0. */
type Scorer = (span: Span, toBeat?: number) => Near;

const PROBES = 5;
const HITS_PER_PROBE = 30;
const LONGEST_EXACT_COMPARISON = 3000;
const LEAST_SCORE = 0.5;

export const straightenQuotes = (text: string): string => text.replace(/[“”„‘’‚']/g, '"');

export const squash = (text: string): string => text.replace(/\s+/g, '');

const BEYOND_PLAIN = /['\u0080-\uffff]/;

const essence = (text: string): string =>
  (BEYOND_PLAIN.test(text) ? straightenQuotes(text.normalize('NFKC')) : text).replace(/[\s\u200b-\u200d]+/g, '');

/** The places most like the block, best first. It probes the text, so a huge file costs a few scans. */
export function nearMatches(block: string, text: string): Near[] {
  const lines = block.split('\n');
  const wanted = essence(block);
  if (wanted === '') return [];
  const longest = 4 * block.length + 2000;
  const score: Scorer = ({ start, end }, toBeat = 0) => {
    const tooLong = end - start > longest;
    return { start, end, score: tooLong ? 0 : similarity(block, wanted, text.slice(start, end), toBeat) };
  };
  const counts = ({ start, end }: Span): boolean => end - start <= longest;
  const walk = walkerIn(text, longest + 1);
  const starts = new Set<number>();
  for (const [probe, line] of probesOf(lines)) {
    for (const hit of matchesOf(text, probe, HITS_PER_PROBE)) starts.add(walk.up(hit, line));
  }
  const ranked = [...starts]
    .map((start) => ({ start, end: walk.down(start, lines.length) }))
    .filter(counts)
    .map((span) => score(span))
    .sort(byScore);
  const found: Near[] = [];
  for (const candidate of ranked) {
    if (found.length === 3 || candidate.score === 0) break;
    if (!found.some((near) => overlaps(near, candidate))) found.push(refine(candidate, walk, score));
  }
  const best = found.filter((near) => near.score >= LEAST_SCORE && counts(near)).sort(byScore);
  return best.filter((near, at) => !best.slice(0, at).some((better) => overlaps(better, near)));
}

const byScore = (a: Near, b: Near): number => b.score - a.score || a.start - b.start;

/** The block's longest lines and words, each with the line that it is on. */
function probesOf(lines: string[]): [string, number][] {
  const longest = (found: [string, number][]): [string, number][] =>
    [...new Map(found.toReversed())].sort(([a], [b]) => b.length - a.length).slice(0, PROBES);
  const trimmed = lines.map((line, at): [string, number] => [line.trim(), at]).filter(([line]) => line.length > 2);
  const words = lines
    .slice(0, 200)
    .flatMap((line, at) => (line.match(/[\p{L}\p{N}_]+/gu) ?? []).map((word): [string, number] => [word, at]));
  return [...trimmed.slice(0, 1), ...longest(trimmed), ...longest(words)];
}

function similarity(block: string, wanted: string, window: string, toBeat: number): number {
  const found = essence(window);
  if (found === wanted) return 1;
  if (found.includes(wanted))
    return countLineEnds(window) === countLineEnds(block) ? 0.99 : wanted.length / found.length;
  const longer = Math.max(wanted.length, found.length);
  if (longer <= LONGEST_EXACT_COMPARISON) {
    const atBest = 1 - Math.abs(wanted.length - found.length) / longer;
    if (atBest <= toBeat) return 0;
    // What the two share at either end adds nothing to their distance.
    const { start, end, text } = difference(wanted, found);
    return 1 - distance(wanted.slice(start, end), text) / longer;
  }
  const present = new Set(window.split('\n').map(squash));
  const shared = unique(block.split('\n').map(squash)).filter((line) => present.has(line));
  return (0.98 * shared.length) / Math.max(present.size, new Set(block.split('\n').map(squash)).size);
}

/** Moves either edge by a few lines for as long as the likeness grows, since lines come and go. */
function refine(start: Near, walk: Walker, score: Scorer): Near {
  let best = start;
  for (let round = 0; round < 6 && best.score < 0.99; round++) {
    const moves = [1, 2, 3].flatMap((by): Span[] => [
      { start: walk.up(best.start, by), end: best.end },
      { start: walk.down(best.start, by) + 1, end: best.end },
      { start: best.start, end: walk.down(best.end + 1, by) },
      { start: best.start, end: walk.up(best.end, by - 1) - 1 },
    ]);
    const [next] = moves
      .filter((span) => span.start < span.end)
      .map((span) => score(span, best.score))
      .sort(byScore);
    if (!next || next.score <= best.score) break;
    best = next;
  }
  return best;
}
