import { expectedTotal, gateOf } from '../plan/facts';
import { baseName } from '../text/paths';
import { shift } from '../text/span';
import { diagnostic } from './diagnostic';

export const countFollows = diagnostic({
  code: 'count-follows',
  cause: 'The task starts from another test count than the one before ends with.',
  fix: 'Correct this task, or the one before.',
  find(judged) {
    const { plan } = judged.task;
    const gate = plan.steps.some(({ reading }) => reading.sum) ? gateOf(plan) : undefined;
    const sum = gate?.reading.sum;
    const previous = judged.chain[judged.chain.indexOf(judged) - 1]?.task;
    if (!gate || !sum || !previous) return [];
    const previousGate = gateOf(previous.plan);
    const reached = previousGate && expectedTotal(previousGate);
    if (reached === undefined || sum.before === reached) return [];
    const message = `This task starts from ${sum.before} tests, but ${baseName(previous.path)} ends with ${reached}.`;
    const related = [{ path: previous.path, line: previousGate!.line, message: 'Its gate' }];
    return [{ severity: 'warning', span: shift(sum, gate.start), message, related }];
  },
});
