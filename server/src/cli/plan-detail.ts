import { findingsFor } from '../app/project/check';
import type { Judged } from '../app/project/judge';
import { nextCommand, type NextCommand } from '../app/project/status';
import type { Colour, Paint } from '../app/session/paint';
import { describe } from '../core/expect/describe';
import { stateOf } from '../core/proof/plan-state';
import type { StepStatus, Turn } from '../core/proof/state';
import { editsOf } from '../core/proof/step-edits';
import { isSettled, type StepState } from '../core/proof/step-state';
import { statusesOf } from '../core/proof/step-status';
import { commandsIn } from '../core/steps/reading';
import { shorten } from '../core/text/visible';
import { diagnosticsOf, planJson } from './plan-json';

interface StepRow {
  number: number;
  title: string;
  state: StepState;
  isOptional: boolean;
  details: string[];
}

/** All that `status` says of the current plan, as plain data that can be remembered. */
export interface PlanDetail {
  json: object;
  steps: StepRow[];
  turn?: Turn;
  next: NextCommand;
}

export const statusJson = (judged: Judged, withReading: boolean): object =>
  planJson(judged, diagnosticsOf(judged, findingsFor(judged)), withReading);

export async function detailOf(judged: Judged, withReading: boolean): Promise<PlanDetail> {
  const { turn } = stateOf(judged);
  return { json: statusJson(judged, withReading), steps: stepRows(judged), turn, next: await nextCommand(judged) };
}

export const stepRows = (judged: Judged): StepRow[] =>
  statusesOf(judged).map((status) => ({
    number: status.step.number,
    title: status.step.title,
    state: status.state,
    isOptional: status.step.mark === 'optional',
    details: isSettled(status.state) || judged.task.finished ? [] : detailsOf(judged, status),
  }));

function detailsOf(judged: Judged, { step, reason }: StepStatus): string[] {
  const expectations = step.actions.flatMap((action) =>
    action.kind === 'run' ? action.expectations.map(describe) : [],
  );
  return [
    ...editsOf(judged, step).map(({ edit, path, state }) => `${edit.id} in ${path ?? 'no file'}: ${state}`),
    ...commandsIn(step.reading).flatMap(({ text }) => `$ ${text}`.split('\n')),
    ...(expectations.length > 0 ? [`expects: ${expectations.join('; ')}`] : []),
    ...step.reading.onRequest.map(
      ({ text }, at) => `on request (--step ${step.number} --on-request ${at + 1}): ${shorten(text)}`,
    ),
    ...step.reading.unread.map(({ words }) => `for a person: ${shorten(words)}`),
    ...(reason ? [reason] : []),
  ];
}

const COLOURS: Record<StepState, Colour> = {
  todo: 'dim',
  passed: 'green',
  failed: 'red',
  review: 'yellow',
  ticked: 'blue',
};

export function stepLines({ number, title, state, isOptional, details }: StepRow, paint: Paint): string[] {
  const mark = isOptional ? paint('dim', ' (optional)') : '';
  return [
    `  ${String(number).padStart(2)} ${paint(COLOURS[state], state.padEnd(6))} ${paint('plain', title)}${mark}`,
    ...details.map((detail) => `            ${paint('dim', detail)}`),
  ];
}
