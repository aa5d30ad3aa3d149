import { expectedTotal, gateOf } from '../plan/facts';
import type { Plan, Step } from '../plan/plan';
import { shift } from '../text/span';
import { diagnostic } from './diagnostic';
import type { Problem } from './finding';

export const countSum = diagnostic({
  code: 'count-sum',
  cause: 'The test count is not the sum of its parts.',
  fix: 'Correct one of the numbers.',
  find: ({ task: { plan } }) => [...plan.steps.flatMap(wrongSum), ...totalsThatDisagree(plan)],
});

function wrongSum({ reading: { sum }, start }: Step): Problem[] {
  if (!sum || sum.before + sum.added === sum.total) return [];
  const message = `${sum.before} ${sum.added < 0 ? 'minus' : 'plus'} ${Math.abs(sum.added)} is ${sum.before + sum.added}, not ${sum.total}.`;
  return [{ severity: 'warning', span: shift(sum, start), message }];
}

function totalsThatDisagree(plan: Plan): Problem[] {
  const gate = plan.doneWhen.length > 0 ? gateOf(plan) : undefined;
  const total = gate && expectedTotal(gate);
  return plan.doneWhen.flatMap((item) => {
    const repeated = item.reading.isGate ? expectedTotal(item) : undefined;
    if (total === undefined || repeated === undefined || repeated === total) return [];
    const message = `"Done when" counts ${repeated} tests, and the gate step ${total}.`;
    return { severity: 'warning', span: { start: item.start, end: item.end }, message };
  });
}
