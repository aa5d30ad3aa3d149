import { filesOf } from '../../core/edits/simulate';
import { listedAs } from '../../core/proof/listed-files';
import { normalise } from '../../core/text/lines';
import { unique } from '../../core/text/words';
import { textOf } from '../../core/workspace';
import type { FilePreview } from '../edit/file-preview';
import type { Judged } from './judge';

/** Each file of a task as it was last committed, and as it will be once what is left of the task is made. */
export async function reviewTask(judged: Judged): Promise<FilePreview[]> {
  const { project, records } = judged.task;
  const paths = unique([
    ...listedAs(judged),
    ...judged.edits.flatMap(filesOf),
    ...records.flatMap((record) => (record && !record.commit ? record.changes.map(({ path }) => path) : [])),
    ...judged.copies.map(({ to }) => to),
  ]).sort();
  const files: FilePreview[] = [];
  for (const path of paths) {
    const now = project.workspace.read(path);
    const committed = await project.git?.run('show', `HEAD:./${path}`).then(normalise, () => '');
    files.push({
      path,
      before: committed ?? textOf(now) ?? '',
      after: textOf(judged.results.get(path)?.after ?? now) ?? '',
    });
  }
  return files.filter(({ before, after }) => before !== after);
}
