// Noting the pause that a run ends on, and accepting it.
import { suggest } from '../../core/command-line';
import type { JudgedEdit } from '../../core/edits/simulate';
import { Failure } from '../../core/failure';
import type { Step } from '../../core/plan/plan';
import { absentEdits } from '../../core/proof/hand-over';
import { doneWhenQuestions, questionsOf } from '../../core/proof/questions';
import type { Evidence, Pause, StepRecord } from '../../core/proof/records';
import type { StepStatus } from '../../core/proof/state';
import { isForPerson } from '../../core/proof/step-edits';
import { pausedSteps } from '../../core/proof/turn';
import { masked, secretsIn } from '../../core/text/mask';
import { listed } from '../../core/text/words';
import type { Judged } from '../project/judge';
import type { PlanRef } from '../project/select-plans';
import { saveSteps } from './save-steps';

export function savePause({ task }: Judged, steps: Step[], pause: Omit<Pause, 'steps' | 'keys'>): void {
  const keys = steps.map((step) => task.keyOf(step));
  task.project.store.update(task.path, () => ({ pause: { ...pause, steps: steps.map(({ number }) => number), keys } }));
}

export const openWords = ({ task }: Judged, { step, record }: StepStatus): string[] =>
  questionsOf(task.plan, step, record).map(({ words }) => words);

/** A note is stored, and may go into the log. */
export const withoutSecrets = (note?: string): string | undefined => note && masked(note, secretsIn(process.env));

export const withConfirmed = <Some extends Evidence>(evidence: Some, words: string[], note?: string): Some => ({
  ...evidence,
  confirmed: [...(evidence.confirmed ?? []), ...words],
  message: note,
});

/** A gate that ran green but for what only a person can judge now counts. False if it failed or never ran. */
export function tickGate({ project, path }: PlanRef, note?: string): boolean {
  const { gate } = project.store.read(path);
  if (gate?.state === 'review')
    project.store.update(path, () => ({ gate: { ...gate, state: 'ticked', message: note } }));
  return gate !== undefined && gate.state !== 'failed';
}

/** Saying that a step is done while its code is not there needs a reason. */
export function guardAbsentCode({ task }: Judged, step: Step, absent: JudgedEdit[], note?: string): void {
  if (absent.length === 0 || note?.trim()) return;
  const places = absent.map(({ edit, path }) => `at line ${edit.line} is not in ${path ?? 'any changed file'}`);
  throw new Failure(
    'precondition',
    `Step ${step.number} is not done: its code ${listed(places)}. If it was done another way, say how in a note.`,
    [suggest('tick', task.path, step.number, '--note', 'How it was done')],
  );
}

/** Accepts the pause that the last run ended on, as far as it still holds, and returns it. */
export function acceptPause(judged: Judged, note?: string): Pause | undefined {
  const { project, path, plan, progress, doneWhen } = judged.task;
  const { pause } = progress;
  const statuses = pause && pausedSteps(judged, pause);
  if (!statuses) return undefined;
  const shown = (words: string[]): string[] => words.filter((one) => pause.words.includes(one));
  const changed = new Map<number, StepRecord>();
  if (pause.kind === 'before') {
    const guards = shown(plan.header.unread.map(({ words }) => words));
    project.store.update(path, ({ confirmedGuards = [], accepted = [] }) => ({
      accepted: [...accepted, ...pause.words],
      confirmedGuards: [...confirmedGuards, ...guards],
    }));
    return pause;
  }
  for (const status of statuses) {
    const { step, record, cause } = status;
    const confirmed = withConfirmed(record!, shown(openWords(judged, status)), note);
    if (pause.kind === 'work') guardAbsentCode(judged, step, absentEdits(judged, step).filter(isForPerson), note);
    if (cause === 'unfinished') tickGate({ project, path }, note);
    else
      changed.set(
        step.number,
        pause.kind === 'work'
          ? { ...confirmed, work: 'vouched', turn: { ...record!.turn!, checkFailed: false } }
          : confirmed,
      );
  }
  const isDoneWhen = statuses.length === 0 && doneWhen !== undefined;
  saveSteps(judged, changed, () => ({
    pause: undefined,
    ...(isDoneWhen && { doneWhen: withConfirmed(doneWhen, shown(doneWhenQuestions(plan, doneWhen)), note) }),
  }));
  return pause;
}
