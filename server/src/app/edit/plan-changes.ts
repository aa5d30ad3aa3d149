import { Failure } from '../../core/failure';
import { lastFirst, type Splice } from '../../core/text/span';
import { FileChanges } from './file-changes';
import type { PlanRef } from '../project/select-plans';

/** Changes to a plan's own text. */
export function planChanges({ project, path }: PlanRef, splices: Splice[]): FileChanges {
  if (project.disk.read(path).kind !== 'text')
    throw new Failure('conflict', `${path} is outside the root, where planstep writes nothing.`);
  const files = new FileChanges(project);
  for (const change of lastFirst(splices)) files.splice(path, change);
  return files;
}
