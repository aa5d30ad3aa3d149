import { cpSync, existsSync, mkdtempSync, readdirSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { Failure } from '../core/failure';
import { Git } from './git';
import { isRunning, processTag } from './lock';
import { workTreeOf } from './root';

const PREFIX = 'planstep-rehearsal-';

const remove = (folder: string): void => rmSync(folder, { recursive: true, force: true, maxRetries: 5 });

/** A throwaway clone with no remote. */
export class Clone {
  private constructor(
    /** The counterpart of the source's folder, which may lie below the top of its work tree. */
    readonly root: string,
    private readonly git: Git,
  ) {}

  /** The clone starts detached at `commit`, and is gone once the work ends. */
  static async during<Result>(source: Git, commit: string, work: (clone: Clone) => Promise<Result>): Promise<Result> {
    removeAbandoned();
    const folder = realpathSync(mkdtempSync(path.join(tmpdir(), `${PREFIX}${processTag()}-`)));
    try {
      const workTree = workTreeOf(source.folder)!;
      const top = path.join(folder, path.basename(workTree));
      await new Git(folder).run('clone', '--quiet', '--no-checkout', '--origin=origin', '--', workTree, top);
      const git = new Git(top);
      await git.run('checkout', '--quiet', '--detach', commit);
      await git.run('remote', 'remove', 'origin');
      await git.run('config', 'user.name', (await source.ask('config', 'user.name')) ?? 'planstep rehearsal');
      await git.run('config', 'user.email', (await source.ask('config', 'user.email')) ?? 'rehearsal@planstep.invalid');
      await git.run('config', 'commit.gpgsign', 'false');
      await copyExcludes(source, top);
      return await work(new Clone(path.join(top, path.relative(workTree, source.folder)), git));
    } finally {
      remove(folder);
    }
  }

  async switchTo(branch: string): Promise<void> {
    if (branch.startsWith('-')) throw new Failure('precondition', `${branch} is not a branch name.`);
    await this.git.run('checkout', '--quiet', '-B', branch);
  }

  async commitLeftovers(what: string): Promise<void> {
    await this.git.run('add', '--all');
    if (await this.git.ask('status', '--porcelain'))
      await this.git.run('commit', '--quiet', '--no-verify', '-m', `Rehearsal: ${what}`);
  }

  async head(): Promise<string> {
    return (await this.git.head())!;
  }

  /** Ignored files stay, so that builds are not started from nothing. */
  async resetTo(commit: string): Promise<void> {
    await this.git.run('reset', '--quiet', '--hard', commit);
    await this.git.run('clean', '--quiet', '-fd');
  }
}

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

async function copyExcludes(source: Git, top: string): Promise<void> {
  const excludes = path.resolve(source.folder, (await source.ask('rev-parse', '--git-path', 'info/exclude')) ?? '');
  if (excludes.endsWith('exclude') && existsSync(excludes)) cpSync(excludes, path.join(top, '.git', 'info', 'exclude'));
}
