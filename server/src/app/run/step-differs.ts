import type { Finding } from '../../core/diagnostics/finding';
import type { Step } from '../../core/plan/plan';
import { commandsIn, expectationsIn } from '../../core/steps/reading';
import { shift, type Span } from '../../core/text/span';
import type { Judged } from '../project/judge';
import { statusesOf } from '../../core/proof/step-status';

/** The record may be older than the step's prose, so the words are looked up again. */
function wordsNearest(step: Step, { start, end }: Span): Span {
  const distance = (span: Span): number => Math.abs(span.start - start) + Math.abs(span.end - end);
  const [nearest] = [...expectationsIn(step), ...commandsIn(step)].sort((a, b) => distance(a) - distance(b));
  return shift(nearest ?? { start: 0, end: 1 }, step.start);
}

/** A finding for each expectation that did not hold when its step last ran. */
export function stepDiffers(judged: Judged): Finding[] {
  const { finished, progress } = judged.task;
  if (finished || progress.steps.length === 0) return [];
  return statusesOf(judged).flatMap(({ step, state, record }) =>
    (state === 'failed' ? record!.verdicts : [])
      .filter(({ result }) => result === 'differs')
      .map(({ expected, actual, span }): Finding => ({
        code: 'step-differs',
        severity: 'warning',
        span: wordsNearest(step, span),
        message: `Step ${step.number} differed. Expected: ${expected}. Actual: ${actual}.`,
      })),
  );
}
