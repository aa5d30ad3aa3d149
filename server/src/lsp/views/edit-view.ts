import { describeState, nameOf } from '../../core/diagnostics/edit-states';
import { lineChanges } from '../../core/edits/line-changes';
import type { JudgedEdit } from '../../core/edits/simulate';
import type { Change } from '../../core/plan/plan';
import type { DiffLine, EditView } from '../../protocol';
import type { Judged } from '../../app/project/judge';
import { actionsFor, type Button } from './actions';
import { asSentence } from './words';

const CONTEXT_LINES = 2;
const GAP: DiffLine = { change: 'gap', text: '' };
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

export function editButtons({ state, path, evidence }: JudgedEdit): Button[] {
  switch (state) {
    case 'ready':
      return [
        ['applyEdit', 'Apply'],
        ['previewEdit', 'Preview'],
      ];
    case 'applied':
      return evidence === 'landed' ? [] : [['revertEdit', 'Revert']];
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

/** A block may be placed in several spots of its file, far apart. */
function withLittleContext(lines: DiffLine[]): DiffLine[] {
  const last = lines.findLastIndex(({ change }) => change !== 'same');
  const isNear = (at: number): boolean =>
    lines.slice(Math.max(0, at - CONTEXT_LINES), at + CONTEXT_LINES + 1).some(({ change }) => change !== 'same');
  const kept = lines.flatMap((line, at) => (isNear(at) ? line : at > 0 && at < last && isNear(at - 1) ? GAP : []));
  const saysSomething = ({ change, text }: DiffLine): boolean => change !== 'same' || text.trim() !== '';
  return kept.slice(kept.findIndex(saysSomething), kept.findLastIndex(saysSomething) + 1);
}

/** A block with no before block of its own is shown with what it replaces, and among its neighbours. */
function placedDiffOf({ placed, record }: JudgedEdit): DiffLine[] | undefined {
  const made = record?.parts?.flatMap(({ undo }) => (undo ? { before: undo.after, after: undo.before } : [])) ?? [];
  const diffs = (placed ? [placed] : made).map((pair) => withLittleContext(diffOf({ kind: 'replace', ...pair })));
  return diffs.length > 0 ? diffs.reduce((all, one) => [...all, GAP, ...one]) : undefined;
}

function detailOf({ task }: Judged, one: JudgedEdit): string | undefined {
  const { edit, state, where, reason, from } = one;
  if (state === 'manual') return reason && `Yours to put in: ${reason}.`;
  if (STATUSES[state] === 'stale' || state === 'no-target')
    return describeState(one, task.path, task.project.disk.isIgnored)?.message;
  const effect =
    where ??
    {
      create: 'creates the file',
      'delete-file': 'deletes the file',
      rename: `renames ${from}`,
      chmod: 'changes its mode',
    }[edit.kind as string];
  return effect && asSentence(effect);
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
    detail: isQuiet ? undefined : detailOf(judged, one),
    diff: placedDiffOf(one) ?? diffOf(edit),
    actions: actionsFor({ uri, id: edit.id }, [
      ...(isQuiet ? [] : editButtons(one)),
      !isQuiet && (state === 'missing' || state === 'no-file') && ['mendEdit', 'Mend'],
      path !== null && state !== 'no-file' && ['openTarget', 'Open File'],
    ]),
  };
}
