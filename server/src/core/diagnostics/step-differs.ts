import type { Step } from '../plan/plan';
import { commandsIn, expectationsIn } from '../steps/reading';
import { shift, type Span } from '../text/span';
import type { JudgedRecords } from '../proof/recorded-task';
import { statusesOf } from '../proof/step-status';
import type { Explanation } from './diagnostic';
import type { Finding } from './finding';

export const stepDiffers = {
  code: 'step-differs',
  cause: 'When the step last ran, this expectation did not hold.',
  fix: 'Mend the code or the plan, and run the step again.',
} as const satisfies Explanation;

/** The record may be older than the step's prose, so the words are looked up again. */
function wordsNearest(step: Step, { start, end }: Span): Span {
  const distance = (span: Span): number => Math.abs(span.start - start) + Math.abs(span.end - end);
  const [nearest] = [...expectationsIn(step), ...commandsIn(step)].sort((a, b) => distance(a) - distance(b));
  return shift(nearest ?? { start: 0, end: 1 }, step.start);
}

/** A finding for each expectation that did not hold when its step last ran. */
export function findStepsThatDiffer(judged: JudgedRecords): Finding[] {
  const { finished, progress } = judged.task;
  if (finished || progress.steps.length === 0) return [];
  return statusesOf(judged).flatMap(({ step, state, record }) =>
    (state === 'failed' ? record!.verdicts : [])
      .filter(({ result }) => result === 'differs')
      .map(({ expected, actual, span }): Finding => ({
        code: stepDiffers.code,
        severity: 'warning',
        span: wordsNearest(step, span),
        message: `Step ${step.number} differed. Expected: ${expected}. Actual: ${actual}.`,
      })),
  );
}
