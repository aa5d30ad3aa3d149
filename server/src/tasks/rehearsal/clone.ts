import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { Failure } from '../../core/failure';
import { SETTINGS_FILE } from '../../core/settings';
import { folderOf, isAbsolute, isWithin } from '../../core/text/paths';
import { listed } from '../../core/text/words';
import { textOf } from '../../core/workspace';
import { Git } from '../../host/git';
import { isRunning, processTag } from '../../host/lock';
import { workTreeOf } from '../../host/root';
import { hashFile } from '../../host/snapshot';
import type { Judged } from '../judge';
import { Project } from '../project';

const PREFIX = 'planstep-rehearsal-';

const remove = (folder: string): void => rmSync(folder, { recursive: true, force: true, maxRetries: 5 });

/** A throwaway clone with no remote, on the task's branch, holding the plans as they are now. */
export class Clone {
  private constructor(
    readonly project: Project,
    private readonly git: Git,
  ) {}

  static async during<Result>(tasks: Judged[], work: (clone: Clone) => Promise<Result>): Promise<Result> {
    const source = tasks[0]!.task.project;
    const head = await source.git?.head();
    if (!source.git || !head)
      throw new Failure(
        'precondition',
        `A rehearsal clones the repository, and ${source.root} is not one with a commit.`,
      );
    const outside = tasks.find(({ task }) => isAbsolute(task.path));
    if (outside)
      throw new Failure(
        'precondition',
        `${outside.task.path} is outside the repository. Move it inside to rehearse it.`,
      );
    removeAbandoned();
    const folder = realpathSync(mkdtempSync(path.join(tmpdir(), `${PREFIX}${processTag()}-`)));
    try {
      const workTree = workTreeOf(source.root)!;
      const top = path.join(folder, path.basename(workTree));
      const { branch } = tasks[0]!.task.plan.header;
      const start =
        (branch && (await source.git.ask('rev-parse', '--verify', '--quiet', `refs/heads/${branch}^{commit}`))) ?? head;
      await new Git(folder).run('clone', '--quiet', '--no-checkout', '--origin=origin', '--', workTree, top);
      const git = new Git(top);
      await git.run('checkout', '--quiet', '--detach', start || head);
      await git.run('remote', 'remove', 'origin');
      await git.run('config', 'user.name', (await source.git.ask('config', 'user.name')) ?? 'planstep rehearsal');
      await git.run(
        'config',
        'user.email',
        (await source.git.ask('config', 'user.email')) ?? 'rehearsal@planstep.invalid',
      );
      await git.run('config', 'commit.gpgsign', 'false');
      await copyExcludes(source.git, top);

      const root = path.join(top, path.relative(workTree, source.root));
      copyPlans(tasks, root);
      const settings = source.settings;
      const clone = new Clone(new Project(root, { warn: () => undefined, fallback: () => settings }), git);
      await clone.switchTo(branch ?? ((await source.git.branch()) || 'rehearsal'));
      await clone.commitLeftovers('The plan as it is now');
      await warnOfChangesLeftBehind(source, clone.project, head);
      return await work(clone);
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
    this.project.disk.forgetListing();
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

/** An author who forgot to commit would otherwise wonder why the rehearsal differs from the tree. */
async function warnOfChangesLeftBehind(source: Project, clone: Project, head: string): Promise<void> {
  const differs = (name: string): boolean => hashFile(source.absolute(name)) !== hashFile(clone.absolute(name));
  const behind = (await source.git!.changedSince(head)).filter((name) => !source.isPlan(name) && differs(name));
  if (behind.length > 0) source.warn(`The rehearsal leaves out what is not committed: ${listed(behind)}.`);
}

async function copyExcludes(source: Git, top: string): Promise<void> {
  const excludes = path.resolve(source.folder, (await source.ask('rev-parse', '--git-path', 'info/exclude')) ?? '');
  if (excludes.endsWith('exclude') && existsSync(excludes)) cpSync(excludes, path.join(top, '.git', 'info', 'exclude'));
}

/** The plans, their given files and the settings, whether or not they are committed. */
function copyPlans(tasks: Judged[], root: string): void {
  const source = tasks[0]!.task.project;
  const target = new Project(root, { warn: () => undefined }).disk;
  const isGiven = (judged: Judged, file: string): boolean =>
    [...judged.paths.givenFolders, folderOf(judged.task.path)].some(
      (folder) => folder !== '' && isWithin(folder, file),
    );
  const given = tasks.flatMap((judged) => [
    ...judged.paths.givenFolders.flatMap((folder) =>
      folder === '' || 'refusal' in source.disk.locate(folder) ? [] : source.disk.walk(folder),
    ),
    ...judged.copies.map(({ from }) => from).filter((from) => isGiven(judged, from)),
  ]);
  for (const name of new Set([...given, SETTINGS_FILE])) {
    const [from, to] = [source.disk.locate(name), target.locate(name)];
    if (!('real' in from && 'real' in to)) continue;
    if (existsSync(from.real)) cpSync(from.real, to.real, { recursive: true });
    else rmSync(to.real, { force: true });
  }
  for (const { task } of tasks) {
    const to = target.locate(task.path);
    if (!('real' in to) || textOf(target.read(task.path)) === task.plan.text) continue;
    mkdirSync(path.dirname(to.real), { recursive: true });
    writeFileSync(to.real, task.plan.text);
  }
}
