import type { Expectation, Run } from '../steps/reading';
import { isFailure } from '../steps/rule';

export type { Command, Expectation, Quote, Run } from '../steps/reading';

/** The plan says that these commands fail. */
export const expectsFailure = ({ expectations }: Run): boolean => expectations.some(isFailure);

/** The plan says in so many words that their tests pass. */
export const expectsTestsToPass = (run: Run): boolean =>
  !expectsFailure(run) &&
  run.expectations.some(
    (check: Expectation) => check.kind === 'tests-pass' || (check.kind === 'count' && check.of === 'passed'),
  );
