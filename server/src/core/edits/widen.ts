import { lineEnd, lineStart } from '../text/lines';
import type { Span, Splice } from '../text/span';
import { matchesOf } from './matches';

export interface Pair {
  before: string;
  after: string;
}

/** A change as a before/after pair of whole lines, with the fewest lines around it that make the before block unique. */
export function uniquePair(
  text: string,
  change: Splice,
  alsoHolds: (pair: Pair) => boolean = () => true,
): Pair | undefined {
  const pairFor = ({ start, end }: Span): Pair => ({
    before: text.slice(start, end),
    after: text.slice(start, change.start) + change.text + text.slice(change.end, end),
  });
  const isSound = (span: Span): boolean => {
    const pair = pairFor(span);
    // An empty after block would take the line end with it, and blank edges are lost on a reader.
    return (
      pair.before.trim() !== '' && pair.after !== '' && matchesOf(text, pair.before, 2).length === 1 && alsoHolds(pair)
    );
  };
  const starts = [lineStart(text, change.start)];
  const ends = [lineEnd(text, change.end)];
  const grow = (count: number): void => {
    while (starts.length <= count && starts.at(-1)! > 0) starts.push(lineStart(text, starts.at(-1)! - 1));
    while (ends.length <= count && ends.at(-1)! < text.length) ends.push(lineEnd(text, ends.at(-1)! + 1));
  };
  const spanFor = (up: number, down: number): Span => ({
    start: starts[up] ?? starts.at(-1)!,
    end: ends[down] ?? ends.at(-1)!,
  });

  for (let extra = 0; extra <= EXACT_SEARCH; extra++) {
    grow(extra);
    for (let up = extra; up >= 0; up--) if (isSound(spanFor(up, extra - up))) return pairFor(spanFor(up, extra - up));
  }
  for (let reach = EXACT_SEARCH; ; reach *= 2) {
    grow(reach);
    const span = spanFor(reach, reach);
    if (isSound(span)) return pairFor(span);
    if (span.start === 0 && span.end === text.length) return undefined;
  }
}

// Past this many lines, trying every split between above and below costs more than a shorter block is worth.
const EXACT_SEARCH = 24;
