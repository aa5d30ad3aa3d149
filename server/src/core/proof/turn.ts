import { relevantLines } from '../expect/relevant-lines';
import type { JudgedEdit } from '../edits/simulate';
import { unique } from '../text/words';
import { doneWhenStatusOf, gateStatusOf } from './gate-status';
import { absentEdits, filesToWorkOn, unplacedEdits } from './hand-over';
import type { JudgedRecords } from './recorded-task';
import type { Evidence, Pause } from './records';
import type { StepStatus, Turn, TurnEdit } from './state';
import { isForPerson } from './step-edits';
import { isSettled } from './step-state';
import { statusesOf } from './step-status';

/** Of the steps that the last run paused at, those that still wait as they did then. Undefined if the pause is over. */
export function pausedSteps(judged: JudgedRecords, pause: Pause): StepStatus[] | undefined {
  const { task } = judged;
  if (pause.steps.length === 0) {
    const state = doneWhenStatusOf(judged)?.state;
    return state === 'review' || (pause.kind === 'before' && state && !isSettled(state)) ? [] : undefined;
  }
  const waits = ({ state, cause }: StepStatus): boolean => {
    if (pause.kind === 'before') return true;
    const gate = cause === 'unfinished' ? gateStatusOf(judged) : undefined;
    if (cause === 'unfinished') return gate?.evidence.state === 'review' && gate.changed.length === 0;
    return state === 'review' && cause !== undefined;
  };
  const waiting = pause.steps.flatMap((number, at) => {
    const status = statusesOf(judged)[number - 1];
    return status && task.keyOf(status.step) === pause.keys[at] && waits(status) ? status : [];
  });
  return waiting.length > 0 ? waiting : undefined;
}

const turnEdit = ({ edit, path, startLine = 1 }: JudgedEdit): TurnEdit => ({
  id: edit.id,
  path,
  line: startLine,
  code: edit.after,
});

const linesOf = (words: string[], { output, commands }: Evidence): string[] =>
  relevantLines(
    words.join(' '),
    output,
    commands.some(({ exit }) => exit !== 0),
  );

/** The pause that the last run ended on, with all that a person needs to answer it. */
export function turnOf(judged: JudgedRecords): Turn | undefined {
  const { pause } = judged.task.progress;
  const statuses = pause && pausedSteps(judged, pause);
  if (!statuses) return undefined;
  const { kind, words, message } = pause;
  const evidence = statuses.length > 0 ? statuses.map(({ record }) => record) : [judged.task.doneWhen];
  const work = kind === 'work' ? statuses[0]!.step : undefined;
  return {
    kind,
    steps: statuses.map(({ step }) => step.number),
    message,
    words,
    output: kind === 'before' ? [] : unique(evidence.flatMap((one) => (one ? linesOf(words, one) : []))),
    edits: work ? unplacedEdits(judged, work).map(turnEdit) : [],
    files: work ? filesToWorkOn(judged, work) : [],
    needsNote: work !== undefined && absentEdits(judged, work).some(isForPerson),
  };
}
