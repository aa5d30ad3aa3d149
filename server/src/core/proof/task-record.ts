import { commitSubjects } from '../plan/facts';
import type { Step } from '../plan/plan';
import { unique } from '../text/words';
import { closingChecks, filesChangedBy } from './closing-checks';
import type { JudgedRecords } from './recorded-task';
import type { StepRecord } from './records';
import type { StepStatus } from './state';
import { statusesOf } from './step-status';
import { taskOf } from './tasks';
import type { TreeId } from './tree';

/** What the steps that lead up to a commit have done, as far as it still counts. */
export interface TaskRecord {
  /** The tree before the first of them, and the commit and branch that it ran on. */
  before?: TreeId;
  head?: string;
  branch?: string;
  changed: string[];
  /** The tree that its last closing check saw. */
  checked?: TreeId;
}

export function taskRecord(judged: JudgedRecords, step: Step): TaskRecord {
  const { plan } = judged.task;
  const { commit } = taskOf(plan, step);
  const own = statusesOf(judged).filter(
    (status) =>
      taskOf(plan, status.step).commit === commit && status.cause !== 'elsewhere' && status.cause !== 'earlier-step',
  );
  const records = own.flatMap(({ record, cause }) => (record && cause !== 'lost' ? record : []));
  const latest = (some: StepRecord[]): StepRecord | undefined => some.toSorted((a, b) => (a.at < b.at ? 1 : -1))[0];
  const checks = own.flatMap((status) => (closingChecks(judged.task).has(status.step) ? status.record! : []));
  const first = records.find(({ before }) => before);
  return {
    before: first?.before,
    head: first?.head,
    branch: first?.branch,
    changed: unique(records.flatMap(filesChangedBy)),
    checked: latest(checks)?.checked,
  };
}

/** A person has committed all that the task's steps changed, under the subject of its commit step. */
export function wasCommittedByHand(judged: JudgedRecords, { step, record }: StepStatus): boolean {
  const { plan, present, committedSubjects } = judged.task;
  const subjects = commitSubjects({ ...plan, steps: [step] });
  if (record?.commit || !present || subjects.length === 0) return false;
  const { changed, head } = taskRecord(judged, step);
  const isCommitted =
    changed.length > 0 && head !== present.head && !changed.some((path) => present.uncommitted.has(path));
  return isCommitted && subjects.every((subject) => committedSubjects.has(subject));
}
