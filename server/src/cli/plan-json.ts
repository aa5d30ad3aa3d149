import type { Finding } from '../core/diagnostics/finding';
import { commandsIn } from '../core/steps/reading';
import { LineIndex } from '../core/text/lines';
import { describe } from '../core/expect/describe';
import type { Judged } from '../app/project/judge';
import { statusesOf } from '../core/proof/step-status';

export interface Diagnostic extends Pick<Finding, 'code' | 'severity' | 'message' | 'related'> {
  line: number;
  column: number;
  end_line: number;
  end_column: number;
}

export function diagnosticsOf(judged: Judged, findings: Finding[]): Diagnostic[] {
  const index = new LineIndex(judged.task.plan.text);
  return findings.map(({ code, severity, message, span, related }) => {
    const [start, end] = [index.position(span.start), index.position(span.end)];
    return {
      code,
      severity,
      line: start.line + 1,
      column: start.character + 1,
      end_line: end.line + 1,
      end_column: end.character + 1,
      message,
      related,
    };
  });
}

/** A plan as `check` and `status` print it. `withReading` adds how each step was read. */
export function planJson(judged: Judged, diagnostics: Diagnostic[], withReading: boolean): object {
  return {
    path: judged.task.path,
    finished: judged.task.finished,
    finished_as: judged.task.finishedAs,
    edits: judged.edits.map(({ edit, path, state, occurrences, where, reason, startLine }) => ({
      id: edit.id,
      kind: state === 'manual' ? 'manual' : where === undefined ? edit.kind : 'place',
      line: edit.line,
      after_line: edit.afterLine,
      path,
      state,
      occurrences,
      where,
      ...(state === 'manual' && { reason, start_line: startLine }),
    })),
    steps: statusesOf(judged).map(({ step, state, reason }) => ({
      number: step.number,
      line: step.line,
      title: step.title,
      commands: commandsIn(step.reading).map(({ text }) => text),
      state,
      reason,
      ...(step.mark === 'optional' && { optional: true }),
      ...(withReading && {
        groups: step.groups,
        edits: step.actions.flatMap((action) => (action.kind === 'edit' ? action.edit.id : [])),
        expectations: step.actions.flatMap((action) =>
          action.kind === 'run' ? action.expectations.map(describe) : [],
        ),
        unjudged: step.reading.unread.map(({ words }) => words),
        on_request: step.reading.onRequest.map(({ text }) => text),
      }),
    })),
    diagnostics,
  };
}
