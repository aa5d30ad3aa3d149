import { relevantLines } from '../../core/expect/relevant-lines';
import { questionsOf } from '../../core/proof/questions';
import { isSettled } from '../../core/proof/step-state';
import type { StepStatus as Status, StepView, TurnView } from '../../protocol';
import type { Judged } from '../../app/project/judge';
import type { StepStatus } from '../../core/proof/state';
import { actionsFor } from './actions';
import { plainOutput } from './shown';
import { partsOf } from './step-parts';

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

function statusOf({ step, state, record }: StepStatus): Status {
  if (state !== 'review') return state;
  return record ? 'paused' : step.actions.length === 0 ? 'manual' : 'todo';
}

function turnOf(judged: Judged, { step, record }: StepStatus, uri: string): TurnView {
  const words = questionsOf(judged.task.plan, step, record).map(({ words }) => words);
  const lines = relevantLines(words.join(' '), plainOutput(record?.output ?? ''), false);
  const actions = actionsFor({ uri, step: step.number }, [['markDone', 'Confirm']]);
  return { kind: 'confirm', heading: 'Is this as the plan says?', words, lines, actions };
}

export function stepView(judged: Judged, stepStatus: StepStatus, uri: string, isNumbered: boolean): StepView {
  const { step, state, record } = stepStatus;
  const { number, line, groups, level } = step;
  const { commits } = step.reading;
  const status = statusOf(stepStatus);
  const isDone = isSettled(state);
  return {
    number,
    line,
    title: isNumbered ? step.title : `${number}. ${step.title}`,
    groups,
    level,
    status,
    label: LABELS[status],
    isDone,
    reason: status === 'paused' ? undefined : (stepStatus.reason ?? record?.message),
    boxTicked: step.box?.ticked ?? false,
    commits,
    parts: partsOf(judged, step, record?.verdicts ?? [], uri),
    output: plainOutput(record?.output ?? ''),
    turn: status === 'paused' ? turnOf(judged, stepStatus, uri) : undefined,
    actions: actionsFor({ uri, step: number }, [
      step.actions.length > 0 && !(commits && isDone) && ['runStep', commits ? 'Commit This Step' : 'Run Step'],
      ['reveal', 'Show in the Plan'],
      status === 'failed' && ['copyStopReport', 'Copy Stop Report'],
      Boolean(record?.output) && ['showOutput', 'Open Output'],
      !isDone && ['tickStep', 'Tick by Hand'],
      record && ['resetStep', 'Reset'],
    ]),
  };
}
