import { PlanSelector } from '../app/project/select-plans';
import { liveWatcher } from '../app/session/live-output';
import { paintFor } from '../app/session/paint';
import { shorten, visible } from '../core/text/visible';
import { answer, failed, jsonOf } from './answer';
import type { Context, Outcome } from './command';
import { parseArguments } from './parse-arguments';

function interruption(): AbortSignal {
  const controller = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) process.once(signal, () => controller.abort());
  return controller.signal;
}

/** A reader that has gone, as `head` does, is no fault. */
const quiet = (stream: NodeJS.WriteStream): NodeJS.WriteStream =>
  stream.listenerCount('error') > 0 ? stream : stream.on('error', () => undefined);

const complain = (colour: 'red' | 'yellow' | 'plain', text: string): unknown =>
  quiet(process.stderr).write(`${paintFor(process.stderr)(colour, text)}\n`);

function showProgress(line: string): void {
  const { isTTY, columns } = process.stderr;
  if (isTTY && process.env.TERM !== 'dumb')
    quiet(process.stderr).write(`\r\x1b[K${paintFor(process.stderr)('dim', shorten(line, (columns || 80) - 1))}`);
}

function print(outcome: Outcome, json: boolean, warnings: string[]): void {
  const { error, text, showsError } = outcome;
  process.exitCode = error?.code ?? 0;
  const stdout = quiet(process.stdout);
  if (json || !text) {
    stdout.write(`${jsonOf(outcome, warnings)}\n`);
    return;
  }
  const shown = text(paintFor(stdout));
  if (shown.length > 0)
    stdout.write(typeof shown === 'string' ? `${shown}\n` : stdout.isTTY ? visible(shown.toString()) : shown);
  if (error && !showsError)
    complain(
      error.type === 'paused' ? 'yellow' : 'red',
      `${error.type === 'paused' ? 'paused' : 'error'}: ${error.message}`,
    );
  for (const suggestion of error?.suggestions ?? []) complain('plain', `try: ${suggestion}`);
}

export async function main(argv: string[]): Promise<void> {
  const warnings: string[] = [];
  const warn = (message: string): void => {
    warnings.push(message);
    complain('yellow', `warning: ${message}`);
  };
  let json = argv.includes('--json');
  try {
    const parsed = parseArguments(argv);
    if (!parsed) return;
    const { command, input } = parsed;
    json = input.has('json');
    const cwd = process.cwd();
    const isForMachine = json || (input.text('format') ?? 'text') !== 'text';
    const context = (): Context => ({
      cwd,
      plans: new PlanSelector(cwd, input.text('root'), { warn, staged: input.has('staged') }),
      progress: showProgress,
      watch: (approved) => {
        const live = liveWatcher(quiet(isForMachine ? process.stderr : process.stdout), interruption(), approved);
        return input.has('quiet') ? { ...live, onOutput: undefined } : live;
      },
    });
    const outcome = await answer(command, input, context);
    if (outcome) print(outcome, json, warnings);
  } catch (error) {
    print(failed(error), json, warnings);
  }
}
