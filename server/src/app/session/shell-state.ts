import { shellWord } from '../../core/command-line';
import { Failure } from '../../core/failure';
import { exportedNames } from '../../core/shell/folders';
import { secretsIn, type Variables } from '../../core/text/mask';
import { unique } from '../../core/text/words';
import type { Processes } from '../../host/processes';

const MARKER = 'planstep-shell-state:';

/**
 * Carries a task's `cd` and `export` over to its later commands, each of which has a shell of its own. What they
 * compute is worked out once in a run and never stored, as it may be a secret.
 */
export class ShellState {
  /** What has been exported so far, so that the secrets among it can be masked. */
  readonly exported: Variables[] = [];
  private readonly preambles = new Map<string, string>();

  constructor(
    private readonly processes: Processes,
    private readonly timeoutMs: number,
    private readonly signal?: AbortSignal,
  ) {}

  /** The lines that put a new shell where these commands, run from `folder`, would have left it. */
  async preambleFor(folder: string, setUp: string[]): Promise<string> {
    if (setUp.length === 0) return folder === '' ? '' : `cd ./${shellWord(folder)}\n`;
    const key = JSON.stringify([folder, setUp]);
    if (!this.preambles.has(key)) {
      const earlier = await this.preambleFor(folder, setUp.slice(0, -1));
      this.preambles.set(key, await this.stateAfter(earlier, setUp.at(-1)!, unique(setUp.flatMap(exportedNames))));
    }
    return this.preambles.get(key)!;
  }

  private async stateAfter(preamble: string, script: string, names: string[]): Promise<string> {
    // In base64, so that no value is taken for a secret in the output and masked.
    const report = `echo ${MARKER}; printf '%s\\0' "$PWD" ${names.map((name) => `"$${name}"`).join(' ')} | base64`;
    let output = '';
    const { exit, cut } = await this.processes.execute(`${preamble}${script}\n${report}`, {
      timeoutMs: this.timeoutMs,
      signal: this.signal,
      secrets: secretsIn(process.env, ...this.exported),
      onOutput: (text) => void (output += text),
    });
    if (cut === 'cancel') throw new Failure('interrupted', 'The run was cancelled.');
    if (exit !== 0)
      throw new Failure('differs', `\`${script}\`, which holds for this step, fails now: ${output.trim()}`);
    const [folder = '.', ...values] = Buffer.from(output.split(MARKER).at(-1)!, 'base64').toString().split('\0');
    this.exported.push(Object.fromEntries(names.map((name, at) => [name, values[at]])));
    const exports = names.map((name, at) => `export ${name}=${shellWord(values[at] ?? '')}\n`);
    return `cd ${shellWord(folder)}\n${exports.join('')}`;
  }
}
