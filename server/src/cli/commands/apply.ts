import { listed, plural } from '../../core/text/words';
import { apply as applyEdits } from '../../app/edit/apply';
import { describeTally } from '../../app/project/check';
import { revert as revertEdits } from '../../app/edit/revert';
import { AGAIN, DRY_RUN, EDITS, PLAN, type Command } from '../command';
import { changeOutcome } from './changes';

export const apply: Command = {
  name: 'apply',
  summary: 'Apply the named edits, or all that have a target. It is all or nothing, and harmless to repeat.',
  arguments: [PLAN, EDITS],
  flags: [
    DRY_RUN,
    {
      name: 'reindent',
      description: 'also apply a block that matches but for indentation, shifting its after block alike',
    },
    AGAIN,
  ],
  effect: 'writes',
  async execute(input, { plans }) {
    const ref = plans.one(input.text('plan')!);
    const dryRun = input.has('dry-run');
    const { changes, ids, finished, tally, warning } = await applyEdits(ref, {
      ids: input.list('edits'),
      reindent: input.has('reindent'),
      again: input.has('again'),
      dryRun,
    });
    // A dry run's stdout is the patch alone.
    if (dryRun && warning) ref.project.warn(warning);
    if (dryRun && finished) ref.project.warn(`This task is finished: ${finished}.`);
    const done =
      ids.length > 0
        ? `Applied ${listed(ids, 20)} to ${plural(changes.length, 'file')}.`
        : 'Nothing was left to apply.';
    return changeOutcome(ref.project, changes, dryRun, {
      data: () => ({ applied: ids, finished, summary: tally, warning }),
      text: (paint) =>
        finished
          ? paint('plain', `This task is finished: ${finished}. Nothing was changed; --again applies it anyway.`)
          : `${warning ? `${paint('yellow', `warning: ${warning}`)}\n` : ''}${paint('green', done)} ${describeTally(tally)}.`,
    });
  },
};

export const revert: Command = {
  name: 'revert',
  summary: 'Take back the named edits, or all that are applied, under the same exactly-once rule.',
  arguments: [PLAN, EDITS],
  flags: [DRY_RUN],
  effect: 'writes',
  async execute(input, { plans }) {
    const ref = plans.one(input.text('plan')!);
    const { ids, changes } = await revertEdits(ref, input.list('edits'), input.has('dry-run'));
    return changeOutcome(ref.project, changes, input.has('dry-run'), {
      data: () => ({ reverted: ids }),
      text: (paint) =>
        paint(
          'green',
          ids.length > 0 ? `Reverted ${listed(ids, 20)}.` : 'Nothing was applied, so nothing was reverted.',
        ),
    });
  },
};
