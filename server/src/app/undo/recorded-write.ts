import { messageOf } from '../../core/failure';
import type { RunRecord } from '../../core/proof/records';
import { editsOf } from '../../core/proof/step-edits';
import { textOf } from '../../core/workspace';
import { RefusedWrite } from '../../host/file-writer';
import type { Judged } from '../project/judge';

/** Writes edits outside a run, and notes it as a run of the first step that makes one of them, so that undo covers it. */
export async function asRunOfItsStep(
  judged: Judged,
  ids: string[],
  files: string[],
  write: () => Promise<void>,
): Promise<void> {
  const { project, path, plan, progress } = judged.task;
  // An implementer's turn that is still open takes in whatever changes.
  if (files.length === 0 || progress.runs.some(({ after }) => !after)) return write();
  // The disk does not have what was typed before the edit, and an undo must leave that alone.
  const saved = files.filter((file) => textOf(project.workspace.read(file)) === textOf(project.disk.read(file)));
  const before = await project.checkpoints.takeOnly(saved).catch((error: unknown) => {
    throw new RefusedWrite(messageOf(error));
  });
  await write();
  const step =
    plan.steps.find((one) => editsOf(judged, one).some(({ edit }) => ids.includes(edit.id))) ?? plan.steps[0];
  const run: RunRecord = {
    step: step ? judged.task.keyOf(step) : '',
    number: step?.number ?? 1,
    before,
    after: await project.checkpoints.takeOnly(saved),
  };
  project.store.update(path, ({ runs }) => ({ runs: [...runs, run] }));
}
