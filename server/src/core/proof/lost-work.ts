// Whether what a step did to the files and the history is still there.
import { commitSubjects } from '../plan/facts';
import type { Step } from '../plan/plan';
import { groupBy } from '../text/groups';
import { oncePer } from '../text/memo';
import { folderOf } from '../text/paths';
import { lostSinceFingerprint } from './fingerprints';
import { recordOf, type Present, type RecordedTask } from './recorded-task';
import type { RecordedChange, StepRecord } from './records';
import { taskOf } from './tasks';
import { isSameEntry, type Entry } from './tree';

/** A change, and the number of the step that made it. Another plan's steps all come before or after this one's. */
type StepChange = RecordedChange & { step: number };

/** Every recorded change of each file, by any plan. */
const historyOf = oncePer(({ path, records, present }: RecordedTask): Map<string, StepChange[]> => {
  const own = records.flatMap((record, at) => record?.changes.map((change) => ({ ...change, step: at + 1 })) ?? []);
  const ofOthers = (present?.changesOfOtherPlans ?? []).map(({ plan, ...change }) => ({
    ...change,
    step: folderOf(plan) === folderOf(path) && plan < path ? 0 : Infinity,
  }));
  return groupBy([...own, ...ofOthers], (change) => change.path);
});

/** Whether a commit step made a commit that HEAD holds. Format 1 kept no hash, so there the subject must do. */
export function commitStands(task: RecordedTask, step: Step | undefined): boolean {
  const record = step && recordOf(task, step);
  if (record?.commit) return task.present?.standingCommits.has(record.commit.hash) ?? true;
  if (!record?.fingerprints || record.state === 'failed') return false;
  return commitSubjects({ ...task.plan, steps: [step!] }).every((subject) => task.committedSubjects.has(subject));
}

/** A later step left the file as it is now. An earlier step that was done again is none, whenever it ran. */
export const isAsLaterStepLeftIt = (task: RecordedTask, step: Step, path: string, since: string): boolean =>
  (historyOf(task).get(path) ?? []).some(
    (other) =>
      other.step > step.number && other.at > since && isSameEntry(other.after, task.present?.entries.get(path)),
  );

/** Once a file is committed, the history holds the work, and later commits may do with it what they will. */
export function isLeftToHistory(task: RecordedTask, step: Step, path: string): boolean {
  const { commit, steps } = taskOf(task.plan, step);
  if (!commitStands(task, commit)) return false;
  const files = recordOf(task, commit!)!.commit?.files;
  const isInCommit = files?.some((file) => file.path === path) ?? true;
  return isInCommit ? !task.present?.uncommitted.has(path) : steps.includes(commit!);
}

/** How a change was lost, if it was. */
export function lossOf(task: RecordedTask, step: Step, change: RecordedChange, present: Present): string | undefined {
  const { path } = change;
  const now = present.entries.get(path);
  if (isSameEntry(now, change.after) || isAsLaterStepLeftIt(task, step, path, change.at)) return undefined;
  if (isLeftToHistory(task, step, path)) return undefined;
  // A file that git has come to ignore is in no tree, and still there.
  if (!now) return task.exists(path) ? undefined : `${path} is gone`;
  const history = historyOf(task).get(path) ?? [];
  const isAsItWas = (entry?: Entry): boolean =>
    [change, ...history.filter(({ at }) => at <= change.at)].some(
      ({ before, committed }) => isSameEntry(entry, before) || isSameEntry(entry, committed),
    );
  if (isAsItWas(now)) return `${path} is back as it was`;
  if (history.some((other) => other.step < step.number && other.at > change.at && isAsItWas(other.before)))
    return `an earlier step has made ${path} anew`;
  const { commit } = taskOf(task.plan, step);
  const wasCommitted = commit && recordOf(task, commit)?.commit && !commitStands(task, commit);
  const isElsewhere = present.changedOnOtherBranches.has(path) || (wasCommitted && !present.uncommitted.has(path));
  return isElsewhere ? `its change to ${path} is not on this branch` : undefined;
}

/** What of a step's work is no longer there. It needs no judging of the plan's edits, which rests on it. */
export function lostWork(task: RecordedTask, step: Step, record: StepRecord): string | undefined {
  const { present } = task;
  const committed = record.commit ?? (record.fingerprints && step.reading.commits && record.state === 'passed');
  if (committed) return commitStands(task, step) ? undefined : 'its commit is not in the history of this branch';
  if (!present) return undefined;
  for (const change of record.changes) {
    const loss = lossOf(task, step, change, present);
    if (loss) return loss;
  }
  if (commitStands(task, taskOf(task.plan, step).commit)) return undefined;
  const gone = record.ignoredFiles?.find((path) => !task.exists(path));
  return gone === undefined ? lostSinceFingerprint(task, record) : `${gone} is gone`;
}
