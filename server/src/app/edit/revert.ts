import { traceOfRecord } from '../../core/edits/applied/by-record';
import { traceInPlace } from '../../core/edits/applied/in-place';
import { createdText } from '../../core/edits/perform';
import { undoOfParts } from '../../core/edits/place/perform-block';
import { isError, type JudgedEdit } from '../../core/edits/simulate';
import { Failure } from '../../core/failure';
import { textOf } from '../../core/workspace';
import type { FileChange } from '../../host/file-writer';
import { judgeAlone, judgePlan, onlySeemApplied, type Judged } from '../project/judge';
import type { PlanRef } from '../project/select-plans';
import { editKey } from '../project/step-records';
import { chooseEdits } from './apply';
import { FileChanges } from './file-changes';

/** Takes applied edits back, last first. It is all of them or none. */
export function revert(ref: PlanRef, ids: string[], dryRun = false): Promise<{ ids: string[]; changes: FileChange[] }> {
  const { project, path } = ref;
  if (ids.length > 0) chooseEdits(judgeAlone(ref), ids);
  const work = async (): Promise<{ ids: string[]; changes: FileChange[] }> => {
    const judged = judgeAlone(ref);
    const chosen = chooseEdits(judged, ids);
    const lost = chosen.find(
      (one) => isError(one) && (ids.length > 0 || judged.task.recordOf(one.edit, one.path ?? '')),
    );
    if (lost) throw refusal(lost, `its new text does not stand as it was written in ${lost.path ?? 'a file'}`);
    const seeming = onlySeemApplied(judged, await judgePlan(ref));
    const applied = latestFirst(
      chosen.filter(
        (one) => one.state === 'applied' && !seeming.has(one) && (ids.length > 0 || one.evidence !== 'landed'),
      ),
      judged,
    );
    const files = new FileChanges(project);
    for (const one of applied) undo(one, files);
    if (!dryRun && applied.length > 0) {
      await project.writer.write(files.all);
      project.disk.forgetListing();
      const reverted = new Set(applied.map((one) => editKey(one.edit, one.path!)));
      project.store.update(path, ({ edits }) => ({
        edits: Object.fromEntries(Object.entries(edits).filter(([key]) => !reverted.has(key))),
      }));
    }
    return { ids: applied.map(({ edit }) => edit.id), changes: files.all };
  };
  return dryRun ? work() : project.exclusively(work);
}

/** Records are kept in the order of applying, which need not be the plan's. Edits with no record keep their turn. */
function latestFirst(edits: JudgedEdit[], { task }: Judged): JudgedEdit[] {
  const turns = new Map(Object.values(task.progress.edits).map((record, turn) => [record, turn]));
  const turnOf = ({ record }: JudgedEdit): number | undefined => record && turns.get(record);
  const recorded = edits.filter((one) => turnOf(one) !== undefined).sort((a, b) => turnOf(a)! - turnOf(b)!);
  return edits.map((one) => (turnOf(one) === undefined ? one : recorded.shift()!)).reverse();
}

const refusal = ({ edit }: JudgedEdit, reason: string): Failure =>
  new Failure('conflict', `${edit.id} cannot be reverted: ${reason}. Nothing was written.`);

function undo(judged: JudgedEdit, files: FileChanges): void {
  const { edit, record, from } = judged;
  const path = judged.path!;
  const content = files.read(path);
  const refuse = (reason: string): Failure => refusal(judged, reason);
  if (edit.kind === 'delete-file') {
    if (!record?.deleted) throw refuse(`planstep did not delete ${path}; git can restore it`);
    if (content.kind !== 'absent') throw refuse(`there is a new ${path}`);
    return files.restore(path, record.deleted);
  }
  if (content.kind !== 'text') throw refuse(`${path} is gone. If a later edit moved it, revert that too`);
  if (edit.kind === 'chmod') return files.setExecutable(path, !edit.executable);
  if (edit.kind === 'rename') {
    if (files.read(from!).kind !== 'absent') throw refuse(`there is a new ${from}`);
    return files.restore(from!, files.remove(path));
  }
  if (edit.kind === 'create' || record?.parts?.length === 0) {
    if (textOf(content) !== createdText(edit)) throw refuse(`${path} has changed since it was created`);
    return void files.remove(path);
  }
  if (judged.evidence === 'landed') throw refuse('planstep did not place it, so nothing says what stood there');
  const undos = record?.parts
    ? undoOfParts(record.parts, content)
    : [(record ? traceOfRecord(edit, record, content) : traceInPlace(edit, content))?.undo];
  if (!undos?.every((one) => one !== undefined))
    throw refuse(
      `its new text does not stand once in ${path} as it was written. If a later edit builds on it, revert that too`,
    );
  for (const one of undos) files.splice(path, one);
}
