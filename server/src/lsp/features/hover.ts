import type { Hover, Position } from 'vscode-languageserver';
import type { Judged } from '../../app/project/judge';
import { statusesOf } from '../../app/project/step-states';
import { offsetOf } from '../context';
import { stepMarkdown } from './views';

/** How the step under the pointer was read. Its edits' code is left to other hovers. */
export function hover(judged: Judged, position: Position): Hover | null {
  const offset = offsetOf(judged.task.plan, position);
  const status = statusesOf(judged).find(({ step }) => step.line <= position.line + 1 && offset <= step.end);
  const inEdit = judged.edits.some(({ edit }) => edit.first.start <= offset && offset <= edit.end);
  return status && !inEdit ? { contents: { kind: 'markdown', value: stepMarkdown(judged, status) } } : null;
}
