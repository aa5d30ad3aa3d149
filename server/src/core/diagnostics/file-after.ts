import type { JudgedTask } from '../edits/chain';
import type { Content, Workspace } from '../workspace';

/** A file as this task will leave it. */
export function fileAfter(judged: JudgedTask, path: string, workspace: Workspace): Content {
  const upToHere = judged.chain.slice(0, judged.chain.indexOf(judged) + 1);
  return (
    upToHere.findLast(({ task, results }) => !task.finished && results.has(path))?.results.get(path)?.after ??
    workspace.read(path)
  );
}
