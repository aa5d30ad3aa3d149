import { gateOf } from '../plan/facts';
import type { Step } from '../plan/plan';
import { oncePer } from '../text/memo';
import { shorten } from '../text/visible';
import { listed, unique } from '../text/words';
import { changedFiles, changedSinceCheck, closingChecks, failedSince, isCommitted } from './closing-checks';
import { hasProseWork, landingOf, unplacedEdits } from './hand-over';
import { commitStands, isAsLaterStepLeftIt, isLeftToHistory, lostWork } from './lost-work';
import { questionsOf } from './questions';
import { recordOf, type JudgedRecords, type RecordedTask } from './recorded-task';
import type { Evidence, StepRecord } from './records';
import type { Cause, StepStatus } from './state';
import { editsOf, isByHand, isForPerson, isToBeMade } from './step-edits';
import { isSettled } from './step-state';
import { hasEdits, isRequired, ordersWork, subStepsOf, taskOf } from './tasks';

type Standing = Pick<StepStatus, 'state' | 'cause' | 'reason'>;

export const cannotJudge = (words: string[]): string =>
  `planstep cannot judge ${listed(unique(words).map((one) => `“${shorten(one, 200)}”`))}`;

/** "passed, but a.js changed since". */
export function but({ state }: Evidence, what: string): string {
  const outcome = { passed: 'passed', ticked: 'was ticked', review: 'ran', failed: 'ran' }[state];
  return `${outcome}, but ${what}`;
}

export const changedSince = (changed: string[] | undefined): string =>
  changed ? `${listed(changed, 3)} changed since` : 'the files that it ran on are no longer known';

/** The state of each step. The rules are those of the table in docs/progress.md. */
export const statusesOf = oncePer((judged: JudgedRecords): StepStatus[] => {
  const { task } = judged;
  const { plan } = task;
  const losses = plan.steps.map((step) => {
    const record = recordOf(task, step);
    return record && (lostWork(task, step, record) ?? lostEdit(judged, step, record));
  });
  const works = plan.steps.filter((step) => didWork(step, recordOf(task, step)));
  const someWorkStands = works.some(({ number }) => losses[number - 1] === undefined);
  const firstLost = plan.steps.find(({ number }) => losses[number - 1] !== undefined);
  const statuses: StepStatus[] = [];

  const standingOf = (step: Step, record: StepRecord): Standing => {
    const reopened = (cause: Cause, what: string): Standing => ({ state: 'todo', cause, reason: but(record, what) });
    const loss = losses[step.number - 1];
    if (record.boxTicked && step.box?.ticked === false) return reopened('cleared', 'its box was cleared');
    if (loss) return reopened('lost', loss);
    const restsOnOthers = !didWork(step, record) && !commitStands(task, taskOf(plan, step).commit);
    if (restsOnOthers && !someWorkStands && ranElsewhere(task, record, works.length > 0))
      return reopened('elsewhere', 'on another branch or in another worktree, whose work is not here');
    const isClosing = closingChecks(task).has(step);
    if (restsOnOthers && firstLost && firstLost.number < step.number && !(isClosing && isSettled(record.state)))
      return reopened('earlier-step', `the work of step ${firstLost.number} is gone`);
    const unended = unendedRun(judged, step, record);
    if (unended) return unended;
    if (isClosing) {
      const failed = failedSince(task, step, record);
      if (failed) return reopened('failed-since', `\`${shorten(failed)}\` has failed since`);
      const changed = unchecked(task, step, record);
      if (changed?.length !== 0) return reopened('tree-changed', changedSince(changed));
    } else if (restsOnOthers && record.commands.length > 0 && record.state !== 'ticked') {
      const open = openBefore(task, step, record, statuses);
      if (open)
        return reopened('earlier-step', `step ${open.number} ${record.outOfOrder ? 'ran after it' : 'is open'}`);
    }
    return answered(task, step, record);
  };

  for (const step of plan.steps) {
    const record = recordOf(task, step);
    const standing = record ? standingOf(step, record) : notRun(judged, step);
    statuses.push({ step, isRequired: isRequired(plan, step), record, ...standing });
  }
  return statuses.map((status) => withSubSteps(status, subStepsOf(plan, status.step), statuses));
});

const didWork = (step: Step, record: StepRecord | undefined): boolean =>
  record !== undefined &&
  (changedFiles(record) || record.commit !== undefined || (hasEdits(step) && record.edits.length > 0));

