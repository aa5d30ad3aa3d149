import type { JudgedEdit } from '../../core/edits/simulate';
import { commitThatChanged, renamedTo } from '../../host/history';
import type { Project } from '../project/project';

/** What git knows of why an edit went stale. */
export interface Blame {
  sentence: string;
  renamedTo?: string;
}

export async function blame(
  { git, workspace }: Project,
  { edit, path, state, cause }: JudgedEdit,
): Promise<Blame | undefined> {
  if (!git || !path || cause) return undefined;
  if (state === 'no-file' && workspace.read(path).kind === 'absent') {
    const renamed = await renamedTo(git, path, (file) => workspace.read(file).kind === 'text');
    return renamed === undefined ? undefined : { sentence: `It was renamed to ${renamed}.`, renamedTo: renamed };
  }
  if (state !== 'missing' || edit.before.length > 20_000) return undefined;
  const committed = await git.ask('show', '--no-textconv', `HEAD:./${path}`);
  if (committed?.replaceAll('\r\n', '\n').includes(edit.before))
    return { sentence: 'The lines were changed since the last commit.' };
  const commit = await commitThatChanged(
    git,
    path,
    committed?.includes('\r\n') ? edit.before.replaceAll('\n', '\r\n') : edit.before,
  );
  return commit === undefined ? undefined : { sentence: `Commit ${commit} changed the lines.` };
}
