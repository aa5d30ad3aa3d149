import type { ReadAction } from '../steps/reading';
import { firstWhere } from '../text/bisect';
import type { Action, Edit, Step } from './plan';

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

/** Gives each step its actions, with the edits that its reading names or holds. */
export function resolveActions(steps: Step[], edits: Edit[]): void {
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
