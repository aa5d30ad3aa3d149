import type { FindingView, Verification } from '../../protocol';
import { talliesOf, verdictOf } from '../../app/verify/summary';
import type { VerifyResult } from '../../app/verify/verify';
import { lineOf } from '../positions';

export function verificationView(result: VerifyResult, uriOf: (path: string) => string): Verification {
  const findings = result.plans.flatMap(({ judged: { task }, findings, steps }) =>
    findings.map(({ code, severity, message, span, related, comparison }): FindingView => {
      const place = comparison ?? related?.[0];
      const holder = steps.findLast(({ step, edits }) =>
        [step, ...edits.map(({ edit }) => edit)].some(
          ({ line, end }) => line <= lineOf(task.plan, span.start) && span.start < end,
        ),
      );
      return {
        code,
        severity,
        message,
        line: lineOf(task.plan, span.start),
        step: holder?.step.number,
        place: place && task.exists(place.path) ? { uri: uriOf(place.path), line: place.line ?? 1 } : undefined,
        comparison: comparison && { path: comparison.path, before: comparison.planned, after: comparison.actual },
      };
    }),
  );
  return { verdict: [verdictOf(result), ...result.plans.map(talliesOf)].join(' '), findings };
}
