import { judgeAlone } from '../project/judge';
import type { PlanRef } from '../project/select-plans';
import { stepAt } from './run';
import { forgetSteps } from './save-steps';

/** Forgets a task's progress, or one step's. Applied edits are still known, so that they can be reverted. */
export function reset(ref: PlanRef, number?: number): Promise<void> {
  const { project, path } = ref;
  if (number !== undefined) stepAt(judgeAlone(ref), number);
  return project.exclusively(() => {
    const judged = judgeAlone(ref);
    if (number !== undefined) forgetSteps(judged, [stepAt(judged, number)]);
    else {
      const { edits } = judged.task.progress;
      const stillApplied = judged.edits.some(({ state }) => state === 'applied') && Object.keys(edits).length > 0;
      project.store.forget(path);
      if (stillApplied) project.store.update(path, () => ({ edits }));
    }
    return Promise.resolve();
  });
}
