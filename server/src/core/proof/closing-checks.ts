// A check that ran after its task's last change holds for one tree only.
import type { Plan, Step } from '../plan/plan';
import { runsIn } from '../steps/reading';
import { oncePer } from '../text/memo';
import { changedByFingerprints, changedSinceFingerprint } from './fingerprints';
import { commitStands } from './lost-work';
import { questionsOf } from './questions';
import { recordOf, type RecordedTask } from './recorded-task';
import type { Evidence, RecordedChange, StepRecord } from './records';
import { endingChecks } from './step-commands';
import { hasEdits, plansChanges, taskOf } from './tasks';
import { isSameEntry, type Change } from './tree';

export const changedFiles = (record: StepRecord): boolean =>
  record.changes.length > 0 || changedByFingerprints(record).length > 0;

/** What a step that has run did counts, and for one that has not, what the plan says. A commit only takes what is there. */
function changesFiles(step: Step, record: StepRecord | undefined): boolean {
  if (step.reading.commits || (step.mark === 'optional' && !record)) return false;
  const hasEnded = record !== undefined && !record.turn && !record.unfinished && record.state !== 'failed';
  return hasEdits(step) || (record !== undefined && changedFiles(record)) || (!hasEnded && plansChanges(step));
}

function checkedSomething(step: Step, record: StepRecord): boolean {
  if (!record.fingerprints) return record.checked !== undefined;
  const statesResult = runsIn(step).some(({ expectations }) => expectations.length > 0);
  const isCheck = endingChecks(step) !== undefined || (statesResult && !changesFiles(step, record));
  return record.commands.length > 0 && isCheck;
}

export const closingChecks = oncePer(
  ({ plan, records }: { plan: Plan; records: RecordedTask['records'] }): Set<Step> => {
    const closing = new Set<Step>();
    let changesLater = false;
    for (const step of records.length === 0 ? [] : plan.steps.toReversed()) {
      const record = recordOf({ records }, step);
      if (taskOf(plan, step).steps.at(-1) === step) changesLater = false;
      const isCheck = record !== undefined && !step.reading.commits && checkedSomething(step, record);
      // A person is asked about what the files do now, so a check that waits for one holds for its tree alone too.
      const awaitsPerson = isCheck && questionsOf(plan, step, record).some(({ due }) => due === 'after');
      if (isCheck && (!changesLater || awaitsPerson)) closing.add(step);
      changesLater ||= changesFiles(step, record);
    }
    return closing;
  },
);

/** The commit holds what the check saw, unless a hook changed files after it. */
export function isCommitted(task: RecordedTask, check: Evidence, commit: Step | undefined): boolean {
  if (!commitStands(task, commit)) return false;
  const record = recordOf(task, commit!)!;
  return record.changes.length === 0 || check.at > record.at;
}

/** The changes of later steps that stand. What happened while a check of the same task ran is nobody's. */
function laterChanges(task: RecordedTask, check: Evidence, step: Step): RecordedChange[] {
  const own = taskOf(task.plan, step);
  const ofSteps = task.plan.steps.slice(step.number).flatMap((later) => {
    const record = recordOf(task, later);
    if (!record || record.turn || record.state === 'failed' || later === own.commit) return [];
    return own.steps.includes(later) ? record.changes : [...record.changes, ...record.changedWhileChecking];
  });
  return [...ofSteps, ...task.present!.changesOfOtherPlans]
    .filter(({ at }) => at >= check.at)
    .sort((a, b) => Date.parse(a.at) - Date.parse(b.at));
}

function isMadeBy(later: RecordedChange[], { path, before, after }: Change): boolean {
  let entry = before;
  for (const change of later) if (change.path === path && isSameEntry(change.before, entry)) entry = change.after;
  return isSameEntry(entry, after);
}

/**
 * The files that are not as a check saw them. With `step`, those that later steps changed are left out. Undefined if
 * that cannot be told any more.
 */
export function changedSinceCheck(task: RecordedTask, check: Evidence, step?: Step): string[] | undefined {
  const { present, records, plan } = task;
  if (!present || check.checked === present.tree) return [];
  if (check.fingerprints) {
    const later = step ? records.slice(step.number).flatMap((record) => (record ? filesChangedBy(record) : [])) : [];
    return changedSinceFingerprint(task, check.fingerprints.after)?.filter((path) => !later.includes(path));
  }
  const outputs = [check, task.gate, ...records].flatMap((evidence) => evidence?.outputs ?? []);
  const later = step && plan.steps.includes(step) ? laterChanges(task, check, step) : [];
  return present.changesSince
    .get(check.checked ?? '')
    ?.filter((change) => !outputs.includes(change.path) && !isMadeBy(later, change))
    .map(({ path }) => path);
}

export const filesChangedBy = (record: StepRecord): string[] => [
  ...record.changes.map(({ path }) => path),
  ...changedByFingerprints(record),
];

/** The command of a closing check that has failed since, unexpectedly: in its task, in the gate or in "Done when". */
export function failedSince(task: RecordedTask, step: Step, check: Evidence): string | undefined {
  const { steps } = taskOf(task.plan, step);
  const isLastBegun = task.records.slice(steps.at(-1)!.number).every((record) => record === undefined);
  const others = [...steps.map((other) => recordOf(task, other)), ...(isLastBegun ? [task.gate, task.doneWhen] : [])];
  const failed = others.flatMap((other) =>
    other?.state === 'failed' && other.at > check.at
      ? other.commands.filter(({ text, exit }) => (exit !== 0 || other === task.gate) && differs(other, text))
      : [],
  );
  return check.commands.find(({ text, exit }) => exit === 0 && failed.some((command) => command.text === text))?.text;
}

const differs = ({ verdicts }: Evidence, text: string): boolean =>
  verdicts.some(({ result, command }) => result === 'differs' && command.includes(text));
