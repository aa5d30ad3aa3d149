import { CodeActionKind, type CodeAction, type CodeActionParams } from 'vscode-languageserver';
import { explicitFixes } from '../../core/diagnostics/explicit-fixes';
import { fenceNested } from '../../core/diagnostics/fence-nested';
import type { Finding } from '../../core/diagnostics/finding';
import { reindented } from '../../core/edits/reindent';
import type { JudgedEdit } from '../../core/edits/simulate';
import { lineStart } from '../../core/text/lines';
import { visible } from '../../core/text/visible';
import type { Subject } from '../../protocol';
import { blame } from '../../app/edit/blame';
import type { Judged } from '../../app/project/judge';
import { choicesFor, repairOf } from '../../app/edit/mend';
import { rewordings } from '../../app/edit/reword';
import { lineOf, offsetOf } from '../positions';

type Offer = [title: string, command: string, subject: Omit<Subject, 'uri'>, preferred?: boolean];

const MOST_PICKS = 10;

/** Fixes to the plan's own text for the fence that opens on a line, or for the unread words on it. */
export function planFixes(judged: Judged, line: number): NonNullable<Finding['fix']>[] {
  const { plan, project } = judged.task;
  const forFences = fenceNested
    .find(judged, { workspace: project.workspace, isIgnored: project.disk.isIgnored })
    .flatMap(({ fix, span }) => (fix && lineOf(plan, span.start) === line ? fix : []));
  return [
    ...forFences,
    ...rewordings(judged, line),
    ...judged.edits.filter(({ edit }) => edit.line === line).flatMap((one) => explicitFixes(judged, one)),
  ];
}

async function offersFor(judged: Judged, one: JudgedEdit, withPreviews: boolean): Promise<Offer[]> {
  const { edit, state, text = '' } = one;
  const { id } = edit;
  const mending = (title: string, line?: number): Offer[] => [
    [title, 'planstep.mendEdit', { id, line }, line === undefined],
    ...(withPreviews
      ? [[`Preview: ${title[0]!.toLowerCase()}${title.slice(1)}`, 'planstep.previewMend', { id, line }] satisfies Offer]
      : []),
  ];
  switch (state) {
    case 'ready':
      return [[`Apply ${id}`, 'planstep.applyEdit', { id }, true]];
    case 'applied':
      return [[`Revert ${id}`, 'planstep.revertEdit', { id }]];
    case 'missing': {
      const shifted: Offer[] =
        !one.reason && reindented(edit, text) ? [[`Apply ${id} re-indented`, 'planstep.applyReindented', { id }]] : [];
      return [...('refusal' in repairOf(judged, one) ? [] : mending(`Refresh ${id} from ${one.path}`)), ...shifted];
    }
    case 'ambiguous':
      return choicesFor(one)
        .slice(0, MOST_PICKS)
        .flatMap(({ line, within }) =>
          'refusal' in repairOf(judged, one, line)
            ? []
            : mending(`Widen ${id} at the match on line ${line}${within ? `, in ${within}` : ''}`, line),
        );
    case 'no-file': {
      const renamed = (await blame(judged.task.project, one))?.renamedTo;
      return renamed ? mending(`Follow the rename to ${renamed}`) : [];
    }
    default:
      return [];
  }
}

/** Each action is a command that judges again on click: an editor would apply a ready-made edit to any version. */
export async function codeActions(
  judged: Judged,
  { textDocument: { uri }, range, context }: CodeActionParams,
  isExtension: boolean,
): Promise<CodeAction[]> {
  const { plan, finished } = judged.task;
  if (finished) return [];
  const [start, end] = [offsetOf(plan, range.start), offsetOf(plan, range.end)];
  const here = judged.edits
    .filter(({ edit }) => lineStart(plan.text, edit.start) <= end && start <= edit.end)
    .slice(0, 20);
  const lines = new Set([range.start.line + 1, ...here.map(({ edit }) => edit.line)]);
  const offers: Offer[] = [
    ...(await Promise.all(here.map((one) => offersFor(judged, one, isExtension)))).flat(),
    ...[...lines].flatMap((line) =>
      planFixes(judged, line).map(({ title }): Offer => [title, 'planstep.fixPlan', { line, title }]),
    ),
    ...(here.some(({ state }) => state === 'ready' || state === 'waiting')
      ? [['Apply all edits', 'planstep.applyAll', {}] satisfies Offer]
      : []),
  ];
  const diagnostics = context.diagnostics.filter(({ source }) => source === 'planstep');
  return offers.map(([words, command, subject, isPreferred]) => {
    const title = visible(words);
    return {
      title,
      kind: CodeActionKind.QuickFix,
      isPreferred,
      diagnostics,
      command: { title, command, arguments: [{ uri, ...subject }] },
    };
  });
}
