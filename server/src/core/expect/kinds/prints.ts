import { rolesIn } from '../../shell/role';
import type { Check } from '../check';
import type { Kind } from '../kind';
import { needlePattern } from '../needle';
import type { Observation } from '../observer';
import { BAD_NEWS, ownLines, TOO_LONG } from '../output';
import { differs, held, quoted, unknown, worst, type Ruling } from '../verdict';

/** The output has this text: as a whole `line`, or `anywhere` but inside a word or number. */
export interface Prints {
  kind: 'prints';
  text: string;
  where: 'line' | 'anywhere';
  /** It stood in quotation marks, where authors often paraphrase. */
  mayBeParaphrase?: boolean;
}

/** A tool's summary is quoted in part as a matter of course. A program's own answer is not. */
function isPartOfSummary(text: string, line: string, seen: Observation): boolean {
  if (rolesIn(seen.command).includes('search') && !/^\d+$/.test(text)) return true;
  const isTool =
    (seen.tests !== undefined && /\s/.test(text)) || /^(?:cargo|go|git|wc|ls)\b(?! run)/.test(seen.command);
  return isTool && /^(?:\s|$|[.,;:])/.test(line.split(needlePattern(text))[1] ?? '') && !/^gate\b/.test(text);
}

/** Where a number is expected, a line that gives another: a count for a second file, or from a second command. */
function otherNumber(seen: Observation, checks: Check[]): string | undefined {
  const stated = checks.flatMap((check) => (check.kind === 'prints' ? check.text : []));
  const numberOn = (line: string): string | undefined => /^(?:\S+:)?\s*(\d+)$/.exec(line)?.[1];
  return ownLines(seen).find((line) => numberOn(line) !== undefined && !stated.includes(numberOn(line)!));
}

function judgeOne({ text, where, mayBeParaphrase }: Prints, seen: Observation, checks: Check[]): Ruling {
  const sighting = seen.sightings.get(text);
  const other = sighting && /^\d+$/.test(text) && /\b(?:grep|rg|wc)\b/.test(seen.command) && otherNumber(seen, checks);
  if (other) return unknown(`it also prints ${quoted(other)}`);
  if (sighting?.whole) return held(quoted(sighting.line));
  const lines = ownLines(seen);
  const holding = lines.filter((line) => needlePattern(text).test(line));
  if (holding.length === 0 && sighting && !seen.complete)
    return where === 'anywhere' ? held(quoted(sighting.line)) : unknown(TOO_LONG);
  if (holding.length === 0)
    return (mayBeParaphrase ? unknown : differs)(lines.length <= 1 ? quoted(lines[0]) : 'it is not in the output');
  const line = holding.find((one) => !BAD_NEWS.test(one.replace(needlePattern(text), '').trimStart()));
  if (line === undefined) return differs(quoted(holding[0]));
  if (where === 'anywhere' || isPartOfSummary(text, line, seen)) return held(quoted(line));
  // A bare value that stands in a longer answer is another answer. A phrase may be quoted in part.
  const isOtherAnswer = lines.length === 1 && !/\s/.test(text) && !mayBeParaphrase;
  return isOtherAnswer ? differs(quoted(line)) : unknown(`it is only part of ${quoted(line)}`);
}

export const prints: Kind<Prints> = {
  describe: ({ text, where }) => `prints ${where === 'line' ? 'the line ' : ''}${quoted(text)}`,
  judge(check, { seen, checks }) {
    const rulings = seen.map((one) => judgeOne(check, one, checks));
    const ruling = worst(rulings);
    const isInSome = ruling.result === 'differs' && rulings.some(({ result }) => result === 'held');
    return isInSome ? unknown('only some of the commands print it') : ruling;
  },
};
