import { inBase } from '../edits/resolve-path';
import { baseName } from '../text/paths';
import { diagnostic } from './diagnostic';

export const createExists = diagnostic({
  code: 'create-exists',
  cause: 'Files says Create for a file that exists by then.',
  fix: 'Say Modify.',
  find({ task, edits, files, paths: context }) {
    const { plan } = task;
    // Once the work has begun, the files that it creates are rightly there.
    const hasBegun =
      edits.some(({ state }) => state === 'applied') ||
      plan.steps.some((step) => step.box?.ticked || task.isDone(step));
    return plan.files.flatMap(({ path: name, action, doubtful, start, end }, at) => {
      const { paths, exists, createdBy } = files[at]!;
      if (doubtful || action !== 'create') return [];
      if (!createdBy && !(exists && !hasBegun && paths[0] === inBase(name, context))) return [];
      const why = createdBy ? `${baseName(createdBy.task)} has made it by then` : 'it already exists';
      return {
        severity: 'warning',
        span: { start, end },
        message: `Files says to create ${paths[0]}, but ${why}. Say Modify.`,
      };
    });
  },
});
