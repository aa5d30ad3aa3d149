import { inert } from '../../app/session/paint';
import { listed, plural } from '../../core/text/words';
import type { Diagnostic } from '../plan-json';
import { repositoryPath, type Checked } from './report';

const LEVELS = { error: 'error', warning: 'warning', information: 'notice' };
/** GitHub shows ten of each level for a step, and drops the rest unseen. One notice is kept for their count. */
const MOST_SHOWN = { error: 10, warning: 10, information: 9 };

const data = (text: string): string => inert(text).replaceAll('%', '%25').replaceAll('\n', '%0A');
const property = (text: string): string => data(text).replaceAll(':', '%3A').replaceAll(',', '%2C');

function annotation(file: string, { severity, line, end_line, column, code, message }: Diagnostic): string {
  const place = `file=${property(file)},line=${line},endLine=${end_line},col=${column}`;
  return `::${LEVELS[severity]} ${place},title=planstep ${code}::${data(message)}`;
}

/** Each plan's first finding comes before any plan's second, so that one stale plan cannot hide the others. */
const annotationsOf = (checked: Checked[], severity: Diagnostic['severity']): string[] =>
  checked
    .flatMap(({ judged, diagnostics }) => {
      const file = repositoryPath(judged, judged.task.path) ?? judged.task.path;
      return diagnostics
        .filter((one) => one.severity === severity && one.code !== 'task-finished')
        .map((one, rank) => ({ rank, text: annotation(file, one) }));
    })
    .sort((a, b) => a.rank - b.rank)
    .map(({ text }) => text);

/** GitHub Actions annotations, one line each: errors first, and no more than GitHub shows. */
export function githubReport(checked: Checked[]): string[] {
  const lines: string[] = [];
  const leftOut: string[] = [];
  for (const severity of ['error', 'warning', 'information'] as const) {
    const all = annotationsOf(checked, severity);
    lines.push(...all.slice(0, MOST_SHOWN[severity]));
    const rest = all.length - MOST_SHOWN[severity];
    if (rest > 0) leftOut.push(plural(rest, `more ${LEVELS[severity]}`));
  }
  if (leftOut.length > 0)
    lines.push(`::notice title=planstep::Not shown here: ${listed(leftOut)}. Without --format, all are listed.`);
  return lines;
}
