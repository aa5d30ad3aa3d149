import { commitSubjects } from '../plan/facts';
import type { Step } from '../plan/plan';
import { unique } from '../text/words';
import { filesChangedBy } from './closing-checks';
import type { JudgedRecords } from './recorded-task';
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
  /** What its checks wrote, such as a build's output. */
  generated: string[];
  /** What a person changed to get its steps to pass. */
  fixes: string[];
}

export function taskRecord(judged: JudgedRecords, step: Step): TaskRecord {
  const { plan } = judged.task;
  const { commit } = taskOf(plan, step);
  const own = statusesOf(judged).filter(
    (status) =>
      taskOf(plan, status.step).commit === commit && status.cause !== 'elsewhere' && status.cause !== 'earlier-step',
  );
  const records = own.flatMap(({ record, cause }) => (record && cause !== 'lost' ? record : []));
  const first = records.find(({ before }) => before);
  return {
    before: first?.before,
    head: first?.head,
    branch: first?.branch,
    changed: unique(records.flatMap(filesChangedBy)),
    fixes: records.flatMap(({ fixes = [] }) => fixes),
    generated: records.flatMap(({ generated = [] }) => generated),
  };
}

/** A person has committed all that the task's steps changed. */
export function isWorkCommitted(judged: JudgedRecords, { step, record }: StepStatus): boolean {
  const { present } = judged.task;
  if (record?.commit || !present) return false;
  const { changed, head } = taskRecord(judged, step);
  return changed.length > 0 && head !== present.head && !changed.some((path) => present.uncommitted.has(path));
}

/** They did so under the subject of its commit step. */
export function wasCommittedByHand(judged: JudgedRecords, status: StepStatus): boolean {
  const { plan, committedSubjects } = judged.task;
  const subjects = commitSubjects({ ...plan, steps: [status.step] });
  const hasSubjects = subjects.length > 0 && subjects.every((subject) => committedSubjects.has(subject));
  return hasSubjects && isWorkCommitted(judged, status);
}
