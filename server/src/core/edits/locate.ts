import type { Change } from '../plan/plan';
import { indentOf, lineEnd, lineStart } from '../text/lines';
import type { Span, Splice } from '../text/span';
import { blankBefore, cutsWord, isWholeLines, spansOf } from './matches';

/** Why a change cannot be made. */
export type Obstacle =
  { state: 'missing' | 'ambiguous'; reason?: string } | { state: 'manual' | 'no-file'; reason: string };

export type Location = { state: 'ready'; splice: Splice } | Obstacle;

export const MOST_PLACES = 200;

/** The places where one of a change's blocks counts as standing. */
export function placesOf(change: Change, text: string, block = change.before, most = MOST_PLACES): Span[] {
  // A line that is quoted in a sentence often goes without its closing mark.
  const withMark = ({ start, end }: Span): Span => ({
    start,
    end: change.inlineAnchor && /[;,]/.test(text[end] ?? '') ? end + 1 : end,
  });
  const isMeant = (span: Span): boolean =>
    change.wholeLines ? isWholeLines(text, withMark(span)) : !cutsWord(text, span);
  if (!change.endsFile) return spansOf(text, block, most, isMeant);
  const last = { start: text.length - block.length, end: text.length };
  return text.endsWith(block) && isMeant(last) ? [last] : [];
}

/** Where a change goes in a text, if there is exactly one such place. */
export function locate(change: Change, text: string): Location {
  if (change.kind === 'append') {
    const separated = text === '' || text.endsWith('\n') ? `${change.after}\n` : `\n${change.after}`;
    return { state: 'ready', splice: { start: text.length, end: text.length, text: separated } };
  }
  const [place, another] = placesOf(change, text, change.before, 2);
  if (place && !another) return locateAt(change, text, place);
  if (change.inlineAnchor === 'bare') return { state: 'manual', reason: 'its anchor is not one line of the file' };
  return { state: another ? 'ambiguous' : 'missing' };
}

/** What a change does at one of its places. */
export function locateAt(change: Change, text: string, place: Span): Location {
  const { kind, after, endsFile } = change;
  if (needsReindenting(change, text, place)) return { state: 'missing' };
  if (kind === 'insert') return insertion(change, text, place);
  const replaced = after === '' && !endsFile ? withLineEnd(text, place) : place;
  return { state: 'ready', splice: { ...replaced, text: after } };
}

/** One line that is quoted without all its indentation gives new lines too little of it. */
export function needsReindenting(change: Change, text: string, place: Span): boolean {
  const { kind, before, after, inlineAnchor } = change;
  const omitted = blankBefore(text, place.start);
  if (!omitted || before.includes('\n') || inlineAnchor || !isWholeLines(text, place)) return false;
  if (kind !== 'insert') return after.includes('\n');
  return firstIndent(after) === indentOf(before);
}

const firstIndent = (block: string): string => /^[ \t]*(?=\S)/m.exec(block)?.[0] ?? '';

function insertion({ before, after, side, inlineAnchor }: Change, text: string, anchor: Span): Location {
  const [start, end] = [lineStart(text, anchor.start), lineEnd(text, anchor.end)];
  const line = text.slice(start, end).trim();
  // "After `fn main() {`" or "after `## Usage`" may as well mean after all that the line opens.
  const opensSomething = side === 'after' && /[{([:]$|^#+ /.test(line);
  if (inlineAnchor === 'bare' && (line.replace(/[;,]$/, '') !== before.trim().replace(/[;,]$/, '') || opensSomething)) {
    return { state: 'manual', reason: 'its anchor names a construct, not a line' };
  }
  const indent = inlineAnchor && firstIndent(after) === '' ? indentBeside(text, { start, end }, side) : '';
  const lines = after.replace(/^(?=.)/gm, indent);
  const splice =
    side === 'before' ? { start, end: start, text: `${lines}\n` } : { start: end, end, text: `\n${lines}` };
  return { state: 'ready', splice };
}

/** The indentation that lines beside an anchor must have. Where an indented block ends, that is the plan's to say. */
function indentBeside(text: string, line: Span, side: Change['side']): string {
  const own = indentOf(text.slice(line.start, line.end));
  if (side === 'before') return own;
  const [, below = '', first = ''] = /^([ \t]*)(\S)/m.exec(text.slice(line.end + 1, line.end + 2000)) ?? [];
  if (below.length >= own.length) return below;
  return /[)\]}]/.test(first) ? own : '';
}

/** Deleted lines go with their line end. */
export function withLineEnd(text: string, place: Span): Span {
  if (!isWholeLines(text, place)) return place;
  const [start, end] = [lineStart(text, place.start), lineEnd(text, place.end)];
  if (text.slice(start, place.start).trim() !== '' || text.slice(place.end, end).trim() !== '') return place;
  return end < text.length ? { start, end: end + 1 } : { start: Math.max(0, start - 1), end };
}
