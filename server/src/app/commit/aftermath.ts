// What a failure means for a commit that has already been made.
import { suggest } from '../../core/command-line';
import { Failure } from '../../core/failure';
import type { Step } from '../../core/plan/plan';
import { recordOf } from '../../core/proof/recorded-task';
import type { StepRecord } from '../../core/proof/records';
import type { StepStatus } from '../../core/proof/state';
import { isWorkCommitted } from '../../core/proof/task-record';
import { taskOf } from '../../core/proof/tasks';
import { listed } from '../../core/text/words';
import type { Judged } from '../project/judge';
import { saveSteps } from '../run/save-steps';

/** A check has failed on what a hook made of its task's commit. The fix needs a commit too, so that step is open again. */
export function reopenChangedCommit(judged: Judged, check: Step): void {
  const { commit } = taskOf(judged.task.plan, check);
  const record = commit && commit.number > check.number ? recordOf(judged.task, commit) : undefined;
  if (!record?.commit || record.changes.length === 0 || (recordOf(judged.task, check)?.at ?? '') > record.at) return;
  const files = listed(record.changes.map(({ path }) => path));
  const message = `${files} changed as ${record.commit.hash.slice(0, 7)} was committed, and step ${check.number} failed on the result.`;
  saveSteps(judged, new Map([[commit!.number, { ...record, state: 'failed', message, commit: undefined }]]));
}

/** Running a commit step again cannot help once its work is committed, as git then finds nothing to commit. */
export function withWayOut(judged: Judged, status: StepStatus, { commit }: StepRecord, failure: Failure): Failure {
  const { number, reading } = status.step;
  if (!reading.commits || !(commit ?? isWorkCommitted(judged, status))) return failure;
  const why = commit
    ? `Its commit ${commit.hash.slice(0, 7)} is made: do the rest by hand, then tick the step.`
    : "The task's files are committed already, under another subject. If that commit is the task's, tick the step.";
  return new Failure(failure.type, `${failure.message} ${why}`, [suggest('tick', judged.task.path, number)], number);
}
