import { CompletionItemKind, type CompletionList, type Position } from 'vscode-languageserver';
import { lineStart } from '../../core/text/lines';
import { contains } from '../../core/text/span';
import type { Judged } from '../../app/project/judge';
import { offsetOf } from '../positions';

const MOST_PATHS = 100;

/** Paths inside a code span or after `path=`, and edit ids in a step. */
export function completions(judged: Judged, position: Position): CompletionList {
  const { plan, project } = judged.task;
  const offset = offsetOf(plan, position);
  const typed = plan.text.slice(lineStart(plan.text, offset), offset);
  const replacing = (prefix: string, newText: string): CompletionList['items'][number]['textEdit'] => ({
    range: { start: { line: position.line, character: position.character - prefix.length }, end: position },
    newText,
  });
  const inFence = plan.blocks.some(
    (block) => block.kind === 'fence' && contains(block, { start: offset, end: offset }),
  );
  const inCodeSpan = !inFence && typed.split('`').length % 2 === 0;
  const path = /\bpath=(\S*)$/.exec(typed)?.[1] ?? (inCodeSpan ? /[^`\s]*$/.exec(typed.slice(-400))![0] : undefined);
  if (path !== undefined) {
    const wanted = path.toLowerCase();
    const files = [...new Set([...judged.paths.known, ...project.workspace.list()])].filter((file) =>
      file.toLowerCase().includes(wanted),
    );
    return {
      isIncomplete: true,
      items: files
        .slice(0, MOST_PATHS)
        .map((label) => ({ label, kind: CompletionItemKind.File, textEdit: replacing(path, label) })),
    };
  }
  const inStep = !inFence && plan.steps.some((step) => step.start <= offset && offset <= step.end + 1);
  const prefix = /\w*$/.exec(typed.slice(-20))![0];
  const named = inStep ? judged.edits.filter(({ edit }) => edit.idSpan) : [];
  return {
    isIncomplete: false,
    items: named.map(({ edit: { id }, path: detail }) => ({
      label: id,
      detail: detail ?? undefined,
      kind: CompletionItemKind.Reference,
      textEdit: replacing(prefix, id),
    })),
  };
}
