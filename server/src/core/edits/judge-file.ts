import type { Change } from '../plan/plan';
import type { Content } from '../workspace';
import { alreadyMade, buriedByDeletions, wordedLinesOf, linesOnlyIn, onlyRemoves } from './already-made';
import { contentOf, draftOf, spliced, textIn, type Draft, type DraftText } from './draft';
import { countOf, place, type Placement } from './locate';
import { recognise } from './recognise';

/** One thing that a plan does to a file. */
export type FileOperation = { change: Change; recorded: boolean; copy?: undefined } | { copy: Content };

export interface FileVerdict {
  state: Placement['state'] | 'applied' | 'waiting';
  occurrences: number | null;
  reason?: string;
  /** For a miss or a repeat: the text that it was judged against. */
  text?: string;
  /** It is in error only because of pending work: on the disk it could be applied. */
  fitsDisk?: boolean;
}

export interface FileJudgement {
  verdicts: FileVerdict[];
  /** The file once every sound operation is done. */
  result: Content;
}

interface Remembered extends FileJudgement {
  disk: Content;
  operations: FileOperation[];
}

const remembered = new WeakMap<Content, Remembered[]>();

/**
 * Judges operations in order, each against what the earlier ones leave. `start` is the file after earlier tasks.
 * A keystroke changes one edit, so every other file's judgement is reused.
 */
export function judgeFile(start: Content, disk: Content, operations: FileOperation[]): FileJudgement {
  const known = remembered.get(start) ?? [];
  const same = known.find((entry) => entry.disk === disk && sameOperations(entry.operations, operations));
  if (same) return same;
  const judgement = { ...judgeAfresh(start, disk, operations), disk, operations };
  remembered.set(start, [judgement, ...known.slice(0, 2)]);
  return judgement;
}

const sameOperations = (a: FileOperation[], b: FileOperation[]): boolean =>
  a.length === b.length &&
  a.every((one, at) => {
    const other = b[at]!;
    if (one.copy || other.copy) return one.copy === other.copy;
    const x = one.change;
    const y = other.change;
    const sameText = x.before === y.before && x.after === y.after;
    return (
      one.recorded === other.recorded &&
      sameText &&
      x.kind === y.kind &&
      x.side === y.side &&
      x.inlineAnchor === y.inlineAnchor
    );
  });

function judgeAfresh(start: Content, disk: Content, operations: FileOperation[]): FileJudgement {
  const startDraft = draftOf(start, operations.length);
  const diskDraft = disk === start ? startDraft : draftOf(disk, operations.length);
  const { made, doubts } = alreadyMade(startDraft, operations);
  const forward = (taken = made): ReturnType<typeof judgeForward> =>
    judgeForward(startDraft, diskDraft, operations, taken);
  if (doubts.length > 0) {
    // A run that can be carried out on the file as it is does not count as made.
    const doubted = new Set(doubts.flat());
    const trial = forward(made.map((isMade, at) => isMade && !doubted.has(at))).verdicts;
    const canBeMade = (at: number): boolean => ['ready', 'waiting'].includes(trial[at]!.state);
    for (const run of doubts) if (run.every(canBeMade)) for (const at of run) made[at] = false;
  }
  const first = forward();
  const buried = buriedByDeletions(operations, first.verdicts);
  for (const at of buried) made[at] = true;
  const { verdicts, result } = buried.length === 0 ? first : forward();
  return { verdicts, result: result === startDraft ? start : contentOf(result) };
}

function judgeForward(
  start: Draft,
  disk: Draft,
  operations: FileOperation[],
  made: boolean[],
): { verdicts: FileVerdict[]; result: Draft } {
  let current = start;
  let awaitsCopy = false;
  const keep = versionKeeper();
  /** The lines of after blocks that cannot be written. */
  const unwritten = new Set<string>();
  const verdicts = operations.map((operation, at): FileVerdict => {
    if (operation.copy) {
      if (!made[at]) [current, awaitsCopy] = [draftOf(operation.copy, operations.length - at), true];
      return { state: made[at] ? 'applied' : 'ready', occurrences: null };
    }
    const { change, recorded } = operation;
    const text = textIn(current);
    const occurrences = text === undefined || change.before === '' ? null : countOf(text, change.before);
    // Its after block may have been there all along, while an earlier edit has yet to bring its before block.
    const broughtByEarlier = (): boolean =>
      current !== start && change.before !== '' && (occurrences ?? 0) > countOf(textIn(start) ?? '', change.before);
    const isUnproven = (): boolean =>
      removesAny(change, unwritten) || (current !== start && hasLostTrace(change, textIn(start) ?? '', text ?? ''));
    if (made[at] && !awaitsCopy && !broughtByEarlier() && (recorded || !isUnproven()))
      return { state: 'applied', occurrences };

    const outcome = perform(change, current);
    const fitsDisk = current === disk ? 'content' in outcome : !awaitsCopy && fits(change, disk);
    if (!('content' in outcome)) {
      for (const line of wordedLinesOf(change.after)) unwritten.add(line);
      return { ...outcome, occurrences, text: text && keep(text), fitsDisk };
    }
    current = outcome.content;
    return { state: fitsDisk ? 'ready' : 'waiting', occurrences };
  });
  return { verdicts, result: current };
}

/** That such lines are gone proves nothing, if they never came. */
const removesAny = (change: Change, lines: ReadonlySet<string>): boolean =>
  lines.size > 0 && linesOnlyIn(change.before, change.after).some((line) => lines.has(line)) && onlyRemoves(change);

/** Whether the text by which a change seemed made is one that earlier edits take away. */
const hasLostTrace = (change: Change, start: DraftText, current: DraftText): boolean =>
  countOf(current, change.after) < countOf(start, change.after) &&
  recognise(change, start, false) !== undefined &&
  recognise(change, current, false) === undefined;

const MOST_KEPT_CHARACTERS = 100_000_000;

/** Each miss keeps the text that it was judged against. Past a budget, it is explained by the last one kept. */
export function versionKeeper(): (text: DraftText) => string {
  let last: DraftText = '';
  let total = 0;
  return (text) => {
    if (text !== last && (total += text.length) <= MOST_KEPT_CHARACTERS) last = text;
    return last.slice();
  };
}

function fits(change: Change, content: Draft): boolean {
  return content.kind === 'text'
    ? place(change, content.text).state === 'ready'
    : content.kind === 'absent' && change.kind === 'create';
}

/** The file after one change, or why the change cannot be made. */
export function perform(change: Change, content: Draft): { content: Draft } | Exclude<Placement, { state: 'ready' }> {
  if (content.kind === 'absent' && change.kind === 'create')
    return { content: { kind: 'text', text: createdText(change) } };
  if (content.kind !== 'text') {
    return {
      state: 'no-file',
      reason:
        content.kind === 'unusable' ? content.reason : content.kind === 'folder' ? 'is a folder' : 'does not exist',
    };
  }
  const placement = place(change, content.text);
  if (placement.state !== 'ready') return placement;
  if (
    content.legacy &&
    [...change.after].some((character) => character > '\x7f' && !change.before.includes(character))
  ) {
    return {
      state: 'no-file',
      reason: 'is not UTF-8, so the new text cannot be written in its encoding; convert it to UTF-8',
    };
  }
  return { content: { kind: 'text', text: spliced(content.text, placement.splice), legacy: content.legacy } };
}

export const createdText = ({ after }: Change): string => (after === '' ? '' : `${after}\n`);
