import { once } from '../text/memo';
import type { Span } from '../text/span';

/** The start of each place where the block stands as plain text, overlapping ones too. */
function* eachMatch(text: string, block: string): Generator<number> {
  let previous = -Infinity;
  let repeat: string | undefined;
  for (let at = block === '' ? -1 : text.indexOf(block); at >= 0;) {
    yield at;
    // Where matches overlap, comparing the whole block each time would be quadratic.
    if (at - previous < block.length) repeat ??= block.slice(-periodOf(block));
    previous = at;
    at = repeat && text.startsWith(repeat, at + block.length) ? at + repeat.length : text.indexOf(block, at + 1);
  }
}

/** The least shift at which a text agrees with itself (Knuth, Morris and Pratt). */
function periodOf(text: string): number {
  const borders = new Uint32Array(text.length);
  for (let at = 1, border = 0; at < text.length; at++) {
    while (border > 0 && text[at] !== text[border]) border = borders[border - 1]!;
    borders[at] = text[at] === text[border] ? ++border : border;
  }
  return text.length - borders.at(-1)!;
}

/** The first `most` places where the block stands and that pass a test. */
export function spansOf(text: string, block: string, most: number, counts: (span: Span) => boolean): Span[] {
  const spans: Span[] = [];
  for (const start of eachMatch(text, block)) {
    const span = { start, end: start + block.length };
    if (counts(span) && spans.push(span) >= most) break;
  }
  return spans;
}

export const matchesOf = (text: string, block: string, most = Infinity): number[] =>
  spansOf(text, block, most, () => true).map(({ start }) => start);

export function countOf(text: string, block: string): number {
  let count = 0;
  for (const matches = eachMatch(text, block); !matches.next().done;) count++;
  return count;
}

// Scripts written without spaces have no word edges to respect.
const LETTER = String.raw`(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}])[\p{L}\p{N}\p{M}_$]`;
/** What a name or number may look like around a cut, which is marked with NUL: `ab`, `a.b`, `a-b`, `1.5`. */
const cutPattern = once(() => new RegExp(String.raw`${LETTER}(?:\0\.?|\.\0)${LETTER}|\p{L}(?:\0-|-\0)\p{L}`, 'u'));

/** Whether a span starts or ends inside a word, a number or a dotted name. */
export function cutsWord(text: string, { start, end }: Span): boolean {
  // The pattern is slow to build, and most blocks start and end at white space.
  const cuts = (at: number): boolean =>
    at > 0 &&
    /^\S\S$/.test(text.slice(at - 1, at + 1)) &&
    cutPattern().test(`${text.slice(Math.max(0, at - 3), at)}\0${text.slice(at, at + 3)}`);
  // A block that starts with `.then(` means to follow a name.
  const startsWithMember = /^\.\D/.test(text.slice(start, start + 2));
  return (!startsWithMember && cuts(start)) || cuts(end);
}

const LONGEST_BLANK = 500;

/** The white space between a line's start and an offset, if nothing else stands there. */
export function blankBefore(text: string, offset: number): string | undefined {
  let at = offset;
  while (offset - at < LONGEST_BLANK && (text[at - 1] === ' ' || text[at - 1] === '\t')) at--;
  return at === 0 || text[at - 1] === '\n' ? text.slice(at, offset) : undefined;
}

/** Whether a span has its lines to itself, white space aside. */
export function isWholeLines(text: string, { start, end }: Span): boolean {
  if (text[start] !== '\n' && blankBefore(text, start) === undefined) return false;
  return text[end - 1] === '\n' || /^[ \t]*(?:\n|$)/.test(text.slice(end, end + LONGEST_BLANK));
}
