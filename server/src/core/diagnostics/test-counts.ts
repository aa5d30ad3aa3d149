import { expectedTotal, gateOf } from '../plan/facts';
import { baseName } from '../text/paths';
import { shift } from '../text/span';
import type { Checker, Finding } from './finding';

export const testCounts: Checker = (judged) => {
  const { plan } = judged.task;
  const findings: Finding[] = [];
  for (const step of plan.steps) {
    const { sum } = step.reading;
    if (!sum || sum.before + sum.added === sum.total) continue;
    const message = `${sum.before} ${sum.added < 0 ? 'minus' : 'plus'} ${Math.abs(sum.added)} is ${sum.before + sum.added}, not ${sum.total}.`;
    findings.push({ code: 'count-sum', severity: 'warning', span: shift(sum, step.start), message });
  }

  if (plan.doneWhen.length === 0 && !plan.steps.some(({ reading }) => reading.sum)) return findings;
  const gate = gateOf(plan);
  const total = gate && expectedTotal(gate);
  for (const item of total === undefined ? [] : plan.doneWhen) {
    const repeated = item.reading.isGate ? expectedTotal(item) : undefined;
    if (repeated === undefined || repeated === total) continue;
    findings.push({
      code: 'count-sum',
      severity: 'warning',
      span: { start: item.start, end: item.end },
      message: `"Done when" counts ${repeated} tests, and the gate step ${total}.`,
    });
  }

  const previous = judged.chain[judged.chain.indexOf(judged) - 1]?.task;
  const previousGate = previous && gateOf(previous.plan);
  const reached = previousGate && expectedTotal(previousGate);
  const sum = gate?.reading.sum;
  if (previous && gate && sum && reached !== undefined && sum.before !== reached) {
    const message = `This task starts from ${sum.before} tests, but ${baseName(previous.path)} ends with ${reached}.`;
    const related = [{ path: previous.path, line: previousGate!.line, message: 'Its gate' }];
    findings.push({ code: 'count-follows', severity: 'warning', span: shift(sum, gate.start), message, related });
  }
  return findings;
};
