import { plural } from '../../text/words';
import { forEach, type Kind } from '../kind';
import { isWholeLine, needlePattern } from '../needle';
import type { Observation } from '../observer';
import { ownLines, TOO_LONG } from '../output';
import { differs, held, quoted, unknown, type Ruling } from '../verdict';

/** The output has these lines, in this order. */
export interface Lines {
  kind: 'lines';
  lines: string[];
  /** What other lines mean. They are `unclear` where a plan shows output without saying that it is all. */
  others: 'forbidden' | 'unclear' | 'allowed';
}

/** The first wanted line that the output lacks, or has out of order. */
function firstMissing(
  wanted: string[],
  found: string[],
  matches: (line: string, text: string) => boolean,
): string | undefined {
  let at = -1;
  return wanted.find((text) => (at = found.findIndex((line, index) => index > at && matches(line, text))) < 0);
}

const withoutNumbers = (text: string): string => text.replace(/\d+(?:\.\d+)?/g, '0');

function judgeOne({ lines, others }: Lines, seen: Observation): Ruling {
  const found = ownLines(seen);
  if (others === 'forbidden') {
    const at = lines.findIndex((text, index) => !isWholeLine(found[index] ?? '', text));
    if (at < 0 && found.length === lines.length) return held('those lines');
    const wrong = at < 0 ? lines.length : at;
    return differs(
      wrong < found.length ? `line ${wrong + 1} is ${quoted(found[wrong])}` : `only ${plural(found.length, 'line')}`,
    );
  }
  const missing = firstMissing(lines, found, isWholeLine);
  if (missing === undefined) {
    const extra = others === 'unclear' && found.length > lines.length;
    return extra ? unknown(`those lines, and ${found.length - lines.length} more`) : held('those lines');
  }
  if (!seen.complete) return unknown(TOO_LONG);
  // Output that is shown as a sample has its own times and ids, and may be cut short.
  const isAlike = (line: string, text: string): boolean =>
    needlePattern(withoutNumbers(text)).test(withoutNumbers(line));
  const isNear = firstMissing(lines, found, isAlike) === undefined || lines.some((text) => /<\w.*>/.test(text));
  return (isNear ? unknown : differs)(`${quoted(missing)} is not there, or not in that order`);
}

export const lines: Kind<Lines> = {
  describe: (check) =>
    `prints ${check.others === 'forbidden' ? 'exactly ' : ''}${check.lines.map(quoted).join(', then ')}`,
  judge: (check, outcome) => forEach(outcome, (seen) => judgeOne(check, seen)),
};
