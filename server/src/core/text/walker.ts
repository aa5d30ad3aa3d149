import { lineEnd, lineStart } from './lines';

export interface Walker {
  /** The start of the line that is `count` lines above an offset's own. */
  up(offset: number, count: number): number;
  /** The end of the last of `count` lines from an offset. */
  down(offset: number, count: number): number;
}

/** Moves by lines, but never further than `reach`, since one line may be a whole minified file. */
export const walkerIn = (text: string, reach: number): Walker => ({
  up(offset, count) {
    const from = Math.max(0, offset - reach);
    const above = text.slice(from, offset);
    let at = lineStart(above, above.length);
    for (let moved = 0; moved < count && at > 0; moved++) at = lineStart(above, at - 1);
    return from + at;
  },
  down(offset, count) {
    const below = text.slice(offset, offset + reach + 1);
    let at = lineEnd(below, 0);
    for (let moved = 1; moved < count && at < below.length - 1; moved++) at = lineEnd(below, at + 1);
    return Math.min(offset + at, text.length);
  },
});
