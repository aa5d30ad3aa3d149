import type { JudgedTask } from '../edits/chain';
import type { Plan } from '../plan/plan';

type FileAction = Plan['files'][number]['action'];

/** The paths that the Files list gives under these actions. With none, all that it does not forbid. */
export const listedAs = ({ task, files }: JudgedTask, ...actions: FileAction[]): string[] =>
  task.plan.files.flatMap(({ action }, at) =>
    (actions.length > 0 ? actions.includes(action) : action !== 'forbid') ? files[at]!.paths : [],
  );
