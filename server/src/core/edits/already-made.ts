import type { Change } from '../plan/plan';
import { splice } from '../text/span';
import { textOf } from '../workspace';
import { spliced, textIn, type Draft, type DraftText } from './draft';
import type { FileOperation, FileVerdict } from './judge-file';
import { place } from './locate';
import { recognise } from './recognise';
import { Restored } from './restored';
import { addsTo, runFrom, type Trace } from './runs';
import type { Pair } from './widen';

export interface Signs {
  /** By operation: whether it stands in the file. */
  made: boolean[];
  /** Runs of operations that seem made, though the file may as well be one that they have yet to change. */
  doubts: number[][];
}

/** Which operations already stand in the file. Those that build on each other show when undone last to first. */
export function alreadyMade(start: Draft, operations: FileOperation[]): Signs {
  const made = operations.map(() => false);
  const doubts: number[][] = [];
  const original = textIn(start);
  if (original === undefined) return { made, doubts };
  const isRecorded = (at: number): boolean => !operations[at]!.copy && operations[at]!.recorded;
  let text = original;
  const traces: Trace[] = [];
  const deletions: Change[] = [];
  const restored = new Restored(original);
  for (let at = operations.length - 1; at >= 0; at--) {
    const operation = operations[at]!;
    if (operation.copy) {
      const doubted = new Set(doubts.flat());
      const builtOn =
        made.some((isMade, later) => isMade && isRecorded(later)) ||
        traces.some((trace) => !doubted.has(trace.operation) && !onlyRemoves(trace));
      if (!builtOn && text.slice() !== textOf(operation.copy)) break;
      return { made: made.fill(true, 0, at + 1), doubts };
    }
    const change =
      operation.change.after === '' ? operation.change : deletions.reduceRight(lessDeleted, operation.change);
    // Lines that were inserted and then deleted leave nothing to be seen.
    if (change.kind === 'insert' && change.after === '' && change !== operation.change && !operation.recorded) continue;
    const found = recognise(change, text, operation.recorded, restored);
    made[at] = found !== undefined;
    if (found?.undo) {
      const { start, end, text: before } = found.undo;
      const trace = { operation: at, start, before, after: text.slice(start, end) };
      const doubt = doubtfulRun(operation.change, trace, traces, original);
      if (doubt && !doubt.every(isRecorded)) doubts.push(doubt);
      traces.push(trace);
      text = spliced(text, found.undo);
      restored.add(text, { start, end: start + before.length });
    } else if (found && change.after === '') deletions.push(change);
  }
  return { made, doubts };
}

/** Such a change leaves no text of its own to show that it was made. */
export const onlyRemoves = ({ before, after }: Pair): boolean => before === after || addsTo(after, before);

/**
 * A change may show only once later ones are undone, while the file itself is ready for it. Then the undoing may have
 * made up the evidence, unless they leave new text to be seen: in another place, or added to all that stood there.
 */
function doubtfulRun(change: Change, trace: Trace, later: Trace[], file: DraftText): number[] | undefined {
  const placement = place(change, file);
  if (placement.state !== 'ready' || recognise(change, file, false)) return undefined;
  const { operations, start, before, after } = runFrom(trace, later);
  const isSamePlace = placement.splice.start <= start + after.length && start <= placement.splice.end;
  return onlyRemoves({ before, after }) || (isSamePlace && !addsTo(before, after)) ? operations : undefined;
}

/** A deletion leaves no mark to undo it by, so it is taken out of the earlier edit's after block instead. */
function lessDeleted(change: Change, deletion: Change): Change {
  const placement = place(deletion, change.after);
  return placement.state === 'ready' ? { ...change, after: splice(change.after, placement.splice) } : change;
}

export const wordedLinesOf = (block: string): string[] => block.split('\n').filter((line) => /\w/.test(line));

/** The lines that one block has and another lacks. */
export const linesOnlyIn = (block: string, other: string): string[] =>
  wordedLinesOf(block).filter((line) => !other.includes(line));

/**
 * Recorded edits that cannot be seen, because a deletion that stands took their new lines along with other text.
 * That deletion could not have been made without them.
 */
export function buriedByDeletions(operations: FileOperation[], verdicts: FileVerdict[]): number[] {
  const consumed = new Set<string>();
  const buried: number[] = [];
  if (verdicts.every(({ state }) => state === 'applied')) return buried;
  for (let at = operations.length - 1; at >= 0; at--) {
    const operation = operations[at]!;
    if (operation.copy || !operation.recorded) continue;
    const { before, after } = operation.change;
    const isApplied = verdicts[at]!.state === 'applied';
    const isBuiltOn = linesOnlyIn(after, before).some((line) => consumed.has(line));
    if (isBuiltOn && !isApplied) buried.push(at);
    if (isBuiltOn || (isApplied && onlyRemoves(operation.change)))
      for (const line of wordedLinesOf(before)) consumed.add(line);
  }
  return buried;
}
