import { spawn } from 'node:child_process';
import type { SimpleGit } from 'simple-git';
import { Failure, messageOf } from '../core/failure';

/** Git in one folder. Paths come and go relative to it, separated by NUL. */
export class Git {
  private client?: Promise<SimpleGit>;

  constructor(readonly folder: string) {}

  async run(...args: string[]): Promise<string> {
    // Loaded on first use, since most checks never need it.
    this.client ??= import('simple-git').then(({ simpleGit }) =>
      simpleGit({
        baseDir: this.folder,
        allowConfig: ['commit.gpgsign'],
        completion: { onClose: true, onExit: false },
      }),
    );
    try {
      return await (await this.client).raw(args);
    } catch (error) {
      const reason = /ENOENT/.test(messageOf(error)) ? 'git is not installed, or not on PATH' : messageOf(error);
      throw new Failure('precondition', `git ${args.find((arg) => !arg.startsWith('-'))} failed: ${reason}`);
    }
  }

  /**
   * For questions where "no" and "cannot say" lead to the same thing. Each check of a task asks one, so git is started
   * directly: simple-git takes longer to load and to notice an empty answer than git takes to give it.
   */
  ask(...args: string[]): Promise<string | undefined> {
    return new Promise<string>((done, fail) => {
      const child = spawn('git', args, { cwd: this.folder, stdio: ['ignore', 'pipe', 'ignore'], windowsHide: true });
      let answer = '';
      child.on('error', fail).on('close', (exit) => done(exit === 0 ? answer : ''));
      child.stdout.setEncoding('utf8').on('data', (part: string) => (answer += part));
    }).then(
      (answer) => answer.replace(/\n$/, '') || undefined,
      () => undefined,
    );
  }

  async paths(...args: string[]): Promise<string[]> {
    return (await this.run(...args))
      .split('\0')
      .map((path) => path.replace(/^\n/, ''))
      .filter(Boolean);
  }

  head(): Promise<string | undefined> {
    return this.ask('rev-list', '-1', '--ignore-missing', 'HEAD', '--');
  }

  /** Empty when HEAD is detached. */
  async branch(): Promise<string> {
    return (await this.run('branch', '--show-current')).trim();
  }

  /** Files added, modified or deleted since a commit, untracked ones included and ignored ones not. */
  async changedSince(commit: string | undefined): Promise<string[]> {
    const untracked = this.paths('ls-files', '-z', '--others', '--exclude-standard', ...(commit ? [] : ['--cached']));
    const tracked = commit
      ? this.paths('--no-optional-locks', 'diff', '--name-only', '-z', '--no-renames', '--relative', commit, '--')
      : [];
    return [...new Set((await Promise.all([tracked, untracked])).flat())].sort();
  }
}
