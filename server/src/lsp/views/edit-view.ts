import { describeState, nameOf } from '../../core/diagnostics/edit-states';
import { lineChanges } from '../../core/edits/line-changes';
import type { JudgedEdit } from '../../core/edits/simulate';
import type { Change } from '../../core/plan/plan';
import type { DiffLine, EditView } from '../../protocol';
import type { Judged } from '../../app/project/judge';
import { actionsFor, type Button } from './actions';

const STATUSES: Record<JudgedEdit['state'], EditView['status']> = {
  ready: 'ready',
  applied: 'applied',
  waiting: 'waiting',
  unchecked: 'waiting',
  manual: 'manual',
  'no-target': 'manual',
  missing: 'stale',
  ambiguous: 'stale',
  'no-file': 'stale',
  malformed: 'stale',
};

export function stateLabel({ state, occurrences, cause }: JudgedEdit, planPath: string): string {
  if (state === 'waiting' && cause) return `waiting for ${nameOf(cause, planPath)}`;
  return state === 'ambiguous' ? `ambiguous, ${occurrences} matches` : state.replace('-', ' ');
}

export function editButtons({ state, path }: JudgedEdit): Button[] {
  switch (state) {
    case 'ready':
      return [
        ['applyEdit', 'Apply'],
        ['previewEdit', 'Preview'],
      ];
    case 'applied':
      return [['revertEdit', 'Revert']];
    case 'manual':
    case 'no-target':
      return path === null
        ? [['copyEdit', 'Copy']]
        : [
            ['putIn', 'Put In'],
            ['copyEdit', 'Copy'],
          ];
    default:
      return [];
  }
}

const linesOf = (text: string): string[] => (text === '' ? [] : text.split('\n'));

const marked = (change: DiffLine['change'], lines: string[]): DiffLine[] => lines.map((text) => ({ change, text }));

function diffOf({ kind, before, after, side }: Change): DiffLine[] {
  const [old, next] = [linesOf(before), linesOf(after)];
  if (kind === 'insert') {
    const [anchor, added] = [marked('same', old), marked('added', next)];
    return side === 'before' ? [...added, ...anchor] : [...anchor, ...added];
  }
  const pieces: DiffLine[][] = [];
  let done = 0;
  for (const { from, to, lines } of lineChanges(old, next)) {
    pieces.push(marked('same', old.slice(done, from)), marked('removed', old.slice(from, to)), marked('added', lines));
    done = to;
  }
  return [...pieces, marked('same', old.slice(done))].flat();
}

export function editView(judged: Judged, one: JudgedEdit, uri: string): EditView {
  const { edit, state, path } = one;
  const status = STATUSES[state];
  const isQuiet = judged.task.finished !== undefined;
  return {
    kind: 'edit',
    id: edit.id,
    line: edit.line,
    path,
    status: isQuiet && status !== 'applied' ? 'waiting' : status,
    label: isQuiet ? 'as planned' : stateLabel(one, judged.task.path),
    detail: isQuiet || status === 'waiting' ? undefined : describeState(one, judged.task.path)?.message,
    diff: diffOf(edit),
    actions: actionsFor({ uri, id: edit.id }, [
      ...(isQuiet ? [] : editButtons(one)),
      !isQuiet && (state === 'missing' || state === 'no-file') && ['mendEdit', 'Mend'],
      path !== null && state !== 'no-file' && ['openTarget', 'Open File'],
    ]),
  };
}
