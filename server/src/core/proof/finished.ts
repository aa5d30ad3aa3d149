import { commitSteps, commitSubjects, hasTick } from '../plan/facts';
import { oncePer } from '../text/memo';
import { doneWhenStatusOf } from './gate-status';
import { recordOf, type JudgedRecords, type RecordedTask } from './recorded-task';
import type { StepStatus } from './state';
import { editsOutsideSteps, isForPerson, isToBeMade } from './step-edits';
import { isSettled } from './step-state';
import { statusesOf } from './step-status';
import { isRequired } from './tasks';

export interface Finish {
  as: 'done' | 'carried-out';
  why: string;
}

export const subjectsOf = oncePer(commitSubjects);

export const hasRecords = ({ progress }: Pick<RecordedTask, 'progress'>): boolean =>
  progress.steps.length > 0 || Object.keys(progress.edits).length > 0;

/** A plan is done on evidence. It is carried out on a claim, such as its boxes, that no record speaks against. */
export function finishOf(judged: JudgedRecords): Finish | undefined {
  const { task } = judged;
  if (task.plan.abandoned || task.plan.refusal) return undefined;
  if (!hasRecords(task) && !task.doneWhen && !task.gate) return byClaim(judged);
  const required = statusesOf(judged).filter((status) => status.isRequired);
  const doneWhen = doneWhenStatusOf(judged);
  const stands = required.length > 0 && required.every(({ state }) => isSettled(state));
  const hasRun = required.some(({ record }) => record);
  if (stands && hasRun && isSettled(doneWhen?.state ?? 'passed') && !editsOutsideSteps(judged).some(isToBeMade))
    return { as: 'done', why: whyDone(task) };

  const isClosing = stands && required.at(-1)!.record !== undefined;
  const isOpenByRecord = doneWhen?.state === 'failed' || isClosing || required.some((one) => speaksAgainst(task, one));
  return isOpenByRecord ? undefined : byClaim(judged);
}

function byClaim(judged: JudgedRecords): Finish | undefined {
  const { task } = judged;
  const committed = bySubjects(task);
  const why =
    byBoxes(task) ??
    (committed && isWaiting(judged) ? undefined : committed) ??
    (hasRecords(task) ? undefined : task.landed);
  return why === undefined ? undefined : { as: 'carried-out', why };
}

/** Whether a plan may be finished, before its edits are judged. Those of a finished plan need less judging. */
export function seemsFinished(task: RecordedTask): boolean {
  const { plan, records } = task;
  const hasRun = records.length > 0 && plan.steps.every((step) => !isRequired(plan, step) || recordOf(task, step));
  return hasRun || (byBoxes(task) ?? bySubjects(task) ?? task.landed) !== undefined;
}

function whyDone(task: RecordedTask): string {
  const commit = task.records.findLast((record) => record?.commit)?.commit;
  return commit ? `every step is done, up to commit ${commit.hash.slice(0, 7)}` : 'every step is done';
}

/** A failure or lost work always does. What was merely left open does only until the history has moved on. */
function speaksAgainst({ present }: RecordedTask, { cause, record }: StepStatus): boolean {
  if (cause === undefined || cause === 'elsewhere') return false;
  return ['failed', 'failed-since', 'lost', 'cleared'].includes(cause) || record?.head === present?.head;
}

function byBoxes({ plan }: RecordedTask): string | undefined {
  if (!hasTick(plan)) return undefined;
  const required = plan.steps.filter((step) => isRequired(plan, step));
  return required.length > 0 && required.every(({ box }) => box?.ticked) ? 'every box is ticked' : undefined;
}

function bySubjects(task: RecordedTask): string | undefined {
  const { plan, committedSubjects } = task;
  if (committedSubjects.size === 0) return undefined;
  const subjects = subjectsOf(plan);
  // Where planstep made the last of them, the records say what is left to do after it.
  const isOwn = task.records.some((record) => record?.commit && record.commit.subject === subjects.at(-1));
  const last = commitSteps(plan).at(-1);
  if (subjects.length === 0 || isOwn || (last && recordOf(task, last)?.commit)) return undefined;
  if (!subjects.every((subject) => committedSubjects.has(subject))) return undefined;
  return subjects.length === 1
    ? `commit ${committedSubjects.get(subjects[0]!)!.slice(0, 7)} has its subject`
    : `each of its ${subjects.length} commit subjects is in the history`;
}

/** Most of its edits are simply waiting to be made, so a commit with its subject was some other work. */
function isWaiting({ edits }: JudgedRecords): boolean {
  const judgeable = edits.filter((one) => !isForPerson(one));
  return judgeable.filter(isToBeMade).length > judgeable.length / 2;
}
