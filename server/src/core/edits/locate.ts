import type { Change } from '../plan/plan';
import { letterPattern } from '../text/letters';
import { lineEnd, lineStart } from '../text/lines';
import type { Searchable } from '../text/searchable';
import type { Span, Splice } from '../text/span';

const WORD = letterPattern(String.raw`[\p{L}\p{N}\p{M}_]`);
// Scripts written without spaces have no word edges to respect.
const UNSPACED = letterPattern(String.raw`[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Thai}]`);

/** Visits each place where the block stands, overlapping ones too, and returns how many there were. */
function scan(text: Searchable, block: string, most: number, visit?: (start: number) => void): number {
  let count = 0;
  let previous = -Infinity;
  let repeat: string | undefined;
  for (let at = block === '' ? -1 : text.indexOf(block); at >= 0;) {
    visit?.(at);
    if (++count >= most) break;
    // Where matches overlap, comparing the whole block each time would be quadratic.
    if (at - previous < block.length) repeat ??= block.slice(-periodOf(block));
    previous = at;
    at = repeat && continues(text, at + block.length, repeat) ? at + repeat.length : text.indexOf(block, at + 1);
  }
  return count;
}

function continues(text: Searchable, at: number, part: string): boolean {
  for (let index = 0; index < part.length; index++)
    if (text.charCodeAt(at + index) !== part.charCodeAt(index)) return false;
  return true;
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

/** Every place where the block stands, overlapping ones too. */
export function matchesOf(text: Searchable, block: string, most = Infinity): number[] {
  const starts: number[] = [];
  scan(text, block, most, (start) => starts.push(start));
  return starts;
}

export const countOf = (text: Searchable, block: string): number => scan(text, block, Infinity);

const isWordCharacter = (character = ''): boolean =>
  character < '\x80' ? /\w/.test(character) : WORD(character).test(character) && !UNSPACED(character).test(character);

export const splitsWord = (text: Searchable, { start, end }: Span): boolean =>
  [start, end].some(
    (at) =>
      isWordCharacter([...text.slice(Math.max(0, at - 2), at)].at(-1)) &&
      isWordCharacter([...text.slice(at, at + 2)][0]),
  );

export type Placement =
  | { state: 'ready'; splice: Splice }
  | { state: 'missing' | 'ambiguous' }
  | { state: 'manual' | 'no-file'; reason: string };

/** Where a change goes in a text, if there is exactly one such place. */
export function place(change: Change, text: Searchable): Placement {
  const { kind, before, after } = change;
  if (kind === 'create')
    return { state: 'no-file', reason: 'already exists with other content, and is never overwritten' };
  if (kind === 'append') {
    const separated = lineStart(text, text.length) === text.length ? `${after}\n` : `\n${after}`;
    return { state: 'ready', splice: { start: text.length, end: text.length, text: separated } };
  }
  const [start, second] = matchesOf(text, before, 2);
  const match = { start: start ?? 0, end: (start ?? 0) + before.length };
  if (start === undefined || second !== undefined || splitsWord(text, match)) {
    if (change.inlineAnchor === 'bare') return { state: 'manual', reason: 'its anchor is not one line of the file' };
    return { state: second === undefined ? 'missing' : 'ambiguous' };
  }
  if (kind === 'insert') return insertion(change, text, match);
  return {
    state: 'ready',
    splice: after === '' ? { ...wholeLines(text, match), text: '' } : { ...match, text: after },
  };
}

function insertion({ before, after, side, inlineAnchor }: Change, text: Searchable, match: Span): Placement {
  const [start, end] = [lineStart(text, match.start), lineEnd(text, match.end)];
  const line = text.slice(start, end).trim();
  // "After `fn main() {`" or "after `## Usage`" may as well mean after all that the line opens.
  const opensSomething = side === 'after' && /[{([:]$|^#+ /.test(line);
  if (inlineAnchor === 'bare' && (line.replace(/[;,]$/, '') !== before.trim().replace(/[;,]$/, '') || opensSomething)) {
    return { state: 'manual', reason: 'its anchor names a construct, not a line' };
  }
  const splice =
    side === 'before' ? { start, end: start, text: `${after}\n` } : { start: end, end, text: `\n${after}` };
  return { state: 'ready', splice };
}

/** Deleted lines go with their line end. */
function wholeLines(text: Searchable, match: Span): Span {
  const [start, end] = [lineStart(text, match.start), lineEnd(text, match.end)];
  if (text.slice(start, match.start).trim() !== '' || text.slice(match.end, end).trim() !== '') return match;
  return end < text.length ? { start, end: end + 1 } : { start: Math.max(0, start - 1), end };
}
