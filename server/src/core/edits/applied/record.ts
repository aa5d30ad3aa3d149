import { wordsOf } from '../../landed/code';
import type { Change } from '../../plan/plan';
import { lineEnd, lineStart } from '../../text/lines';
import { contains, splice, type Span, type Splice } from '../../text/span';
import { unique } from '../../text/words';
import { placesOf, withLineEnd } from '../locate';
import { spansOf } from '../matches';
import type { Pair } from '../widen';
import { addedParts, countFormatted, hasWords, linesOnlyIn } from './blocks';

/** What is kept of an applied edit: enough to take it back, and to know it again once its lines have changed. */
export interface EditRecord {
  /** The way back, as whole lines, with lines around them that make `before` unique. */
  undo?: Pair;
  /** In a file that mixes line ends, those of `undo.after`. */
  lineEnds?: string[];
  /** For each run of lines that the edit added, how often the file held it already. */
  alreadyHeld?: number[];
  /** The words that the edit brought into the file. */
  newWords?: string[];
  /** The lines that it took out, and that the file had nowhere else. */
  goneLines?: string[];
  /** For a block that was placed by its syntax: a record of each change that it made. None, if it made its file. */
  parts?: EditRecord[];
  /** A file that the edit deleted. */
  deleted?: StoredFile;
}

export interface StoredFile {
  base64: string;
  mode?: number;
}

const MOST_MATCHES = 100;

/** Where a block stands as exactly these lines. One that ends with a line end was cut at the end of the file. */
export function exactLines(text: string, block: string): Span[] {
  if (block === text) return [{ start: 0, end: text.length }];
  const endsRightly = (end: number): boolean => end === text.length || (text[end] === '\n' && !block.endsWith('\n'));
  return spansOf(
    text,
    block,
    MOST_MATCHES,
    ({ start, end }) => (start === 0 || text[start - 1] === '\n') && endsRightly(end),
  );
}

/** The record of making a splice in a text. `start` is where the lines of its `undo` start. */
export function recordSplice(text: string, made: Splice): { record: EditRecord & { undo: Pair }; start: number } {
  const result = splice(text, made);
  const growth = result.length - text.length;
  let [start, end] = [lineStart(text, made.start), lineEnd(text, made.end)];
  for (let reach = 1; ; reach *= 2) {
    for (let left = reach; left > 0 && start > 0;) {
      const above = lineStart(text, start - 1);
      if (hasWords(text.slice(above, start))) left--;
      start = above;
    }
    for (let left = reach; left > 0 && end < text.length;) {
      const below = lineEnd(text, end + 1);
      if (hasWords(text.slice(end, below))) left--;
      end = below;
    }
    if (exactLines(result, result.slice(start, end + growth)).length === 1) break;
  }
  const undo = { before: result.slice(start, end + growth), after: text.slice(start, end) };
  const parts = addedParts(reversed(undo));
  const newWords = unique(parts.flatMap(wordsOf)).filter((word) => !holdsWord(text, word));
  const goneLines = linesOnlyIn(undo.after, undo.before).filter((line) => !result.includes(line));
  return { record: { undo, alreadyHeld: parts.map((part) => countFormatted(text, part)), newWords, goneLines }, start };
}

export const reversed = ({ before, after }: Pair): Pair => ({ before: after, after: before });

export function holdsWord(text: string, word: string): boolean {
  const isApart = ({ start, end }: Span): boolean =>
    !/[\p{L}\p{N}_$]/u.test(`${text[start - 1] ?? ''}${text[end] ?? ''}`);
  return spansOf(text, word, 1, isApart).length > 0;
}

/** Takes a recorded edit back, if its lines stand once and as they were written, with all their context. */
export function exactUndo({ undo, lineEnds }: EditRecord, text: string): Splice | undefined {
  if (!undo) return undefined;
  const asItWas = undo.after.includes(undo.before) ? exactLines(text, undo.after) : [];
  const [place, another] = exactLines(text, undo.before).filter((span) => !asItWas.some((old) => contains(old, span)));
  return place && !another ? { ...place, text: undo.after, lineEnds } : undefined;
}

/** The record with the context below or above it left off, and with neither side. */
export function withLessContext({ undo, lineEnds }: EditRecord): Record<'above' | 'below' | 'neither', EditRecord> {
  const [made, old] = [undo?.before.split('\n') ?? [], undo?.after.split('\n') ?? []];
  const shortest = Math.min(made.length, old.length);
  let [top, bottom] = [0, 0];
  while (top < shortest && made[top] === old[top]) top++;
  while (top + bottom < shortest && made.at(-1 - bottom) === old.at(-1 - bottom)) bottom++;
  const without = (first: number, last: number, isTelling: boolean): EditRecord => {
    const [before, after] = [made, old].map((lines) => lines.slice(first, lines.length - last));
    if (!isTelling || before!.length === 0 || after!.length === 0) return {};
    return { undo: { before: before!.join('\n'), after: after!.join('\n') }, lineEnds: lineEnds?.slice(first) };
  };
  const isWorded = (line?: string): boolean => hasWords(line);
  return {
    above: without(0, bottom, isWorded(made.slice(0, top).findLast((line) => line.trim() !== ''))),
    below: without(top, 0, isWorded(made.slice(made.length - bottom).find((line) => line.trim() !== ''))),
    neither: without(top, bottom, true),
  };
}

/** Takes back an edit that is known to stand, though the lines around it have changed. */
export function looseUndo(change: Change, record: EditRecord, text: string): Splice | undefined {
  const { above, below, neither } = withLessContext(record);
  const inContext = exactUndo(above, text) ?? exactUndo(below, text) ?? exactUndo(neither, text);
  if (inContext) return inContext;
  const [place, another] = change.kind === 'replace' && change.after !== '' ? placesOf(change, text, change.after) : [];
  if (place && !another) return { ...place, text: change.before, lineEnds: record.undo ? undefined : record.lineEnds };

  const added = addedLines(record.undo ? reversed(record.undo) : { before: '', after: change.after });
  const places = added === undefined ? [] : exactLines(text, added);
  return places.length === 1 ? { ...withLineEnd(text, places[0]!), text: '' } : undefined;
}

/** The lines that a pair puts in at one place, if that is all that it does. */
function addedLines({ before, after }: Pair): string | undefined {
  const [old, made] = [before === '' ? [] : before.split('\n'), after.split('\n')];
  let top = 0;
  while (top < old.length && old[top] === made[top]) top++;
  const added = made.slice(top, top + made.length - old.length);
  return made.toSpliced(top, added.length).join('\n') === before && added.some((line) => hasWords(line))
    ? added.join('\n')
    : undefined;
}
