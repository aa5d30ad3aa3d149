import { baseName } from '../text/paths';
import type { Checker, Finding } from './finding';

export const createOrModify: Checker = ({ task, edits, files }) => {
  const { plan } = task;
  // Once the work has begun, the files that it creates are rightly there.
  const begun =
    edits.some(({ state }) => state === 'applied') || plan.steps.some((step) => step.box?.ticked || task.isDone(step));
  const flaggedAsTarget = new Set(edits.filter(({ state }) => state === 'no-file').map(({ path }) => path));
  const created = new Set<string>();
  return plan.files.flatMap((entry, at): Finding[] => {
    const { paths, exists, createdBy } = files[at]!;
    const path = paths[0]!;
    const span = { start: entry.start, end: entry.end };
    const isNewHere = created.has(path);
    if (entry.action !== 'modify') created.add(path);
    if (entry.doubtful) return [];
    if (entry.action === 'create' && (createdBy || (exists && !begun && path === entry.path))) {
      const why = createdBy ? `${baseName(createdBy.task)} has made it by then` : 'it already exists';
      return [
        {
          code: 'create-exists',
          severity: 'warning',
          span,
          message: `Files says to create ${path}, but ${why}. Say Modify.`,
        },
      ];
    }
    if (entry.action === 'modify' && exists === false && !isNewHere && !flaggedAsTarget.has(path)) {
      return [
        {
          code: 'modify-absent',
          severity: 'warning',
          span,
          message: `Files says to modify ${path}, but it will not exist by then. Say Create, or correct the path.`,
        },
      ];
    }
    return [];
  });
};
