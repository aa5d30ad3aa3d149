import { Code, unformatted, withoutComments, wordPairs, wordsOf } from './code';

/**
 * - `exact`: in the file, formatting and comments aside.
 * - `altered`: there in substance.
 * - `absent`: not there, although the file may hold what the block quotes as context.
 * - `unknown`: too small or too vague to look for.
 */
export type Landed = 'exact' | 'altered' | 'absent' | 'unknown';

/** An `Edit` is one. `before` is empty where the plan gives only the new code, and `after` for a deletion. */
export interface PlannedCode {
  before: string;
  after: string;
}

/**
 * Whether a block's code is in a file. `text` is undefined where there is no such file.
 *
 * Give `earlier`, the file before the work, wherever it is known. Only with it is a block that changes two lines of a
 * function told from the function as it was: without it, trust `exact` and `absent`, and take `altered` as a hint.
 */
export function landed(block: PlannedCode, path: string, text: string | undefined, earlier?: string): Landed {
  const codeOf = (source: string): Code => new Code(path, source);
  return landedIn(block, codeOf(text ?? ''), earlier === undefined ? undefined : codeOf(earlier));
}

export const isThere = (answer: Landed): boolean => answer === 'exact' || answer === 'altered';

const FEWEST_WORDS = 2;
const MOST = 0.5;

/** As `landed`, for a caller that compares many blocks with one file. */
export function landedIn(block: PlannedCode, file: Code, earlier?: Code): Landed {
  const live = (text: string): string => withoutComments(file.path, text);
  const [before, after] = [live(block.before), live(block.after)];
  if (unformatted(before) === unformatted(after)) {
    if (before === block.before && after === block.after) return 'unknown';
    // Only comments change, so they are what to look for.
    return landedIn(block, new Code('', file.text), earlier && new Code('', earlier.text));
  }

  const pieces = piecesOf(block.after, after).map(unformatted);
  const holdsAfter = pieces.every((piece) => file.unformatted.includes(piece));
  const [oldCode, newCode] = [unformatted(before), unformatted(after)];
  const onlyRemoves = newCode.trim() === '' || oldCode.includes(newCode);
  if (onlyRemoves) return removed(oldCode, file, earlier, holdsAfter);

  const words = wordsOf(after);
  const isPair = before.trim() !== '';
  if (words.length < FEWEST_WORDS && !isPair) return 'unknown';
  // The new text may stand elsewhere by chance, while the old text still waits to be changed.
  const isWaiting = isPair && !newCode.includes(oldCode) && stillHolds(oldCode, file, earlier);
  if (holdsAfter) return isWaiting ? 'absent' : 'exact';
  if (earlier?.unformatted === file.unformatted)
    return pieces.every((piece) => earlier.unformatted.includes(piece)) ? 'unknown' : 'absent';

  const context = earlier?.pairs ?? wordPairs(wordsOf(before));
  const added = [...wordPairs(words).keys()].filter((pair) => !context.has(pair));
  if (added.length === 0) return isWaiting || file.text === '' ? 'absent' : 'unknown';
  const share = added.filter((pair) => file.pairs.has(pair)).length / added.length;
  return share >= MOST ? 'altered' : 'absent';
}

function removed(oldCode: string, file: Code, earlier: Code | undefined, holdsRest: boolean): Landed {
  if (stillHolds(oldCode, file, earlier)) return 'absent';
  if (earlier && !earlier.unformatted.includes(oldCode)) return 'unknown';
  return holdsRest ? 'exact' : 'altered';
}

/** Whether the file has the code, and as often as before. */
function stillHolds(code: string, file: Code, earlier: Code | undefined): boolean {
  const count = ({ unformatted: text }: Code): number => text.split(code.trimEnd()).length - 1;
  return file.unformatted.includes(code) && (!earlier || count(file) >= count(earlier));
}

const LEFT_OUT =
  /^\W*(?:\.\.\.|…)(?!\w)|^\s*(?:\/\/|#|\/\*|\{\/\*|<!--).*(?:\.\.\.|…|\b(?:existing|unchanged|rest of)\b)/i;

/** The parts of a block that may stand apart in the file: its outermost paragraphs, and what `...` divides. */
function piecesOf(written: string, live: string): string[] {
  const writtenLines = written.split('\n');
  const lines = live.split('\n');
  const indentOf = (line: string): number => line.search(/\S/);
  const outermost = lines.reduce((least, line) => (line.trim() ? Math.min(least, indentOf(line)) : least), Infinity);
  const pieces = [''];
  lines.forEach((line, at) => {
    const isLeftOut = LEFT_OUT.test(writtenLines[at]!) && !/\w/.test(line);
    if (isLeftOut || (indentOf(line) === outermost && lines[at - 1]?.trim() === '')) pieces.push('');
    if (!isLeftOut) pieces[pieces.length - 1] += `${line}\n`;
  });
  return pieces.filter((piece) => piece.trim() !== '');
}
