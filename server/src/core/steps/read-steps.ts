import { firstWhere } from '../text/bisect';
import { TextMemo } from '../text/memo';
import type { EditsRead } from '../plan/edits/read-edits';
import type { Block, Fence } from '../markdown/block';
import type { StepOutline } from '../plan/outline';
import type { Action, Edit, Step } from '../plan/plan';
import { isSetUp } from './programs';
import { readStep, type FenceRole } from './read-step';
import { commandsIn, type ReadAction, type Reading } from './reading';
import { titleOf, type Title } from './title';

/** A reading, with all that it rests on besides the step's text. */
interface Known {
  depth: number;
  titleEnd: number;
  roles: string;
  borrowed?: string;
  reading: Reading;
}

const readings = new TextMemo<Known[]>();

const roleOf = (fence: Fence, uses: EditsRead['uses']): FenceRole => uses.get(fence) ?? 'edit';

export function cachedReading(
  text: string,
  blocks: Block[],
  title: Title,
  uses: EditsRead['uses'],
  implied?: string[],
): Reading {
  const { start, depth } = blocks[0]!;
  const borrowed = implied?.join('\0');
  let roles = '';
  for (const block of blocks) if (block.kind === 'fence') roles += roleOf(block, uses);
  const known = readings.get(text.slice(start, blocks.at(-1)!.end), () => []);
  for (const one of known)
    if (one.depth === depth && one.titleEnd === title.end && one.roles === roles && one.borrowed === borrowed)
      return one.reading;
  const reading = readStep(blocks, title, (fence) => roleOf(fence, uses), implied);
  known.push({ depth, titleEnd: title.end, roles, borrowed, reading });
  return reading;
}

const realCommands = (reading: Reading): string[] =>
  commandsIn(reading).flatMap(({ text }) => (isSetUp(text) ? [] : text));

/** The commands that a step points back to. Of several, "its command" would be a guess. */
export function borrowedCommands({ borrows }: Reading, earlier: Reading[]): string[] | undefined {
  if (!borrows) return undefined;
  const lender =
    borrows.step > 0 ? earlier[borrows.step - 1] : earlier.findLast((reading) => realCommands(reading).length > 0);
  const commands = lender ? realCommands(lender) : [];
  return commands.length === 1 || (borrows.all && commands.length > 0) ? commands : undefined;
}

export function readSteps(text: string, outlines: StepOutline[], { edits, uses }: EditsRead): Step[] {
  const earlier: Reading[] = [];
  const steps = outlines.map(({ head, blocks, groups, level }, index): Step => {
    const title = titleOf(head);
    const box = head.kind === 'paragraph' ? head.box : undefined;
    const own = cachedReading(text, blocks, title, uses);
    const borrowed = borrowedCommands(own, earlier);
    const reading = borrowed === undefined ? own : cachedReading(text, blocks, title, uses, borrowed);
    earlier.push(reading);
    return {
      number: index + 1,
      start: head.start,
      end: blocks.at(-1)!.end,
      line: head.line,
      title: title.text,
      groups,
      level,
      box: box && { ticked: box.ticked, offset: head.start - box.inset },
      mark: /^(?:[\d.]+ )?\[HUMAN\]/.test(head.prose.text)
        ? 'person'
        : /\(optional\)/i.test(title.text)
          ? 'optional'
          : undefined,
      reading,
      actions: [],
    };
  });
  resolveActions(steps, edits);
  return steps;
}

function positionsOf(edits: Edit[]): Map<string, number> {
  const positions = new Map<string, number>();
  edits.forEach((edit, at) => edit.idSpan && positions.set(edit.id, positions.has(edit.id) ? -1 : at));
  return positions;
}

/** Finds edits by the id that the plan gives them. An id that is used twice names none. */
export function editFinder(edits: Edit[]): (id: string, through?: string) => Edit[] | undefined {
  let positions: Map<string, number> | undefined;
  return (id, through = id) => {
    positions ??= positionsOf(edits);
    const [first, last] = [positions.get(id) ?? -1, positions.get(through) ?? -1];
    if (first < 0 || last < first) return undefined;
    const series = (name: string): string => name.replace(/\d.*/, '');
    const inSeries = (edit: Edit): boolean => series(id) !== series(through) || series(edit.id) === series(id);
    const named = edits.slice(first, last + 1).filter(inSeries);
    // The further hunks of a named diff go with it.
    for (let at = last + 1; edits[at]?.first === edits[last]!.first; at++) named.push(edits[at]!);
    return named;
  };
}

/** The edits whose first fence opens at an offset. */
const editsAt = (edits: Edit[], offset: number): Edit[] =>
  edits.slice(
    firstWhere(edits.length, (at) => edits[at]!.first.start >= offset),
    firstWhere(edits.length, (at) => edits[at]!.first.start > offset),
  );

const isReady = (action: ReadAction): action is Extract<ReadAction, Action> =>
  action.kind === 'run' || action.kind === 'commit';

function resolveActions(steps: Step[], edits: Edit[]): void {
  const find = editFinder(edits);
  const named = (step: Step, action: ReadAction): Edit[] => {
    if (action.kind === 'named-edit') return find(action.id, action.through) ?? [];
    return action.kind === 'held-edit' ? editsAt(edits, step.start + action.start) : [];
  };

  let othersAreMade = false;
  const others = (): Edit[] => {
    if (othersAreMade) return [];
    othersAreMade = true;
    const claimed = new Set(steps.flatMap((step) => step.reading.actions.flatMap((action) => named(step, action))));
    return edits.filter((edit) => !claimed.has(edit));
  };
  for (const step of steps) {
    const { actions } = step.reading;
    if (actions.every(isReady)) {
      step.actions = actions;
      continue;
    }
    // One action names no edit twice.
    const made = actions.length > 1 ? new Set<Edit>() : undefined;
    for (const action of actions) {
      if (isReady(action)) step.actions.push(action);
      (action.kind === 'other-edits' ? others() : named(step, action)).forEach((edit) => {
        if (!made?.has(edit)) step.actions.push({ kind: 'edit', edit });
        made?.add(edit);
      });
    }
  }
}
