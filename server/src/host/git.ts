import { spawn, spawnSync } from 'node:child_process';
import { Failure, messageOf } from '../core/failure';
import { errorCode } from './root';
import { commandEnvironment } from './shell';

export interface GitOptions {
  input?: string | Buffer;
}

export interface GitResult {
  exit: number;
  stdout: Buffer;
  stderr: string;
}

export const splitAtNul = (text: string): string[] => text.split('\0').slice(0, -1);
export const joinWithNul = (items: string[]): string => items.map((item) => `${item}\0`).join('');

export function gitFailure(args: string[], reason: string): Failure {
  const command = args.find((arg, at) => !arg.startsWith('-') && args[at - 1] !== '-c');
  return new Failure('precondition', `git ${command} failed: ${reason.trim()}`);
}

/** Git in one folder, with the environment that commands get. Paths come and go relative to it, separated by NUL. */
export class Git {
  constructor(
    readonly folder: string,
    private readonly env: NodeJS.ProcessEnv = {},
  ) {}

  /** The same git, with more variables in its environment. */
  with(env: NodeJS.ProcessEnv): Git {
    return new Git(this.folder, { ...this.env, ...env });
  }

  /** Rejects only when git cannot be started. */
  call(args: string[], { input }: GitOptions = {}): Promise<GitResult> {
    return new Promise<GitResult>((done, fail) => {
      const child = spawn('git', args, this.spawnOptions());
      const stdout: Buffer[] = [];
      let stderr = '';
      child.on('error', fail);
      child.on('close', (exit) => done({ exit: exit ?? 128, stdout: Buffer.concat(stdout), stderr }));
      child.stdout.on('data', (part: Buffer) => stdout.push(part));
      child.stderr.setEncoding('utf8').on('data', (part: string) => (stderr += part));
      // Git may end without reading its input. Its exit status then says why.
      child.stdin.on('error', () => {}).end(input);
    }).catch((error: unknown) => {
      throw gitFailure(args, errorCode(error) === 'ENOENT' ? 'git is not installed, or not on PATH' : messageOf(error));
    });
  }

  /** What git prints. It throws unless git succeeds. */
  async bytes(args: string[], options?: GitOptions): Promise<Buffer> {
    const { exit, stdout, stderr } = await this.call(args, options);
    if (exit !== 0) throw gitFailure(args, stderr || stdout.toString() || `exit status ${exit}`);
    return stdout;
  }

  async run(...args: string[]): Promise<string> {
    return (await this.bytes(args)).toString();
  }

  /** For questions where "no" and "cannot say" lead to the same thing. */
  ask(...args: string[]): Promise<string | undefined> {
    return this.run(...args).then(
      (answer) => answer.replace(/\n$/, '') || undefined,
      () => undefined,
    );
  }

  /** For the engine, which reads synchronously. Undefined when git fails. */
  askSync(...args: string[]): string | undefined {
    return this.bytesSync(...args)?.toString();
  }

  bytesSync(...args: string[]): Buffer | undefined {
    const { exit, stdout } = this.callSync(args);
    return exit === 0 ? stdout : undefined;
  }

  callSync(args: string[], { input }: GitOptions = {}): GitResult {
    const { status, stdout, stderr, error } = spawnSync('git', args, {
      ...this.spawnOptions(),
      input,
      maxBuffer: Infinity,
    });
    return { exit: status ?? 128, stdout, stderr: error?.message ?? stderr.toString() };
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

  /** What a first commit is compared with. */
  async emptyTree(): Promise<string> {
    return (await this.run('hash-object', '-t', 'tree', '--stdin')).trim();
  }

  /** Empty when HEAD is detached. */
  async branch(): Promise<string> {
    return (await this.run('branch', '--show-current')).trim();
  }

  /** Files added, modified or deleted since a commit, untracked ones included and ignored ones not. */
  async changedSince(commit: string | undefined): Promise<string[]> {
    const untracked = this.paths('ls-files', '-z', '--others', '--exclude-standard', ...(commit ? [] : ['--cached']));
    const tracked = commit ? this.paths('diff', '--name-only', '-z', '--no-renames', '--relative', commit, '--') : [];
    return [...new Set((await Promise.all([tracked, untracked])).flat())].sort();
  }

  private spawnOptions(): { cwd: string; env: NodeJS.ProcessEnv; windowsHide: true } {
    // A question must not take the index's lock from under the user's own git.
    const own = { GIT_OPTIONAL_LOCKS: '0', ...this.env };
    return { cwd: this.folder, env: { ...commandEnvironment(), ...own }, windowsHide: true };
  }
}
