import { suggest } from '../../core/command-line';
import { Failure } from '../../core/failure';
import { DRY_RUN, PLAN, type Command } from '../command';
import { changeOutcome } from './changes';

function picksFrom(given: string[]): Record<string, number> {
  return Object.fromEntries(
    given.map((pick) => {
      const [, id, line] = /^(.+)=(\d+)$/.exec(pick) ?? [];
      if (!id) throw new Failure('usage', `--pick takes ID=LINE, such as E1=42, not "${pick}".`);
      return [id, Number(line)];
    }),
  );
}

export const mend: Command = {
  name: 'mend',
  summary: 'Refresh stale before blocks in the plan where that is certain, and follow renamed files.',
  arguments: [PLAN],
  flags: [
    DRY_RUN,
    {
      name: 'pick',
      value: 'ID=LINE',
      repeatable: true,
      description: 'widen a repeated block at the match on this line',
    },
  ],
  effect: 'writes',
  async execute(input, { plans }) {
    const ref = plans.one(input.text('plan')!);
    const dryRun = input.has('dry-run');
    const { mended, refused, changes, finished } = await (
      await import('../../app/edit/mend')
    ).mend(ref, { dryRun, picks: picksFrom(input.list('pick')) });
    const reasons = refused.map(({ id, reason }) => `${id} was not mended: ${reason}.`);
    const picks = refused
      .filter(({ remedy }) => remedy === 'pick')
      .map(({ id }) => suggest('mend', ref.path, '--pick', `${id}=LINE`));
    const again = refused.some(({ remedy }) => remedy === 'again') ? [suggest('mend', ref.path)] : [];
    const advice = refused.some(({ remedy }) => !remedy)
      ? "\nRewrite both blocks by hand, or report it to the plan's author."
      : '';
    return changeOutcome(ref.project, changes, dryRun, {
      data: () => ({ mended, refused, finished }),
      error:
        reasons.length > 0
          ? new Failure('conflict', reasons.join('\n') + advice, [...again, ...picks, suggest('check', ref.path)]).data
          : undefined,
      text: (paint) => {
        if (mended.length + refused.length === 0)
          return finished ? paint('plain', `This task is finished: ${finished}.`) : 'Nothing is stale.';
        return mended.map(({ id, how }) => paint('green', `${id} ${how}.`)).join('\n');
      },
    });
  },
};
