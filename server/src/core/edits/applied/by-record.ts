import { wordsOf } from '../../landed/code';
import type { Change } from '../../plan/plan';
import { lineEnd, lineStart } from '../../text/lines';
import type { Content } from '../../workspace';
import { placesOf } from '../locate';
import { matchesOf } from '../matches';
import { nearMatches } from '../nearest';
import type { Pair } from '../widen';
import { addedParts, countFormatted, essenceOf, onlyAdds } from './blocks';
import { exactLines, exactUndo, holdsWord, looseUndo, reversed, withLessContext, type EditRecord } from './record';
import type { Trace } from './trace';

/**
 * Whether a recorded change still stands: as it was written, or formatted, moved or built on. It does not once the
 * file is back as it was there.
 */
export function traceOfRecord(change: Change, record: EditRecord, content: Content): Trace | undefined {
  const stands = { evidence: 'record' } as const;
  if (change.kind === 'delete-file') return content.kind === 'absent' ? stands : undefined;
  if (content.kind !== 'text') return undefined;
  if (change.kind === 'create') return stands;
  // Windows has no such mode.
  if (change.kind === 'chmod') return content.executable === !change.executable ? undefined : stands;

  const { text } = content;
  const undo = exactUndo(record, text);
  if (undo) return { ...stands, undo };
  return standsChanged(change, record, text) ? { ...stands, undo: looseUndo(change, record, text) } : undefined;
}

/** The lines that were written. The first format of records kept them only for a deletion. */
const writtenPair = (change: Change, { undo }: EditRecord): Pair =>
  undo ? reversed(undo) : { before: change.kind === 'insert' ? '' : change.before, after: change.after };

function standsChanged(change: Change, record: EditRecord, text: string): boolean {
  const written = writtenPair(change, record);
  const parts = addedParts(written);
  const replacesText = change.kind !== 'insert' && !onlyAdds(change);
  if (replacesText) {
    const { above } = withLessContext(record);
    // Another edit may have brought the same line elsewhere.
    if (isBack(change, record, text))
      return parts.length > 0 && exactUndo(above, text) !== undefined && !isAsItWas(record, text);
    if (parts.length === 0) return true;
  }
  if (parts.length === 0) return placesOf(change, text, change.after, 1).length > 0 && !isAsItWas(record, text);
  if (parts.every((part, at) => countFormatted(text, part) > (record.alreadyHeld?.[at] ?? 0)))
    return record.alreadyHeld !== undefined || isWhole(change, text);
  if (keepsItsLines(parts, record.newWords ?? [], text)) return true;

  const likeness = (block: string): number => nearMatches(block, text)[0]?.score ?? 0;
  return replacesText && likeness(written.after) > likeness(written.before);
}

/** Whether the text that the change took out is there again, or half of it: earlier edits may have brought the rest. */
function isBack(change: Change, { goneLines = [] }: EditRecord, text: string): boolean {
  const { before, after } = change;
  const back = goneLines.filter(
    (line) => countFormatted(text, line) > 0 && !essenceOf(after).includes(essenceOf(line)),
  );
  if (placesOf(change, text).length > 0 || (back.length > 0 && 2 * back.length >= goneLines.length)) return true;
  return !essenceOf(after).includes(essenceOf(before)) && countFormatted(text, before) > 0;
}

const isAsItWas = ({ undo }: EditRecord, text: string): boolean => !!undo && exactLines(text, undo.after).length > 0;

/** With no count of what the file held before, a line that it may have held all along shows nothing. */
const isWhole = ({ kind, after }: Change, text: string): boolean =>
  kind !== 'replace' || countFormatted(text, after) > 0 || text.includes(after);

/** Whether the first of the lines with new words, or half of them, can be recognised. */
function keepsItsLines(parts: string[], newWords: string[], text: string): boolean {
  const isNew = new Set(newWords);
  const lines = parts.flatMap((part) => part.split('\n')).map(wordsOf);
  const kept = lines.flatMap((words) => {
    const [rarest] = words.filter((word) => isNew.has(word)).sort((a, b) => b.length - a.length);
    if (rarest === undefined) return [];
    return matchesOf(text, rarest, 20).some((hit) => {
      const found = new Set(wordsOf(text.slice(lineStart(text, hit), lineEnd(text, hit)).slice(0, 2000)));
      return found.has(rarest) && 2 * words.filter((word) => found.has(word)).length > words.length;
    });
  });
  return kept[0] === true || (kept.length > 0 && 2 * kept.filter(Boolean).length >= kept.length);
}

/** A record that does not stand, in a file that has too much of the edit left to make it a second time. */
export function mayBeRewritten(record: EditRecord, text: string): boolean {
  const { newWords = [] } = record;
  const left = newWords.filter((word) => holdsWord(text, word)).length;
  return left > 0 && 3 * left >= newWords.length && !isAsItWas(record, text);
}
