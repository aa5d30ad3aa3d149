import { spawn, type ChildProcess } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { Failure, messageOf } from '../core/failure';
import { strictScript } from '../core/shell/strict';
import { MaskedStream } from '../core/text/mask';
import { groupsUnder, signalGroups } from './process-groups';
import { errorCode } from './root';
import { commandEnvironment, findShell } from './shell';

export interface Ending {
  exit: number;
  cut?: 'timeout' | 'cancel';
}

export interface Execution {
  timeoutMs: number;
  signal?: AbortSignal;
  secrets?: string[];
  /** Both streams, in order, with the secrets masked. While a returned promise is pending, the command is held back. */
  onOutput(text: string): void | Promise<void>;
}

const GRACE_MS = 400;
const LONGEST_TIMER = 2 ** 31 - 1;

/**
 * The subshell ends the group, and the session's other groups, once planstep is gone, however it went: descriptor 3
 * is a pipe that only planstep holds. `cat` gives the script a real pipe, where Node's socket would break
 * `> /dev/stderr`. The marker says that the script has ended even if something that it started still holds that pipe.
 */
const WRAPPER = `(trap '' TERM; true <&3 || exit; read -r _ <&3
  for signal in TERM KILL; do
    for process in /proc/[0-9]*/stat; do
      read -r facts <"$process" && set -- \${facts##*) } && [ "$4" = $$ ] && [ "$3" != $$ ] && kill -s $signal -- "-$3"
    done
    kill -s $signal 0; sleep 1
  done) >/dev/null 2>&1 &
exec 3<&-
{ "$0" -c 'eval "unset PLANSTEP_SCRIPT; $PLANSTEP_SCRIPT"' "\${0##*/}"; printf '%s%s;' "$1" "$?"; } 2>&1 | cat`;

/** Runs the commands of one run. What they leave in the background lives until `close`. */
export class Processes {
  private readonly children = new Set<ChildProcess>();

  constructor(
    private readonly folder: string,
    private readonly confine = (script: string): string => script,
  ) {}

  execute(script: string, execution: Execution): Promise<Ending> {
    if (execution.signal?.aborted) return Promise.resolve({ exit: 130, cut: 'cancel' });
    const marker = `\x1e${randomUUID()}:`;
    const shell = findShell();
    return new Promise((resolve, reject) => {
      const cannotStart = (error: unknown): void =>
        reject(new Failure('precondition', `The command could not be started: ${whyNotStarted(error)}`));
      const env = { ...commandEnvironment(), PLANSTEP_SCRIPT: this.confine(strictScript(script)) };
      const mask = new MaskedStream(execution.secrets ?? []);
      let child: ChildProcess;
      try {
        child = spawn(shell, ['-c', WRAPPER, shell, marker], {
          cwd: this.folder,
          env,
          detached: process.platform !== 'win32',
          windowsHide: true,
          stdio: ['ignore', 'pipe', 'ignore', 'pipe'],
        });
      } catch (error) {
        return cannotStart(error);
      }
      this.children.add(child);
      const stdout = child.stdout!;
      let ended = false;
      let held = '';
      const end = (ending: Ending): void => {
        if (ended) return;
        ended = true;
        const last = mask.end();
        if (last !== '') void execution.onOutput(last);
        clearTimeout(timer);
        execution.signal?.removeEventListener('abort', cancel);
        if (ending.cut && this.children.delete(child)) void endAll([child], GRACE_MS).then(() => resolve(ending));
        else resolve(ending);
      };
      const cancel = (): void => end({ exit: 130, cut: 'cancel' });
      const timer = setTimeout(end, Math.min(execution.timeoutMs, LONGEST_TIMER), { exit: 124, cut: 'timeout' });
      execution.signal?.addEventListener('abort', cancel);

      stdout.setEncoding('utf8').on('data', (chunk: string) => {
        if (ended) return;
        const { output, rest, exit } = splitAtMarker(held + chunk, marker);
        held = rest;
        const shown = mask.write(output);
        const busy = shown === '' ? undefined : execution.onOutput(shown);
        if (exit !== undefined) end({ exit });
        else if (busy) {
          stdout.pause();
          void busy.then(() => stdout.resume());
        }
      });
      // With no marker, the script has killed its own group.
      stdout.on('end', () => end({ exit: 137 }));
      child.on('error', (error) => {
        cannotStart(error);
        end({ exit: 127 });
      });
    });
  }

  async close(): Promise<void> {
    if (this.children.size > 0) await endAll([...this.children], 0);
    this.children.clear();
  }
}

const whyNotStarted = (error: unknown): string =>
  errorCode(error) === 'E2BIG' ? 'it is too long for the system. Put it in a file, and run that.' : messageOf(error);

function splitAtMarker(text: string, marker: string): { output: string; rest: string; exit?: number } {
  const whole = text.indexOf(marker);
  const start = whole >= 0 ? whole : text.lastIndexOf(marker[0]!);
  if (start < 0 || (whole < 0 && !marker.startsWith(text.slice(start)))) return { output: text, rest: '' };
  const status = /^(\d+);/.exec(text.slice(start + marker.length));
  return { output: text.slice(0, start), rest: text.slice(start), exit: status ? Number(status[1]) : undefined };
}

/** Asks first, so that git can remove its lock files; then insists. */
async function endAll(children: ChildProcess[], graceMs: number): Promise<void> {
  const leaders = children.flatMap(({ pid }) => pid ?? []);
  if (process.platform === 'win32') await Promise.all(leaders.map(endTree));
  else {
    const groups = groupsUnder(leaders);
    signalGroups(groups, 'SIGTERM');
    await new Promise((done) => setTimeout(done, graceMs));
    signalGroups([...groups, ...groupsUnder(leaders)], 'SIGKILL');
  }
  for (const { stdio } of children) for (const stream of stdio) stream?.destroy();
}

const endTree = (pid: number): Promise<unknown> =>
  new Promise((done) =>
    spawn('taskkill', ['/pid', String(pid), '/t', '/f'])
      .on('error', done)
      .on('exit', done),
  );
