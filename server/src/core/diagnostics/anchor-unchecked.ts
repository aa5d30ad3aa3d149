import { pointersIn } from '../plan/pointers';
import { diagnostic } from './diagnostic';

export const anchorUnchecked = diagnostic({
  code: 'anchor-unchecked',
  cause: 'The anchor is a placeholder or is computed.',
  fix: 'Write it out, if it is to be checked.',
  find: ({ task: { plan } }) =>
    pointersIn(plan)
      .filter(({ slug }) => slug === undefined)
      .map(({ file, anchor, span }) => ({
        severity: 'information',
        span,
        message: `The anchor in ${file}#${anchor} is a placeholder or is computed, so it cannot be checked.`,
      })),
});
