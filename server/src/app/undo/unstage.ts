import { joinWithNul } from '../../host/git';
import type { Restoration } from '../../host/restore';
import type { Project } from '../project/project';

const DIFF = ['diff', '--name-only', '-z', '--no-renames', '--relative'];

/** Those of the files that are staged just as they are now, as `git add`, `git mv` or `git rm` in a step leaves them. */
export async function stagedAsTheyAre({ git }: Project, files: Restoration[]): Promise<string[]> {
  if (!git || files.length === 0) return [];
  const [staged, changedSince] = await Promise.all([git.paths(...DIFF, '--cached'), git.paths(...DIFF)]);
  const exactly = new Set(staged);
  for (const name of changedSince) exactly.delete(name);
  return files.map((file) => file.path).filter((name) => exactly.has(name));
}

/** Otherwise the next commit would bring back what was undone. */
export async function unstage(project: Project, names: string[]): Promise<void> {
  if (names.length === 0) return;
  const reset = ['--literal-pathspecs', 'reset', '--quiet', '--pathspec-from-file=-', '--pathspec-file-nul'];
  const { exit, stderr } = await project.git!.call(reset, { input: joinWithNul(names) });
  if (exit !== 0) project.warn(`The files are back, but their changes are still staged: ${stderr.trim()}`);
}
