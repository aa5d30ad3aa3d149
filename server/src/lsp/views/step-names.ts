// A plan may number its steps in its own way (2.1, T001). The editor then names them so, and not by their position.
import { hasProse } from '../../core/markdown/block';
import { blocksOf } from '../../core/plan/facts';
import type { Plan, Step } from '../../core/plan/plan';
import { oncePer } from '../../core/text/memo';

const OWN_NUMBER = /^(?:\d+(?:\.\d+)+|T\d+)/;
const PLAIN_NUMBER = /^(?:step ?)?(\d+)[.):]/i;

const hasOwnNumbers = oncePer(({ steps }: Plan) => steps.some(({ title }) => OWN_NUMBER.test(title)));

function numberOf(plan: Plan, step: Step): string | undefined {
  if (!hasOwnNumbers(plan)) return String(step.number);
  const head = blocksOf(plan, step).find(hasProse);
  return OWN_NUMBER.exec(step.title)?.[0] ?? PLAIN_NUMBER.exec(head?.prose.text ?? '')?.[1];
}

export function numberedTitle(plan: Plan, step: Step): string {
  const number = OWN_NUMBER.test(step.title) ? undefined : numberOf(plan, step);
  return number === undefined ? step.title : `${number}. ${step.title}`;
}

/** What follows the word "step". */
export const stepName = (plan: Plan, step: Step): string => numberOf(plan, step) ?? `“${step.title}”`;

/** A message of the engine, which counts steps by their position. */
export const withStepNames = (plan: Plan, message: string): string =>
  message.replace(/(?<=\b[Ss]tep )\d+\b(?!\.\d)/g, (position) => {
    const step = plan.steps[Number(position) - 1];
    return step ? stepName(plan, step) : position;
  });
