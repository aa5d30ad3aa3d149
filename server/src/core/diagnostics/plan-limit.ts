import { lineEnd } from '../text/lines';
import { diagnostic } from './diagnostic';

export const planLimit = diagnostic({
  code: 'plan-limit',
  cause: 'The plan is past the size or nesting limit, and was not read. This one cannot be turned off.',
  fix: 'Split or flatten the plan.',
  find: ({ task: { plan } }) =>
    plan.refusal ? [{ severity: 'error', span: { start: 0, end: lineEnd(plan.text, 0) }, message: plan.refusal }] : [],
});
