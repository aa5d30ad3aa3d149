import { Failure } from '../../core/failure';
import { LineIndex } from '../../core/text/lines';
import { textOf } from '../../core/workspace';
import type { FileChange } from '../../host/file-writer';
import type { Preview, Subject } from '../../protocol';
import { apply, chooseEdits } from '../../app/edit/apply';
import { mend } from '../../app/edit/mend';
import { planChanges } from '../../app/edit/plan-changes';
import { revert } from '../../app/edit/revert';
import { editFromSelection, editsFromChanges } from '../../app/edit/draft';
import { undo } from '../../app/undo/undo';
import type { Context } from '../context';
import type { Handlers } from '../handler';
import { shown } from '../views/shown';
import { planFixes } from './code-actions';
import { locationsOf } from './navigation';

const idsOf = ({ id }: Subject): string[] => (id === undefined ? [] : [id]);

const previewsOf = (changes: FileChange[]): Preview[] =>
  changes.map(({ path, before = '', after = '' }) => ({ path, before, after }));

type Name = `planstep/${'apply' | 'revert' | 'undo' | 'mend' | 'fixPlan' | 'hide' | 'edit' | 'draft'}`;

export const editRequests = (context: Context): Handlers<Name> => ({
  async 'planstep/apply'(subject) {
    const { reindent, dryRun } = subject;
    const { ids, changes, warning, finished, tally } = await apply(context.requireRef(subject.uri), {
      ids: idsOf(subject),
      reindent,
      dryRun,
    });
    return shown({ ids, previews: dryRun ? previewsOf(changes) : [], warning, finished, unchecked: tally.unchecked });
  },

  async 'planstep/revert'(subject) {
    return { ids: (await revert(context.requireRef(subject.uri), idsOf(subject))).ids };
  },

  async 'planstep/undo'({ uri, step, dryRun, force }) {
    const { previews, message, step: first } = await undo(context.requireRef(uri), { step, dryRun, force });
    return shown({ previews, message, first });
  },

  async 'planstep/mend'({ uri, id, line, dryRun }) {
    const picks = id !== undefined && line !== undefined ? { [id]: line } : undefined;
    const { mended, refused, changes } = await mend(context.requireRef(uri), { id, picks, dryRun });
    const message = [
      ...mended.map((one) => `${one.id} ${one.how}.`),
      ...refused.map((one) => `${one.id} was not mended: ${one.reason}.`),
    ].join(' ');
    if (mended.length === 0 && refused.length > 0) throw new Failure('conflict', message);
    return shown({ previews: previewsOf(changes), message: message || 'Nothing is stale.' });
  },

  'planstep/fixPlan'({ uri, line = 0, title }) {
    const ref = context.requireRef(uri);
    return ref.project.exclusively(async () => {
      const fix = planFixes(await context.judgements.of(ref), line).find((one) => one.title === title);
      if (!fix) throw new Failure('conflict', 'The plan has changed, and that fix no longer applies.');
      await ref.project.writer.write(planChanges(ref, fix.changes).all);
      return null;
    });
  },

  'planstep/hide'({ hidden }) {
    context.hidden = new Set(hidden);
    return Promise.resolve(null);
  },

  async 'planstep/edit'(subject) {
    const judged = await context.judgements.of(context.requireRef(subject.uri));
    const one = chooseEdits(judged, [subject.id ?? ''])[0]!;
    const [location] = locationsOf(judged, one, context);
    const hint = one.state === 'manual' ? (one.startLine ?? one.mention?.lineHint) : undefined;
    const line = hint ?? (location?.range.start.line ?? 0) + 1;
    return { text: one.edit.after, target: location && { uri: location.uri, line } };
  },

  async 'planstep/draft'({ uri, selection }) {
    const { project, path } = context.requireRef(uri);
    if (!selection) {
      const { markdown, skipped } = await editsFromChanges(project, path);
      return { markdown, skipped: skipped.map((one) => `${one.path} is left out: ${one.reason}.`) };
    }
    const selected = context.requireRef(selection.uri);
    const source = project.nameOf(selected.project.absolute(selected.path));
    const index = new LineIndex(textOf(project.workspace.read(source)) ?? '');
    const span = { start: index.offset(selection.range.start), end: index.offset(selection.range.end) };
    return { markdown: editFromSelection(project, path, source, span), skipped: [] };
  },
});