/** An edit can be taken back while other changes to its file stay. */
function lostEdit(judged: JudgedRecords, step: Step, record: StepRecord): string | undefined {
  const { task } = judged;
  const lost = editsOf(judged, step).find((one) => {
    const { path } = one;
    if (path === null || !record.edits.includes(task.keyOfEdit(one.edit, path))) return false;
    const isOut = isForPerson(one) ? landingOf(judged, step, one) === 'absent' : isToBeMade(one);
    return isOut && !isLeftToHistory(task, step, path) && !isAsLaterStepLeftIt(task, step, path, record.at);
  });
  return lost && `${lost.edit.id} is no longer in ${lost.path}`;
}

/** A new branch takes along what is not in the tree, such as installed packages. Another worktree does not. */
const ranElsewhere = ({ present }: RecordedTask, record: StepRecord, planDidWork: boolean): boolean =>
  present !== undefined &&
  (record.worktree !== present.worktree || (planDidWork && !record.fingerprints && record.branch !== present.branch));

function unendedRun(judged: JudgedRecords, step: Step, record: StepRecord): Standing | undefined {
  if (record.unfinished === 'interrupted')
    return { state: 'todo', cause: 'unfinished', reason: 'its last run was cut short' };
  if (record.state === 'failed') return { state: 'failed', cause: 'failed', reason: record.message };
  if (!record.turn && !record.unfinished) return undefined;
  if (step.box?.ticked) return { state: 'ticked' };
  if (record.unfinished) return { state: 'review', cause: 'unfinished', reason: record.message };
  if (record.work === 'vouched' && !record.turn?.checkFailed)
    return { state: 'todo', cause: 'turn', reason: 'its work is confirmed' };
  const awaitedCode = editsOf(judged, step).some(isByHand) && !hasProseWork(judged, step) && !record.turn?.checkFailed;
  if (awaitedCode && unplacedEdits(judged, step).length === 0)
    return { state: 'todo', cause: 'turn', reason: 'its code has landed' };
  return { state: 'review', cause: 'turn', reason: record.message };
}

/** The files that a closing check has not seen as they are. The gate, run by itself, does for the step that runs it. */
function unchecked(task: RecordedTask, step: Step, record: StepRecord): string[] | undefined {
  const { plan, gate } = task;
  const isRenewed = gateOf(plan) === step && gate !== undefined && gate.at > record.at && isSettled(gate.state);
  const check = isRenewed ? gate : record;
  return isCommitted(task, check, taskOf(plan, step).commit) ? [] : changedSinceCheck(task, check, step);
}

/** A step that ran out of order rests on no step before it, until one of those changes files. */
function openBefore(task: RecordedTask, step: Step, record: StepRecord, statuses: StepStatus[]): Step | undefined {
  const earlier = taskOf(task.plan, step).steps.flatMap(({ number }) => statuses[number - 1] ?? []);
  return earlier.find((other) =>
    record.outOfOrder
      ? other.record?.changes.some(({ at }) => at > record.at)
      : other.isRequired && !isSettled(other.state) && other.cause !== 'remark',
  )?.step;
}

/** Some of it rests on a person's word. */
export const isVouchedFor = (record: StepRecord): boolean =>
  record.state === 'ticked' || record.work === 'vouched' || wasConfirmed(record);

/** A person answered a pause before or after it. */
export const wasConfirmed = ({ confirmed, agreed }: StepRecord): boolean =>
  Boolean(confirmed?.length || agreed?.length);

/** A step that ran to its end stands once nothing of it is left for a person. A ticked box answers for them. */
function answered({ plan }: RecordedTask, step: Step, record: StepRecord): Standing {
  const questions = questionsOf(plan, step, record);
  if (questions.length === 0) return { state: isVouchedFor(record) ? 'ticked' : 'passed' };
  if (step.box?.ticked) return { state: 'ticked' };
  const cause = questions.every(({ due }) => due === 'end') ? 'remark' : 'question';
  return { state: 'review', cause, reason: cannotJudge(questions.map(({ words }) => words)) };
}

function notRun(judged: JudgedRecords, step: Step): Standing {
  if (step.box?.ticked) return { state: 'ticked' };
  const needsPerson =
    ordersWork(step) || questionsOf(judged.task.plan, step).length > 0 || editsOf(judged, step).some(isForPerson);
  return { state: needsPerson && step.mark !== 'optional' ? 'review' : 'todo' };
}

function withSubSteps(status: StepStatus, subSteps: Step[], statuses: StepStatus[]): StepStatus {
  if (subSteps.length === 0 || isSettled(status.state)) return status;
  const states = subSteps
    .map(({ number }) => statuses[number - 1]!)
    .flatMap((one) => (one.isRequired ? one.state : []));
  if (!states.every(isSettled)) return { ...status, state: 'todo' };
  return { ...status, state: states.every((state) => state === 'passed') ? 'passed' : 'ticked' };
}
