import {
  appendFileSync,
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  realpathSync,
  rmSync,
  statSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { Failure } from '../core/failure';
import { confined } from '../core/shell/confine';
import { Git } from './git';
import { isRunning, processTag } from './lock';
import { gitDirectoryOf, relativeTo, workTreeOf } from './root';

const PREFIX = 'planstep-rehearsal-';

/** The user's hooks are for the plan's own commits. */
const NO_HOOKS = ['-c', 'core.hooksPath=/dev/null'];

/** The settings of a repository that bear on its files and commits. None leads back to it, or to a remote. */
const COPIED_SETTINGS =
  '^(user|alias|filter|diff|hooks)\\.|^core\\.(autocrlf|eol|safecrlf|whitespace|excludesfile|attributesfile)$';

const remove = (folder: string): void => rmSync(folder, { recursive: true, force: true, maxRetries: 5 });

/** A throwaway clone with the source's branches, tags, submodules and hooks, and no remote. */
export class Clone {
  private constructor(
    /** The counterpart of the source's folder, which may lie below the top of its work tree. */
    readonly root: string,
    /** At the top of the clone. */
    readonly git: Git,
    private readonly usersWorkTrees: string[],
  ) {}

  /** The clone starts detached at `commit`, and is gone once the work ends. */
  static async during<Result>(source: Git, commit: string, work: (clone: Clone) => Promise<Result>): Promise<Result> {
    removeAbandoned();
    const folder = realpathSync(mkdtempSync(path.join(tmpdir(), `${PREFIX}${processTag()}-`)));
    try {
      const workTree = workTreeOf(source.folder)!;
      const top = path.join(folder, path.basename(workTree));
      const git = await copyRepository(new Git(workTree), top, commit);
      const others = (await source.run('worktree', 'list', '--porcelain')).match(/(?<=^worktree ).*/gm) ?? [];
      const root = path.join(top, path.relative(workTree, source.folder));
      return await work(new Clone(root, git, [...new Set([workTree, ...others])]));
    } finally {
      remove(folder);
    }
  }

  /** The script, changed so that it works here wherever it would have worked in the user's files. */
  confine(script: string): string {
    return confined(script, this.usersWorkTrees, this.git.folder.replaceAll(path.sep, '/'), process.env);
  }

  async switchTo(branch: string): Promise<void> {
    if (branch.startsWith('-')) throw new Failure('precondition', `${branch} is not a branch name.`);
    await this.git.run(...NO_HOOKS, 'checkout', '--quiet', '-B', branch);
  }

  /** `outputs` are files that checks write anew each time. Once committed, they would count as changes to the work. */
  async commitLeftovers(what: string, outputs: string[] = []): Promise<void> {
    const names = outputs.map((name) => relativeTo(this.git.folder, path.join(this.root, name))!);
    const exclude = await gitPath(this.git, 'info/exclude');
    mkdirSync(path.dirname(exclude), { recursive: true });
    appendFileSync(exclude, names.map((name) => `\n/${name.replace(/[\\*?[ ]/g, '\\$&')}\n`).join(''));
    await this.git.run(...NO_HOOKS, 'add', '--all');
    if (await this.git.ask('diff', '--cached', '--name-only'))
      await this.git.run(...NO_HOOKS, 'commit', '--quiet', '-m', `Rehearsal: ${what}`);
  }

  async head(): Promise<string> {
    return (await this.git.head())!;
  }

  /** Ignored files stay, so that builds are not started from nothing. */
  async resetTo(commit: string): Promise<void> {
    await this.git.run(...NO_HOOKS, 'reset', '--quiet', '--hard', commit);
    await this.git.run('clean', '--quiet', '-fd');
  }
}

async function copyRepository(source: Git, top: string, commit: string): Promise<Git> {
  const clone = ['clone', '--quiet', '--no-checkout', '--origin=origin', '--', source.folder, top];
  await new Git(path.dirname(top)).run(...NO_HOOKS, ...clone);
  const git = new Git(top);
  await git.run(...NO_HOOKS, 'remote', 'remove', 'origin');
  await copySettings(source, git);
  const refs = ['heads', 'remotes', 'tags'].map((kind) => `+refs/${kind}/*:refs/${kind}/*`);
  const fetch = ['fetch', '--quiet', '--update-head-ok', '--update-shallow', '--no-recurse-submodules'];
  await git.run(...NO_HOOKS, ...fetch, '--', source.folder, ...refs);
  await git.run(...NO_HOOKS, 'checkout', '--quiet', '--force', '--no-recurse-submodules', '--detach', commit);
  await copyHooks(source, git);
  await copySubmodules(source, git);
  return git;
}

async function copySettings(source: Git, clone: Git): Promise<void> {
  const own = (await source.ask('config', '--local', '--includes', '-z', '--get-regexp', COPIED_SETTINGS)) ?? '';
  const settings = [
    ...[...own.matchAll(/([^\n\0]+)\n([^\0]*)\0/g)].map(([, name, value]) => [name!, value!]),
    ['user.name', (await source.ask('config', 'user.name')) ?? 'planstep rehearsal'],
    ['user.email', (await source.ask('config', 'user.email')) ?? 'rehearsal@planstep.invalid'],
    ['commit.gpgsign', 'false'],
  ];
  for (const setting of settings) await clone.run('config', '--', ...setting);
  for (const name of ['info/exclude', 'info/attributes']) {
    const file = await gitPath(source, name);
    if (existsSync(file)) cpSync(file, path.join(clone.folder, '.git', name), { dereference: true });
  }
}

/** Hooks that lie among the files keep their place, as they find each other by it. Tools such as husky ignore theirs. */
async function copyHooks(source: Git, clone: Git): Promise<void> {
  const hooks = await gitPath(source, 'hooks');
  const inTree = relativeTo(source.folder, hooks);
  const place = inTree === undefined || inTree.startsWith('.git/') ? '.git/hooks' : inTree;
  const to = path.join(clone.folder, place);
  // A link is copied as its content, so that no hook runs from the user's folder. One that leads nowhere is left out.
  if (place !== '' && statSync(hooks, { throwIfNoEntry: false })?.isDirectory())
    cpSync(hooks, to, {
      recursive: true,
      dereference: true,
      force: place === '.git/hooks',
      filter: (file) => existsSync(file),
    });
  await clone.run('config', 'core.hooksPath', to);
}

/** Each comes from the user's own checkout of it, so that nothing is fetched. */
async function copySubmodules(source: Git, clone: Git): Promise<void> {
  if (!existsSync(path.join(clone.folder, '.gitmodules'))) return;
  const listing = await clone.run('ls-files', '-z', '--stage');
  for (const [, commit, name] of listing.matchAll(/(?<=^|\0)160000 (\w+) 0\t([^\0]*)/g)) {
    const checkout = path.join(source.folder, name!);
    if (!gitDirectoryOf(checkout)) continue;
    await copyRepository(new Git(checkout), path.join(clone.folder, name!), commit!);
    await clone.ask('--literal-pathspecs', 'submodule', 'init', '--', name!);
  }
}

const gitPath = async (git: Git, name: string): Promise<string> =>
  path.resolve(git.folder, (await git.run('rev-parse', '--git-path', name)).replace(/\n$/, ''));

/** The clones of rehearsals that were killed. */
function removeAbandoned(): void {
  for (const name of readdirSync(tmpdir())) {
    try {
      if (name.startsWith(PREFIX) && !isRunning(name.slice(PREFIX.length))) remove(path.join(tmpdir(), name));
    } catch {
      // It is another user's.
    }
  }
}
