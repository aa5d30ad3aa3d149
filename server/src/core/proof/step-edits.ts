import type { JudgedTask } from '../edits/chain';
import type { JudgedEdit } from '../edits/simulate';
import type { Edit, Plan, Step } from '../plan/plan';
import { oncePer } from '../text/memo';

const lookUp = oncePer((judged: JudgedTask) => new Map(judged.edits.map((one) => [one.edit, one])));

export const judgedEdit = (judged: JudgedTask, edit: Edit): JudgedEdit => lookUp(judged).get(edit)!;

export const editsOf = (judged: JudgedTask, step: Step): JudgedEdit[] =>
  step.actions.flatMap((action) => (action.kind === 'edit' ? judgedEdit(judged, action.edit) : []));

export function editsOutsideSteps(judged: JudgedTask): JudgedEdit[] {
  const inSteps = new Set(judged.task.plan.steps.flatMap((step) => editsOf(judged, step)));
  return judged.edits.filter((one) => !inSteps.has(one));
}

export const isToBeMade = ({ state }: JudgedEdit): boolean => state === 'ready' || state === 'waiting';

/** Whether an edit that no step makes must be in place before a step. A commit that ends the plan takes all. */
export const isDue = (plan: Plan, edit: Edit, next: Step): boolean =>
  (next.reading.commits && next === plan.steps.at(-1)) ||
  (edit.start < next.start && (next.reading.commits || !edit.idSpan));

/** The edits that are yet to be made, and that no step makes. With `next`, only those that are due before that step. */
export const looseEdits = (judged: JudgedTask, next?: Step): JudgedEdit[] =>
  editsOutsideSteps(judged).filter(
    (one) => (isToBeMade(one) || one.state === 'unchecked') && (!next || isDue(judged.task.plan, one.edit, next)),
  );

export const isForPerson = ({ state }: JudgedEdit): boolean => state === 'manual' || state === 'no-target';

/** It is for a person to place, or it has been placed by one. */
export const isByHand = (one: JudgedEdit): boolean => isForPerson(one) || one.evidence === 'landed';
