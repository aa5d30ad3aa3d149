import { stateOf } from '../../core/proof/plan-state';
import type { Cause, DoneWhenStatus, StepStatus } from '../../core/proof/state';
import { isSettled } from '../../core/proof/step-state';
import type { Outcome, StepStatus as Status, StepView, TurnView } from '../../protocol';
import type { Judged } from '../../app/project/judge';
import { wasConfirmed } from '../../core/proof/step-status';
import { actionsFor } from './actions';
import { plainOutput } from './shown';
import { numberedTitle, withStepNames } from './step-names';
import { partsOf } from './step-parts';
import { asSentence } from './words';

const LABELS: Record<Status, string> = {
  todo: '',
  manual: '',
  optional: 'optional',
  paused: 'your turn',
  passed: 'passed',
  ticked: 'ticked by hand',
  failed: 'failed',
  stale: 'stale',
};
const CAUSE_LABELS: Partial<Record<Cause, string>> = { remark: 'to confirm', question: 'to confirm' };

function statusOf({ step, state, cause, isRequired }: StepStatus): Status {
  if (state !== 'todo' && state !== 'review') return state;
  if (cause) return state === 'review' ? 'paused' : cause === 'turn' ? 'todo' : 'stale';
  if (step.mark === 'optional') return 'optional';
  return step.actions.length === 0 && isRequired ? 'manual' : 'todo';
}

/** How a step stands, as every surface words it. */
function standingOf(judged: Judged, stepStatus: StepStatus): Pick<Outcome, 'status' | 'label'> {
  const { step, cause, record } = stepStatus;
  const { turn } = stateOf(judged);
  const status = turn?.steps.includes(step.number) ? 'paused' : statusOf(stepStatus);
  if (status === 'ticked' && record && wasConfirmed(record)) return { status, label: 'confirmed' };
  if (status === 'ticked' && !record) return { status, label: step.box?.ticked ? 'ticked in the plan' : 'done' };
  if (status === 'stale' && cause === 'unfinished') return { status, label: 'cut short' };
  return { status, label: (cause && CAUSE_LABELS[cause]) ?? LABELS[status] };
}

/** For lenses, hovers and the outline, which have no icon to say that a step is simply to do. */
export const stateWords = (judged: Judged, status: StepStatus): string => standingOf(judged, status).label || 'todo';

export function stepViews(judged: Judged, uri: string, turn: TurnView | undefined): StepView[] {
  const { steps, turn: pause } = stateOf(judged);
  const { plan } = judged.task;
  const lastRun = judged.task.progress.runs.reduce((last, { number }) => Math.max(last, number), 0);
  return steps.map((stepStatus) => {
    const { step, state, record, isRequired } = stepStatus;
    const { number, line, groups, level } = step;
    const { commits } = step.reading;
    const isDone = isSettled(state);
    const isAsked = pause?.steps.includes(number);
    const reason = state === 'ticked' ? record?.message && `Note: ${record.message}` : stepStatus.reason;
    return {
      ...standingOf(judged, stepStatus),
      number,
      line,
      title: numberedTitle(plan, step),
      groups,
      level,
      isDone,
      isRequired,
      reason: reason && !isAsked ? withStepNames(plan, asSentence(reason)) : undefined,
      turn: pause?.steps[0] === number ? turn : undefined,
      boxTicked: step.box?.ticked ?? false,
      commits,
      parts: partsOf(judged, step, record?.verdicts ?? [], uri),
      output: plainOutput(record?.output ?? ''),
      actions: actionsFor({ uri, step: number }, [
        step.actions.length > 0 && !(commits && isDone) && ['runStep', commits ? 'Commit This Step' : 'Run Step'],
        !isDone && ['tickStep', 'Tick by Hand'],
        ['reveal', 'Show in the Plan'],
        state === 'failed' && ['copyStopReport', 'Copy Stop Report'],
        record && number <= lastRun && ['undoStep', 'Undo Step'],
        record && ['resetStep', 'Reset'],
        Boolean(record?.output) && ['showOutput', 'Open Output'],
      ]),
    };
  });
}

export function doneWhenView(
  judged: Judged,
  { state, reason, evidence }: DoneWhenStatus,
  uri: string,
  turn: TurnView | undefined,
): Outcome {
  const isAsked = stateOf(judged).turn?.steps.length === 0;
  const status = isAsked || state === 'review' ? 'paused' : state === 'todo' && reason ? 'stale' : state;
  return {
    status,
    label: LABELS[status],
    reason: reason && !isAsked ? asSentence(reason) : undefined,
    turn: isAsked ? turn : undefined,
    parts: judged.task.plan.doneWhen.flatMap((item) => partsOf(judged, item, evidence?.verdicts ?? [], uri)),
    output: plainOutput(evidence?.output ?? ''),
  };
}
