import type { JudgedEdit } from '../../core/edits/simulate';
import type { Edit, Step } from '../../core/plan/plan';
import { editFinder } from '../../core/steps/read-steps';
import { expectationsIn } from '../../core/steps/reading';
import { isFailure } from '../../core/steps/rule';
import { isSettled, type StepState } from '../../core/proof/step-state';
import { oncePer } from '../../core/text/memo';
import { shorten } from '../../core/text/visible';
import type { Evidence, StepRecord } from '../../host/progress-record';
import type { Judged } from './judge';
import { copiesStand, editKey, identitiesOf } from './step-records';

export interface StepStatus {
  step: Step;
  state: StepState;
  /** Absent if it never ran, or if what it did is no longer in place. */
  record?: StepRecord;
}

const lookUp = oncePer((judged: Judged) => new Map(judged.edits.map((one) => [one.edit, one])));
const finderOf = oncePer((judged: Judged) => editFinder(judged.task.plan.edits));

export const judgedEdit = (judged: Judged, edit: Edit): JudgedEdit => lookUp(judged).get(edit)!;

export const editsOf = (judged: Judged, step: Step): JudgedEdit[] =>
  step.actions.flatMap((action) => (action.kind === 'edit' ? judgedEdit(judged, action.edit) : []));

export function editsOutsideSteps(judged: Judged): JudgedEdit[] {
  const inSteps = new Set(judged.task.plan.steps.flatMap((step) => editsOf(judged, step)));
  return judged.edits.filter((one) => !inSteps.has(one));
}

/** The edits that are yet to be made, and that no step makes. */
export const looseEdits = (judged: Judged): JudgedEdit[] =>
  editsOutsideSteps(judged).filter(({ state }) => ['ready', 'waiting', 'unchecked'].includes(state));

export const isForPerson = ({ state }: JudgedEdit): boolean => state === 'manual' || state === 'no-target';

export const isRed = (step: Step): boolean => expectationsIn(step).some(isFailure);

export const cannotJudge = (words: string): string => `planstep cannot judge “${shorten(words, 200)}”`;

/** Why running a step cannot settle it. */
export function reasonsForReview(judged: Judged, step: Step): string[] {
  const unknownIds = step.reading.actions.flatMap((action) =>
    action.kind === 'named-edit' && !finderOf(judged)(action.id, action.through) ? action.id : [],
  );
  if (step.actions.length === 0 && unknownIds.length === 0) return ['it has no command and no edit'];
  const lacksSubject = step.actions.some(({ kind }) => kind === 'commit') && !judged.task.plan.header.commitSubject;
  return [
    ...editsOf(judged, step)
      .filter(isForPerson)
      .map(({ edit }) => `the code at line ${edit.line} must be placed by hand`),
    ...unknownIds.map((id) => `it makes ${id}, which is no one edit of the plan`),
    ...(lacksSubject ? ['the plan gives no commit subject'] : []),
    ...step.reading.claims.map(({ words }) => cannotJudge(words)),
  ];
}

export const statusesOf = oncePer((judged: Judged): StepStatus[] => {
  const { plan, project, records, finished } = judged.task;
  let undone = false;
  return plan.steps.map((step, at) => {
    const stored = records[at];
    if (stored && isSettled(stored.state) && !finished && !undone) {
      const lost = editsOf(judged, step).some(
        ({ edit, path, state }) => state !== 'applied' && stored.edits.includes(editKey(edit, path ?? '')),
      );
      undone = lost || !copiesStand(project, stored);
    }
    const record = undone ? undefined : stored;
    if (step.box?.ticked && record?.state !== 'passed') return { step, state: 'ticked', record };
    return { step, state: record?.state ?? (reasonsForReview(judged, step).length > 0 ? 'review' : 'todo'), record };
  });
});

export const firstOpen = (judged: Judged): StepStatus | undefined =>
  statusesOf(judged).find(({ state }) => !isSettled(state));

/** Saves one step's evidence, or forgets it. Records that no longer count are dropped, so that they cannot come back. */
export function recordStep(
  judged: Judged,
  step: Step,
  evidence: (Evidence & Pick<StepRecord, 'copies'>) | undefined,
): void {
  const { project, path, plan } = judged.task;
  const identities = identitiesOf(plan);
  const edits = editsOf(judged, step).flatMap((one) => (one.state === 'applied' ? editKey(one.edit, one.path!) : []));
  const steps = statusesOf(judged).flatMap(({ record }, at) => {
    const kept = at === step.number - 1 ? evidence && { ...evidence, edits } : record;
    return kept ? { ...kept, ...identities[at]! } : [];
  });
  project.store.update(path, () => ({ steps }));
}
