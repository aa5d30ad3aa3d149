import { forEach, type Kind } from '../kind';
import { isWholeLine, needlePattern } from '../needle';
import { BAD_NEWS, linesOf, ownLines } from '../output';
import { isFailure } from '../run';
import { differs, held, quoted, unknown } from '../verdict';

/** The first or last line that is not blank is this text. */
export interface EdgeLine {
  kind: 'edge-line';
  edge: 'first' | 'last';
  text: string;
  /** The output only has to start or end with it. */
  isPart?: boolean;
}

/** Runners pad their summary and add the time, which no plan can quote. */
const withoutPadding = (line: string): string =>
  line
    .replace(/^=+ | =+$/g, '')
    .replace(/(?:;? finished)? in [\d.]+ ?m?s\b.*$|(?<!\s)\s+(?:[\d.]+s|\(cached\))$/, '')
    .replace(/\s+/g, ' ');

export const edgeLine: Kind<EdgeLine> = {
  describe: ({ edge, text, isPart }) => `${edge} line ${isPart ? 'has' : 'is'} ${quoted(text)}`,
  judge: ({ edge, text, isPart }, outcome) =>
    forEach(outcome, (seen) => {
      const line = edge === 'first' ? ownLines(seen)[0] : linesOf(seen.tail).at(-1);
      if (line === undefined) return differs(quoted(line));
      const bare = withoutPadding(line.slice(0, 1000));
      if (isWholeLine(line, text) || isWholeLine(bare, text)) return held(quoted(line));
      if (!isPart || !seen.sightings.has(text)) return differs(quoted(line));
      if (!needlePattern(text).test(line)) {
        // After a summary or a failure, each tool on the way out adds a line of its own.
        return (seen.tests || outcome.checks.some(isFailure) ? unknown : differs)(quoted(line));
      }
      if (BAD_NEWS.test(line.replace(needlePattern(text), '').trimStart())) return differs(quoted(line));
      const isAtEdge = edge === 'first' ? bare.trim().startsWith(text) : bare.trim().endsWith(text);
      return (isAtEdge ? held : unknown)(quoted(line));
    }),
};
