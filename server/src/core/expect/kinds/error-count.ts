import { plural } from '../../text/words';
import type { Kind } from '../kind';
import { isNoise } from '../noise';
import type { Observation } from '../observer';
import { ownLines } from '../output';
import { heldIf, unknown } from '../verdict';

/** The compiler reports so many errors. */
export interface ErrorCount {
  kind: 'error-count';
  count: number;
}

const SUMS_UP_ERRORS =
  /could not compile|aborting due to|\b\d+ errors?\b|^\s*(?:ERROR|FAIL(?:ED)?)\b|^Traceback|test failed|ld returned|Failed to import|while importing|^npm /;
const GO_ERROR = /^\S+\.go:\d+:\d+: /;

export const errorsIn = (seen: Observation): string[] =>
  ownLines(seen).filter((line) => (isNoise('error', line) || GO_ERROR.test(line)) && !SUMS_UP_ERRORS.test(line));

export const errorCount: Kind<ErrorCount> = {
  describe: ({ count }) => plural(count, 'error'),
  judge({ count }, { seen }) {
    const found = seen.flatMap(errorsIn).length;
    // Among tests that ran, an error is what a runner calls some of its failures.
    const isCounted = found > 0 && seen.every(({ complete, tests }) => complete && !tests?.failed && !tests?.passed);
    return isCounted ? heldIf(found === count, plural(found, 'error')) : unknown('its errors cannot be counted');
  },
};
