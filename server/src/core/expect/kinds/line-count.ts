import { plural } from '../../text/words';
import { forEach, type Kind } from '../kind';
import { ownLines } from '../output';
import { heldIf, quoted, unknown } from '../verdict';

/** So many lines are not blank. */
export interface LineCount {
  kind: 'line-count';
  count: number;
}

/** These print how many lines there are, and not the lines. */
const COUNTS_LINES = /\b(?:grep|rg)(?: -\S+)* (?:-[a-zA-Z]*c|--count)|\bwc -l\b/;
const SHOWS_CONTEXT = /\b(?:grep|rg)\b.* -[a-z]*[ABC] ?\d/;

export const lineCount: Kind<LineCount> = {
  describe: ({ count }) => `prints ${plural(count, 'line')}`,
  judge: ({ count }, outcome) =>
    forEach(outcome, (seen) => {
      const lines = ownLines(seen);
      const found = seen.complete ? lines.length : seen.lines;
      if (COUNTS_LINES.test(seen.command)) {
        const printed = found === 1 ? /^\s*(\d+)(?: |$)/.exec(lines[0]!)?.[1] : undefined;
        return printed === undefined ? unknown(quoted(lines[0])) : heldIf(Number(printed) === count, quoted(lines[0]));
      }
      const actual = plural(found, 'line');
      return SHOWS_CONTEXT.test(seen.command) && found > 0 ? unknown(actual) : heldIf(found === count, actual);
    }),
};
