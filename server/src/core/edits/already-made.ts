import type { Change } from '../plan/plan';
import { splice } from '../text/span';
import { walkerIn } from '../text/walker';
import { textOf } from '../workspace';
import { spliced, textIn, type Draft } from './draft';
import type { FileOperation, FileVerdict } from './judge-file';
import { place } from './locate';
import { recognise } from './recognise';

const LONGEST_LINE = 2000;

/** Which operations already stand in the file. Those that build on each other show when undone last to first. */
export function alreadyMade(start: Draft, operations: FileOperation[]): boolean[] {
  const made = operations.map(() => false);
  const original = textIn(start);
  if (original === undefined) return made;
  let text = original;
  const isAsFound = (): boolean => text.length === original.length && text.slice() === original.slice();
  const deletions: Change[] = [];
  const restored = new Set<string>();
  for (let at = operations.length - 1; at >= 0; at--) {
    const operation = operations[at]!;
    if (operation.copy) {
      const builtOn = operations.some((later, index) => made[index] && !later.copy && (later.recorded || !isAsFound()));
      if (builtOn || text.slice() === textOf(operation.copy)) made.fill(true, 0, at + 1);
      break;
    }
    const change =
      operation.change.after === '' ? operation.change : deletions.reduceRight(lessDeleted, operation.change);
    const found = recognise(change, text, operation.recorded, restored);
    made[at] = found !== undefined;
    if (found?.undo) {
      text = spliced(text, found.undo);
      const lines = walkerIn(text, change.before.length + LONGEST_LINE);
      const whole = text.slice(lines.up(found.undo.start, 0), lines.down(found.undo.start + found.undo.text.length, 1));
      for (const line of whole.split('\n')) restored.add(line.trim());
    } else if (found && change.after === '') deletions.push(change);
  }
  // Edits that cancel out look the same before and after, so only a record can tell.
  const cancelOut =
    isAsFound() &&
    deletions.length === 0 &&
    made.filter(Boolean).length > 1 &&
    operations.every((one) => !one.copy && one.change.kind === 'replace');
  return cancelOut ? operations.map((one, at) => made[at]! && !one.copy && one.recorded) : made;
}

/** A deletion leaves no mark to undo it by, so it is taken out of the earlier edit's after block instead. */
function lessDeleted(change: Change, deletion: Change): Change {
  const placement = place(deletion, change.after);
  return placement.state === 'ready' ? { ...change, after: splice(change.after, placement.splice) } : change;
}

/**
 * Recorded edits that cannot be seen, because a deletion that stands took their new lines along with other text.
 * That deletion could not have been made without them.
 */
export function buriedByDeletions(operations: FileOperation[], verdicts: FileVerdict[]): number[] {
  const linesOf = (block: string): string[] => block.split('\n').filter((line) => /\w/.test(line));
  const consumed = new Set<string>();
  const buried: number[] = [];
  for (let at = operations.length - 1; at >= 0; at--) {
    const operation = operations[at]!;
    if (operation.copy || !operation.recorded) continue;
    const { before, after } = operation.change;
    const isApplied = verdicts[at]!.state === 'applied';
    const isBuiltOn = linesOf(after).some((line) => consumed.has(line) && !before.includes(line));
    if (isBuiltOn && !isApplied) buried.push(at);
    if (isBuiltOn || (isApplied && after === '')) for (const line of linesOf(before)) consumed.add(line);
  }
  return buried;
}
