import { locate } from '../../core/edits/locate';
import type { JudgedEdit } from '../../core/edits/simulate';
import { normalise } from '../../core/text/lines';
import { commitThatChanged } from '../../host/history';
import { renamedTo } from '../../host/renames';
import type { Project } from '../project/project';

/** What git knows of why an edit went stale. */
export interface Blame {
  sentence: string;
  renamedTo?: string;
}

export async function blame(
  { git, history, workspace }: Project,
  { edit, path, state, cause, reason }: JudgedEdit,
): Promise<Blame | undefined> {
  if (!git || !history || !path || cause) return undefined;
  if (state === 'no-file' && edit.kind !== 'rename' && workspace.read(path).kind === 'absent') {
    const renamed = await renamedTo(git, history, path, (file) => workspace.read(file).kind === 'text');
    return renamed === undefined ? undefined : { sentence: `It was renamed to ${renamed}.`, renamedTo: renamed };
  }
  if (state !== 'missing' || reason || edit.before.length > 20_000) return undefined;
  const committed = await git.ask('show', '--no-textconv', `HEAD:./${path}`);
  const atHead = normalise(committed ?? '');
  if (locate(edit, atHead).state === 'ready') return { sentence: 'The lines were changed since the last commit.' };
  // The text is there, though not as the plan means it.
  if (atHead.includes(edit.before)) return undefined;
  const commit = await commitThatChanged(
    git,
    path,
    committed?.includes('\r\n') ? edit.before.replaceAll('\n', '\r\n') : edit.before,
  );
  return commit === undefined ? undefined : { sentence: `Commit ${commit} changed the lines.` };
}
