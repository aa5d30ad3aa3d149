import type { Span } from '../text/span';
import type { Check } from './check';

/** The author's own words, and where they stand, counted from the start of the step. */
export interface Quote extends Span {
  words: string;
}

export interface Command extends Span {
  text: string;
  timeoutMs?: number;
}

/** A check, and where the plan states it. */
export type Expectation = Check & Span;

/** Commands that are judged together. */
export interface Run {
  kind: 'run';
  commands: Command[];
  expectations: Expectation[];
  /** Unread words may change what is expected, so what differs goes to a person instead of failing the step. */
  inDoubt?: boolean;
}

export const isFailure = (check: Check): boolean =>
  check.kind === 'fails' || (check.kind === 'exit' && check.code !== 0);

/** The plan says that these commands fail. */
export const expectsFailure = ({ expectations }: Run): boolean => expectations.some(isFailure);

/** The plan says in so many words that their tests pass. */
export const expectsTestsToPass = (run: Run): boolean =>
  !expectsFailure(run) &&
  run.expectations.some(
    (check) =>
      ['passes', 'package-count'].includes(check.kind) ||
      (check.kind === 'named-test' && check.outcome === 'passes') ||
      (check.kind === 'test-count' && ['passed', 'all'].includes(check.of)),
  );
