import { lineEnd, lineStart } from './lines';
import type { Searchable } from './searchable';

export interface Walker {
  /** The start of the line that is `count` lines above an offset's own. */
  up(offset: number, count: number): number;
  /** The end of the last of `count` lines from an offset. */
  down(offset: number, count: number): number;
}

const USUAL_LINE = 80;

/** Moves by lines, but never further than `reach`, since one line may be a whole minified file. */
export function walkerIn(text: Searchable, reach: number): Walker {
  // Most lines are short, and a slice of a paged text is a copy.
  const near = (count: number): number => Math.min(reach, USUAL_LINE * (count + 1));
  return {
    up(offset, count) {
      const start = up(text, offset, count, near(count));
      return start > offset - near(count) ? start : up(text, offset, count, reach);
    },
    down(offset, count) {
      const end = down(text, offset, count, near(count));
      return end < offset + near(count) ? end : down(text, offset, count, reach);
    },
  };
}

function up(text: Searchable, offset: number, count: number, reach: number): number {
  const from = Math.max(0, offset - reach);
  const above = text.slice(from, offset);
  let at = lineStart(above, above.length);
  for (let moved = 0; moved < count && at > 0; moved++) at = lineStart(above, at - 1);
  return from + at;
}

function down(text: Searchable, offset: number, count: number, reach: number): number {
  const below = text.slice(offset, offset + reach + 1);
  let at = lineEnd(below, 0);
  for (let moved = 1; moved < count && at < below.length - 1; moved++) at = lineEnd(below, at + 1);
  return Math.min(offset + at, text.length);
}
