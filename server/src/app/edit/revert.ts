import { textIn } from '../../core/edits/draft';
import { createdText } from '../../core/edits/judge-file';
import { matchesOf } from '../../core/edits/locate';
import { recognise } from '../../core/edits/recognise';
import { isError, type JudgedEdit } from '../../core/edits/simulate';
import type { Pair } from '../../core/edits/widen';
import { Failure } from '../../core/failure';
import type { Searchable } from '../../core/text/searchable';
import type { Splice } from '../../core/text/span';
import type { FileChange } from '../../host/file-writer';
import type { Progress } from '../../host/progress-record';
import { chooseEdits } from './apply';
import { FileChanges } from './file-changes';
import { judgeAlone, judgePlan, onlySeemApplied } from '../project/judge';
import type { PlanRef } from '../project/select-plans';
import { editKey } from '../project/step-records';

/** Takes applied edits back, last first, under the same exactly-once rule. It is all of them or none. */
export function revert(ref: PlanRef, ids: string[], dryRun = false): Promise<{ ids: string[]; changes: FileChange[] }> {
  const { project, path } = ref;
  if (ids.length > 0) chooseEdits(judgeAlone(ref), ids);
  const work = async (): Promise<{ ids: string[]; changes: FileChange[] }> => {
    const judged = judgeAlone(ref);
    const chosen = chooseEdits(judged, ids);
    const lost = chosen.find(
      (one) => isError(one) && (ids.length > 0 || judged.task.wasApplied(one.edit, one.path ?? '')),
    );
    if (lost) throw refusal(lost, `its new text does not stand exactly once in ${lost.path ?? 'a file'}`);
    const seeming = onlySeemApplied(judged, await judgePlan(ref));
    const applied = chosen.filter((one) => one.state === 'applied' && !seeming.has(one)).reverse();
    const files = new FileChanges(project.workspace);
    const keys = applied.map((one) => editKey(one.edit, one.path!));
    applied.forEach((one, at) => undo(one, files, judged.task.progress.edits[keys[at]!]));
    if (!dryRun && applied.length > 0) {
      await project.writer.write(files.all);
      const reverted = new Set(keys);
      project.store.update(path, ({ edits }) => ({
        edits: Object.fromEntries(Object.entries(edits).filter(([key]) => !reverted.has(key))),
      }));
    }
    return { ids: applied.map(({ edit }) => edit.id), changes: files.all };
  };
  return dryRun ? work() : project.exclusively(work);
}

const refusal = ({ edit }: JudgedEdit, reason: string): Failure =>
  new Failure('conflict', `${edit.id} cannot be reverted: ${reason}. Nothing was written.`);

function undo(judged: JudgedEdit, files: FileChanges, record: Progress['edits'][string] = {}): void {
  const { undo: remembered, lineEnds } = record;
  const { edit, path } = judged;
  const text = textIn(files.read(path!)) ?? '';
  const refuse = (reason: string): Failure => refusal(judged, reason);
  if (edit.kind === 'create') {
    if (text.slice() !== createdText(edit)) throw refuse(`${path} has changed since it was created`);
    return files.replaceWhole(path!, undefined);
  }
  const change = remembered ? byContext(text, remembered) : recognise(edit, text, true)?.undo;
  if (change) return files.splice(path!, { ...change, lineEnds });
  if (edit.after === '' && !remembered)
    throw refuse('planstep did not make this deletion, so nothing says where the lines stood');
  throw refuse(`its new text does not occur exactly once in ${path}. If a later edit builds on it, revert that too`);
}

function byContext(text: Searchable, { before, after }: Pair): Splice | undefined {
  const [start, second] = text.length === before.length && text.slice() === before ? [0] : matchesOf(text, before, 2);
  return start === undefined || second !== undefined ? undefined : { start, end: start + before.length, text: after };
}
