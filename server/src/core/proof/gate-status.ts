// The two checks of a plan that are no step: its gate, and "Done when".
import { gateIn, gateOf } from '../plan/facts';
import type { Step } from '../plan/plan';
import { oncePer } from '../text/memo';
import { changedSinceCheck, isCommitted } from './closing-checks';
import { doneWhenQuestions } from './questions';
import type { JudgedRecords, RecordedTask } from './recorded-task';
import type { Evidence } from './records';
import type { DoneWhenStatus, GateStatus } from './state';
import { isSettled } from './step-state';
import { but, cannotJudge, changedSince, statusesOf } from './step-status';
import { taskOf } from './tasks';

export const runsOwnGate = ({ plan, gateSetting }: RecordedTask, step: Step): boolean =>
  gateIn(plan, step, gateSetting) !== undefined;

/** Whether the task's gate must pass before this step. One that comes later in the plan guards a later commit. */
export function needsGate(task: RecordedTask, step: Step): boolean {
  const gate = gateOf(task.plan);
  if (runsOwnGate(task, step)) return false;
  if (!gate) return task.gateSetting !== undefined;
  return task.plan.doneWhen.includes(gate) || gate.number <= step.number;
}

/** What has changed since a check of the whole plan, unless the plan's last commit holds what it saw. */
function changedSincePlanCheck(task: RecordedTask, check: Evidence): string[] | undefined {
  const last = task.plan.steps.at(-1);
  if (!last) return changedSinceCheck(task, check);
  return isCommitted(task, check, taskOf(task.plan, last).commit) ? [] : changedSinceCheck(task, check, last);
}

export const gateStatusOf = oncePer((judged: JudgedRecords): GateStatus | undefined => {
  const { gate } = judged.task;
  if (!gate) return undefined;
  // Where a step ran it, what settles that step's words settles the gate's.
  const ranBy = statusesOf(judged).find(({ step, record }) => record?.at === gate.at && !step.reading.commits);
  const isAnswered = gate.state === 'review' && (ranBy?.state === 'passed' || ranBy?.state === 'ticked');
  const evidence = isAnswered ? { ...gate, state: ranBy.state as Evidence['state'] } : gate;
  const changed = changedSincePlanCheck(judged.task, gate);
  return { evidence, stands: isSettled(evidence.state) && changed?.length === 0, changed: changed ?? [] };
});

export const doneWhenStatusOf = oncePer(({ task }: JudgedRecords): DoneWhenStatus | undefined => {
  const { plan, records, doneWhen: evidence } = task;
  if (plan.doneWhen.length === 0) return undefined;
  const changedLater = records.some(
    (record) => evidence && record && record.at > evidence.at && (record.commit ?? record.changes.length > 0),
  );
  if (!evidence || changedLater) return { state: 'todo' };
  if (evidence.state === 'failed') return { state: 'failed', reason: evidence.message, evidence };
  const changed = changedSincePlanCheck(task, evidence);
  if (evidence.commands.length > 0 && changed?.length !== 0)
    return { state: 'todo', reason: but(evidence, changedSince(changed)), evidence };
  const questions = doneWhenQuestions(plan, evidence);
  if (questions.length > 0) return { state: 'review', reason: cannotJudge(questions), evidence };
  return { state: evidence.state === 'ticked' || evidence.confirmed?.length ? 'ticked' : 'passed', evidence };
});
