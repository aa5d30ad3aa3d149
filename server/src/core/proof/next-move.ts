import type { Plan } from '../plan/plan';
import { changedFiles } from './closing-checks';
import type { StepStatus } from './state';
import { unsafeCommands } from './step-commands';
import { isSettled } from './step-state';
import { taskOf } from './tasks';

/** Carry out a step, or put the open questions of some steps to a person. */
export type Move = { kind: 'step'; status: StepStatus } | { kind: 'ask'; statuses: StepStatus[] };

const isOutdated = ({ cause }: StepStatus): boolean => cause === 'tree-changed' || cause === 'failed-since';

/**
 * What a run does next among these steps. Remarks wait for the end of their task. A check of an earlier task waits
 * while a later task is half done, as the files are then in no state to pass it.
 */
export function nextMove(plan: Plan, statuses: StepStatus[]): Move | undefined {
  const open = statuses.filter(({ isRequired, state }) => isRequired && !isSettled(state));
  const lastBegun = statuses.findLast(({ record, cause }) => record && cause !== 'lost' && cause !== 'earlier-step');
  const isOfEarlierTask = ({ step }: StepStatus): boolean =>
    taskOf(plan, step).steps.at(-1)!.number < lastBegun!.step.number;
  const canWait = (status: StepStatus): boolean =>
    status.cause === 'remark' || (isOutdated(status) && isOfEarlierTask(status));
  const front = open.find((status) => !canWait(status));
  const waiting = front ? open.slice(0, open.indexOf(front)) : open;
  const due =
    front && !front.step.reading.commits
      ? waiting.filter(({ cause, step }) => cause === 'remark' && taskOf(plan, step) !== taskOf(plan, front.step))
      : waiting;
  const outdated = due.find(isOutdated);
  if (outdated) return { kind: 'step', status: outdated };
  if (due.length > 0) return { kind: 'ask', statuses: due };
  if (front?.cause === 'question') return { kind: 'ask', statuses: [front] };
  return front && { kind: 'step', status: front };
}

/**
 * A check that was open because the work before it was gone stands again once that work is redone. A run that redoes
 * the work checks it again all the same, unless that is not safe or later work has changed what the check would see.
 */
export function toCheckAgain(plan: Plan, statuses: StepStatus[], reopened: ReadonlySet<number>): StepStatus[] {
  return statuses.map((status) => {
    const { step, state, record } = status;
    if (!reopened.has(step.number) || state !== 'passed' || !record?.checked || changedFiles(record)) return status;
    const later = taskOf(plan, step).steps.flatMap(({ number }) => (number > step.number ? statuses[number - 1]! : []));
    const isPast = later.some((other) => isSettled(other.state) && other.record && changedFiles(other.record));
    return isPast || unsafeCommands(step).length > 0 ? status : { ...status, state: 'todo', cause: 'earlier-step' };
  });
}
