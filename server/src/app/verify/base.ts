import { Failure } from '../../core/failure';
import { hasTick } from '../../core/plan/facts';
import { isMarkdown } from '../../core/plan/markdown-file';
import type { Plan } from '../../core/plan/plan';
import { baseName, folderOf, isWithin } from '../../core/text/paths';
import type { Git } from '../../host/git';
import type { Origin } from '../../host/origins';

const commitOf = (git: Git, name: string): Promise<string | undefined> =>
  git.ask('rev-parse', '--verify', '--quiet', '--end-of-options', `${name}^{commit}`);

export async function namedBase(git: Git, name: string): Promise<string> {
  const commit = await commitOf(git, name);
  if (commit) return commit;
  throw new Failure(
    'not_found',
    `--since: this repository has no commit or branch "${name}". Fetch it, or name another.`,
  );
}

/** Where this branch left the default one. Nothing on the default branch itself, unless it is ahead of its remote. */
export async function branchBase(git: Git, head: string): Promise<string | undefined> {
  const [remoteHead, branch] = await Promise.all([
    git.ask('symbolic-ref', '--quiet', '--short', 'refs/remotes/origin/HEAD'),
    git.branch(),
  ]);
  // A clone of a checkout takes whatever branch that was on for the remote's default.
  const declared = remoteHead?.replace(/^origin\//, '');
  const names = [...(declared && declared !== branch ? [declared] : []), 'main', 'master', 'trunk'];
  for (const name of names) {
    const tips = [`refs/remotes/origin/${name}`, ...(name === branch ? [] : [`refs/heads/${name}`])];
    const known = (await Promise.all(tips.map((tip) => commitOf(git, tip)))).filter((tip) => tip !== undefined);
    if (known.length === 0 && name !== branch) continue;
    const base = known.length > 0 ? await git.ask('merge-base', head, ...known) : undefined;
    return base === head && (name === branch || branch === '') ? undefined : base;
  }
  return undefined;
}

/** The commit that added a plan, or the one before if that commit brought work as well. */
export async function planBase(git: Git, path: string, plan: Plan, { commit, parent }: Origin): Promise<string> {
  if (!parent) return commit;
  const changed = await git.paths('diff', '--name-only', '-z', '--no-renames', '--relative', parent, commit, '--');
  const isPaper = (file: string): boolean => file === path || (folderOf(path) !== '' && isWithin(folderOf(path), file));
  const isBegun = hasTick(plan);
  const isWork = (file: string): boolean => plan.text.includes(baseName(file)) || (isBegun && !isMarkdown(file));
  return changed.some((file) => !isPaper(file) && isWork(file)) ? parent : commit;
}

/** Where a shallow clone ends, every file seems new, and none seems to have changed. */
export async function assertWholeHistory(git: Git, path: string): Promise<void> {
  if ((await git.ask('rev-parse', '--is-shallow-repository')) !== 'true') return;
  const message = `This clone is too shallow to show what changed since ${path} was written. Fetch the whole history, or give --since.`;
  throw new Failure('precondition', message, ['git fetch --unshallow']);
}
