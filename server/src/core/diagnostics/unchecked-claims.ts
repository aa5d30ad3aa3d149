import { shift } from '../text/span';
import { shorten } from '../text/visible';
import type { Checker, Finding } from './finding';

/** A step with no command is plainly for a person. One that runs and still cannot pass is worth telling its author. */
export const uncheckedClaims: Checker = ({ task: { plan } }) =>
  [...plan.steps, ...plan.doneWhen]
    .filter(
      (step) => step.reading.claims.length > 0 && !step.box?.ticked && step.actions.some(({ kind }) => kind === 'run'),
    )
    .flatMap((step) =>
      step.reading.claims.map((claim): Finding => ({
        code: 'claim-unchecked',
        severity: 'information',
        span: shift(claim, step.start),
        message: `planstep cannot judge “${shorten(claim.words)}”, so a person must.`,
      })),
    );
