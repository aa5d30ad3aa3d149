import { undo as undoSteps } from '../../app/undo/undo';
import { DRY_RUN, PLAN, type Command } from '../command';

export const undo: Command = {
  name: 'undo',
  summary:
    'Return the files to before the last task or a step, what commands did included. A second undo takes it back.',
  arguments: [PLAN],
  flags: [
    { name: 'step', value: 'N', description: 'go back to before this step' },
    { name: 'force', description: 'also take back later changes to the same lines' },
    DRY_RUN,
  ],
  effect: 'writes',
  async execute(input, { plans }) {
    const ref = plans.one(input.text('plan')!);
    const dryRun = input.has('dry-run');
    const { message, step, isRedo, files } = await undoSteps(ref, {
      step: input.count('step'),
      force: input.has('force'),
      dryRun,
    });
    const patch = dryRun ? (await import('../../app/undo/patch')).undoPatch(ref.project, files) : undefined;
    const paths = files.map(({ path }) => path);
    return {
      data: () => ({
        changed: !dryRun && files.length > 0,
        files: paths,
        step,
        redo: isRedo,
        message,
        patch: patch?.toString(),
      }),
      text: (paint) => patch ?? [...paths.map((path) => paint('dim', path)), paint('plain', message)].join('\n'),
    };
  },
};
