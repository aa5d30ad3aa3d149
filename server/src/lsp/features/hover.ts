import type { Hover, Position } from 'vscode-languageserver';
import { fenced, markdownText, shorten, visible } from '../../core/text/visible';
import type { CheckView, StepPart } from '../../protocol';
import type { Judged } from '../../app/project/judge';
import { statusesOf } from '../../core/proof/step-status';
import type { StepStatus } from '../../core/proof/state';
import { offsetOf } from '../positions';
import { stepName } from '../views/step-names';
import { partsOf } from '../views/step-parts';
import { stateWords } from '../views/step-view';

const MARKS = { held: '✓', differs: '✗', unknown: '?' };

const checkLine = ({ expected, actual, result }: CheckView): string =>
  `- ${result ? MARKS[result] : 'Expects:'} ${markdownText(expected)}${actual === undefined ? '' : `; actual: ${markdownText(actual)}`}`;

function linesOf(part: StepPart): string[] {
  if (part.kind === 'edit')
    return [`- Makes ${markdownText(`${part.id} in ${part.path ?? 'no file'} (${part.label})`)}`];
  if (part.kind !== 'run' || part.onRequest) return [];
  return [...part.commands.map(({ text }) => `\n${fenced(visible(text), 'sh')}\n`), ...part.checks.map(checkLine)];
}

const quoted = (label: string, quotes: { words: string }[]): string | false =>
  quotes.length > 0 &&
  `${label}: ${quotes
    .slice(0, 6)
    .map(({ words }) => `“${markdownText(shorten(words, 80))}”`)
    .join(', ')}`;

function stepMarkdown(judged: Judged, status: StepStatus): string {
  const { step, record } = status;
  const lines = partsOf(judged, step, record?.verdicts ?? [], '').flatMap(linesOf);
  return [
    `**Step ${markdownText(stepName(judged.task.plan, step))}: ${stateWords(judged, status)}**${record ? `, ${new Date(record.at).toLocaleString()}` : ''}`,
    step.actions.length > 0 ? lines.join('\n') : 'It has no command and no edit, so a person does it and ticks it.',
    record?.message && markdownText(record.message),
    quoted('Unread, so for a person', step.reading.unread),
    quoted('Notes, not checked', step.reading.notes),
  ]
    .filter(Boolean)
    .join('\n\n');
}

/** How the step under the pointer was read. Its edits' code is left to other hovers. */
export function hover(judged: Judged, position: Position): Hover | null {
  const offset = offsetOf(judged.task.plan, position);
  const status = statusesOf(judged).find(({ step }) => step.line <= position.line + 1 && offset <= step.end);
  const inEdit = judged.edits.some(({ edit }) => edit.first.start <= offset && offset <= edit.end);
  return status && !inEdit ? { contents: { kind: 'markdown', value: stepMarkdown(judged, status) } } : null;
}
