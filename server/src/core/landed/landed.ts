import { Code } from './code';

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

/** As `landed`, for a caller that compares many blocks with one file. */
export const landedIn = (block: PlannedCode, file: Code, earlier?: Code): Landed => match(block, file, earlier).landed;

export const isThere = (answer: Landed): boolean => answer === 'exact' || answer === 'altered';

export interface Match {
  landed: Landed;
  /** How much of what is the block's own stands in the file, from 0 to 1. */
  share: number;
  /** The block declares new names, and the file declares them all. */
  hasNames?: boolean;
  /** The file has gained most of the block's own words, though few in its order. */
  hasWords?: boolean;
}

const FEWEST_WORDS = 2;
const SOME = 0.15;
const MOST = 0.5;
const NEARLY_ALL = 0.8;

/** `others` are the plan's other blocks for the file. What they bring is no evidence for this one. */
export function match(block: PlannedCode, file: Code, earlier?: Code, others: Code[] = []): Match {
  const [before, after] = [new Code(file.path, block.before), new Code(file.path, block.after)];
  if (before.isSameAs(after)) {
    if (before.live === before.text && after.live === after.text) return plainly('unknown');
    // Only comments change, so they are what to look for.
    return match(block, new Code('', file.text), earlier && new Code('', earlier.text));
  }

  const pieces = piecesOf(after).map((piece) => new Code('', piece));
  const holdsAfter = (): boolean => pieces.every((piece) => file.holds(piece));
  const onlyRemoves = after.isEmpty || before.holds(after);
  if (onlyRemoves) return plainly(removed(before, file, earlier, holdsAfter()));
  if (before.isEmpty && after.hashes.length < FEWEST_WORDS) return plainly('unknown');

  // The new text may stand elsewhere by chance, while the old text still waits to be changed.
  const replaces = !before.isEmpty && !after.holds(before);
  const isWaiting = replaces && stillHolds(before, file, earlier);
  if (holdsAfter()) return plainly(isWaiting ? 'absent' : 'exact');
  if (file.isEmpty || earlier?.isSameAs(file)) return plainly('absent');
  const found = inSubstance(after, file, earlier ? [earlier, before] : [before], others);
  return isWaiting && found.share < NEARLY_ALL ? { landed: 'absent', share: found.share } : found;
}

const plainly = (answer: Landed): Match => ({ landed: answer, share: isThere(answer) ? 1 : 0 });

interface Parts<Part> {
  has(part: Part): boolean;
  values(): Iterable<Part>;
}

function inSubstance(block: Code, file: Code, context: Code[], others: Code[]): Match {
  const added = <Part>(partsOf: (code: Code) => Parts<Part>, known: Code[]): Part[] =>
    [...partsOf(block).values()].filter((one) => !known.some((code) => partsOf(code).has(one)));
  const shareOf = (part: 'pairs' | 'singles'): number | undefined => {
    const all = added((code) => code[part], context);
    const own = added((code) => code[part], [...context, ...others]);
    const sought = own.length > (part === 'pairs' ? FEWEST_WORDS : 0) ? own : all;
    return sought.length === 0 ? undefined : sought.filter((one) => file[part].has(one)).length / sought.length;
  };
  const share = shareOf('pairs');
  if (share === undefined) return plainly('unknown');
  const hasWords = share >= SOME && (shareOf('singles') ?? 0) >= MOST;

  const names = added((code) => code.names, context);
  const declared = names.filter((name) => file.names.has(name));
  const hasNames = names.length > 0 && declared.length === names.length;
  // The same words in another order are the same work, if they stand under the same names.
  const isRewritten = hasNames && hasWords;
  const isRenamed = names.length > 0 && declared.length === 0;
  const isMost = isRewritten || share >= (isRenamed ? NEARLY_ALL : MOST);
  return { landed: isMost ? 'altered' : 'absent', share, hasNames, hasWords };
}

function removed(oldCode: Code, file: Code, earlier: Code | undefined, holdsRest: boolean): Landed {
  if (stillHolds(oldCode, file, earlier)) return 'absent';
  if (earlier && !earlier.holds(oldCode)) return 'unknown';
  return holdsRest ? 'exact' : 'altered';
}

/** Whether the file has the code, and as often as before. */
function stillHolds(code: Code, file: Code, earlier: Code | undefined): boolean {
  const count = ({ unformatted: text }: Code): number => text.split(code.unformatted.trimEnd()).length - 1;
  return file.holds(code) && (!earlier || count(file) >= count(earlier));
}

const LEFT_OUT =
  /^\W*(?:\.\.\.|…)(?!\w)|^\s*(?:\/\/|#|\/\*|\{\/\*|<!--).*(?:\.\.\.|…|\b(?:existing|unchanged|rest of)\b)/i;

/** The parts of a block that may stand apart in the file: its outermost paragraphs, and what `...` divides. */
function piecesOf({ text: written, live }: Code): string[] {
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
