import { forEach, type Kind } from '../kind';
import { needlePattern } from '../needle';
import { failuresOf, TOO_LONG } from '../output';
import { differs, held, quoted, unknown } from '../verdict';
import { errorsIn } from './error-count';

/** Every error has one of the reasons that the plan gives. */
export interface OnlyError {
  kind: 'only-error';
}

export const onlyError: Kind<OnlyError> = {
  describe: () => 'no other error',
  judge: (_, outcome) =>
    forEach(outcome, (seen) => {
      const reasons = outcome.checks.flatMap((check) => {
        return check.kind === 'reason' ? check.text : check.kind === 'not-defined' ? check.name : [];
      });
      if (reasons.length === 0) return unknown('the plan does not say which error is meant');
      if (!seen.complete) return unknown(TOO_LONG);
      const isOther = (line: string): boolean => !reasons.some((text) => needlePattern(text).test(line));
      const other = errorsIn(seen).find(isOther);
      if (other !== undefined) return differs(quoted(other));
      const failure = failuresOf(seen).find(({ line }) => isOther(line));
      return failure ? unknown(quoted(failure.line)) : held('no other error');
    }),
};
