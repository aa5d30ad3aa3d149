import path from 'node:path';
import { describeTally, tallyEdits } from '../../app/project/check';
import type { Colour, Paint } from '../../app/session/paint';
import { shorten } from '../../core/text/visible';
import { plural } from '../../core/text/words';
import type { Diagnostic } from '../plan-json';
import type { Checked } from './report';

const COLOURS: Record<Diagnostic['severity'], Colour> = { error: 'red', warning: 'yellow', information: 'blue' };
const FRAME_LINES = 5;

function frame({ line, column, end_line, end_column, severity }: Diagnostic, lines: string[], paint: Paint): string[] {
  const opensFence = /^[\s>]*(?:```|~~~)/.test(lines[line - 1] ?? '');
  const rest = lines.slice(line, line + FRAME_LINES);
  const closing = rest.findIndex((text) => /^[\s>]*(?:```|~~~)/.test(text));
  const shown = [lines[line - 1] ?? '', ...(opensFence ? rest.slice(0, closing < 0 ? undefined : closing + 1) : [])];
  const width = String(line + shown.length).length;
  const rows = shown.map(
    (text, at) => `  ${paint('dim', `${String(line + at).padStart(width)} │`)} ${paint('plain', shorten(text, 160))}`,
  );
  const length = Math.max(1, Math.min(end_line === line ? end_column : shown[0]!.length + 1, 160) - column);
  return opensFence || column > 160
    ? rows
    : [
        ...rows,
        `  ${paint('dim', `${' '.repeat(width)} │`)} ${' '.repeat(column - 1)}${paint(COLOURS[severity], '^'.repeat(length))}`,
      ];
}

export function humanReport(checked: Checked[], cwd: string, paint: Paint): string {
  const out: string[] = [];
  for (const { judged, diagnostics } of checked) {
    const { project, path: name, plan } = judged.task;
    const shown = (file: string): string => path.relative(cwd, project.absolute(file));
    const lines = diagnostics.length > 0 ? plan.text.split('\n') : [];
    for (const diagnostic of diagnostics) {
      const { line, column, severity, message, code, related = [] } = diagnostic;
      out.push(
        `${paint('bold', `${shown(name)}:${line}:${column}`)} ${paint(COLOURS[severity], severity)} ${paint('plain', message)} ${paint('dim', `[${code}]`)}`,
      );
      if (severity === 'information') continue;
      const links = related
        .slice(0, 20)
        .map((other) => `  ${paint('dim', `${other.message}: ${shown(other.path)}:${other.line}`)}`);
      out.push(...(lines.length > 1 ? frame(diagnostic, lines, paint) : []), ...links, '');
    }
  }
  const count = (severity: string): number =>
    checked.reduce((sum, { diagnostics }) => sum + diagnostics.filter((one) => one.severity === severity).length, 0);
  const open = checked.filter(({ judged }) => !judged.task.finished);
  const finished = checked.length - open.length;
  const tally = describeTally(tallyEdits(open.flatMap(({ judged }) => judged.edits)));
  const summary = `${plural(checked.length, 'plan')}${finished > 0 ? ` (${finished} finished)` : ''}: ${tally}; ${plural(count('error'), 'error')}, ${plural(count('warning'), 'warning')}.`;
  const reference = path.join(__dirname, '..', 'docs', 'diagnostics.md');
  if (count('error') + count('warning') > 0) out.push(paint('dim', `Each code is explained in ${reference}`));
  return [...out, paint(count('error') > 0 ? 'red' : count('warning') > 0 ? 'yellow' : 'green', summary)].join('\n');
}
