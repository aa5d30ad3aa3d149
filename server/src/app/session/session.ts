import type { Command, Run } from '../../core/expect/run';
import { Failure } from '../../core/failure';
import { expectedTotal, logPath } from '../../core/plan/facts';
import type { Step } from '../../core/plan/plan';
import type { Evidence } from '../../core/proof/records';
import { endingChecks, setUpBefore } from '../../core/proof/step-commands';
import type { Tally } from '../../core/runners/test-run';
import { dangersOf } from '../../core/shell/danger';
import { printedFiles } from '../../core/shell/printed-files';
import { commandsIn } from '../../core/steps/reading';
import { secretsIn, variablesIn } from '../../core/text/mask';
import { joinPath } from '../../core/text/paths';
import { unique } from '../../core/text/words';
import { textOf } from '../../core/workspace';
import { Processes } from '../../host/processes';
import type { CommitPreview } from '../commit/preview';
import type { Judged } from '../project/judge';
import type { Project } from '../project/project';
import { RunJudge, type JudgeOptions } from './run-judge';
import { ShellState } from './shell-state';

/** How a run is watched, and what its user has allowed. */
export interface Watcher {
  signal?: AbortSignal;
  /** Every dangerous command, or these ones. */
  approved?: true | string[];
  onStep?(label: string, number?: number): void;
  onEdits?(ids: string[]): void;
  onCommand?(text: string): void;
  /** Just before a commit step runs. */
  onCommit?(preview: CommitPreview): void;
  onOutput?(text: string): void | Promise<void>;
  onEvidence?(label: string, evidence: Evidence): void;
}

export interface Danger {
  command: string;
  reasons: string[];
}

export interface RunContext extends JudgeOptions {
  beforeCommand?(command: Command): Promise<void>;
}

/** How a step's commands are run. With `evidence`, the tree that its checks start on is noted there. */
export function contextOf(
  { task: { project, path, plan }, base }: Judged,
  step: Step,
  evidence?: Evidence,
): RunContext {
  const firstCheck = endingChecks(step)?.first;
  return {
    planPath: path,
    logPath: logPath(plan),
    folder: base.commandsFolder,
    setUpBefore: (command) => setUpBefore(plan, step, command),
    async beforeCommand(command) {
      if (evidence && command === firstCheck) evidence.checked = await project.checkpoints.present();
    },
  };
}

const KEPT_OUTPUT = 16 * 1024;

const sum = (tally: Tally, other?: Tally): Tally => ({
  passed: tally.passed + (other?.passed ?? 0),
  failed: tally.failed + (other?.failed ?? 0),
  skipped: tally.skipped + (other?.skipped ?? 0),
});

/** The verdicts worth showing. That a command exited 0 goes without saying. */
export const notableVerdicts = ({ verdicts }: Evidence): Evidence['verdicts'] =>
  verdicts.filter(({ result, implied }) => result !== 'held' || !implied);

export const newEvidence = (): Evidence => ({
  state: 'passed',
  at: new Date().toISOString(),
  commands: [],
  verdicts: [],
  output: '',
});

/** One stretch of running commands in a project. */
export class Session {
  private readonly processes: Processes;
  private readonly shell: ShellState;

  private constructor(
    readonly project: Project,
    readonly watcher: Watcher,
  ) {
    this.processes = new Processes(project.root, (script) => project.confine(script));
    this.shell = new ShellState(this.processes, project.settings.timeout * 1000, watcher.signal);
  }

  /** Holds the tree's lock, and leaves no process behind. */
  static open<Result>(
    project: Project,
    watcher: Watcher,
    work: (session: Session) => Promise<Result>,
  ): Promise<Result> {
    return project.exclusively(async () => {
      const session = new Session(project, watcher);
      try {
        return await work(session);
      } finally {
        await session.processes.close();
      }
    });
  }

  unapproved(step: Pick<Step, 'actions'>): Danger[] {
    const { approved } = this.watcher;
    return commandsIn(step)
      .map(({ text }) => text)
      .filter((command) => approved !== true && !approved?.includes(command))
      .map((command) => ({ command, reasons: dangersOf(command, this.project.disk.root) }))
      .filter(({ reasons }) => reasons.length > 0);
  }

  /** Runs commands that are judged together, adding to the evidence. It throws at the first thing that differs. */
  async perform(run: Run, evidence: Evidence, context: RunContext = {}): Promise<void> {
    const judge = new RunJudge(this.project, run, context);
    const first = evidence.verdicts.length;
    const { tests: earlier, expected = 0 } = evidence;
    const planText = context.planPath && textOf(this.project.planSource(context.planPath));
    let withheld: string | undefined;
    for (const command of run.commands) {
      const timeoutMs = command.timeoutMs ?? this.project.settings.timeout * 1000;
      const setUp = context.setUpBefore?.(command) ?? [];
      const preamble = await this.shell.preambleFor(context.folder ?? '', setUp);
      await context.beforeCommand?.(command);
      const watch = await judge.watch(command);
      const started = Date.now();
      this.watcher.onCommand?.(command.text);
      const onOutput = (text: string): void | Promise<void> => {
        watch.write(text);
        return this.watcher.onOutput?.(text);
      };
      const { exit, cut } = await this.processes.execute(preamble + command.text, {
        timeoutMs,
        signal: this.watcher.signal,
        // What the plan says is no secret, and must still be found in the output.
        secrets: this.secrets(context.folder).filter((secret) => !planText?.includes(secret)),
        onOutput,
      });
      this.project.disk.forgetListing();
      const { verdict, tail } = watch.end(exit);
      evidence.commands.push({ text: command.text, exit, ms: Date.now() - started });
      const own = this.reasonToWithhold([...setUp, command.text].join('\n'), context.folder);
      withheld ??= own;
      evidence.output = `${evidence.output}$ ${command.text}\n${own ? `(${own})\n` : tail}`.slice(-KEPT_OUTPUT);
      if (cut === 'cancel') throw new Failure('interrupted', 'The run was cancelled.');
      if (cut === 'timeout') {
        const { start, end, text } = command;
        evidence.verdicts.push({
          result: 'differs',
          command: text,
          expected: `ends within ${timeoutMs / 1000} s`,
          actual: 'it was still running, and was ended',
          span: { start, end },
        });
        throw new Failure('timeout', `\`${text}\` did not end within ${timeoutMs / 1000} s.`);
      }
      const tally = context.countTests && judge.tally();
      if (tally) {
        evidence.tests = sum(tally, earlier);
        evidence.expected = expected + (expectedTotal({ actions: [run] }) ?? tally.passed + tally.failed);
      }
      evidence.verdicts.push(verdict);
      if (verdict.result === 'differs') break;
    }
    // A doubt that the plan never raised adds nothing to a wrong exit status.
    const hasFailed = evidence.verdicts.at(-1)?.result === 'differs';
    const verdicts = judge.verdicts().filter(({ implied }) => !(hasFailed && implied));
    evidence.verdicts.push(...verdicts.map((verdict) => (withheld ? { ...verdict, actual: withheld } : verdict)));
    const differences = evidence.verdicts.slice(first).filter(({ result }) => result === 'differs');
    if (differences.length === 0) return;
    const lines = differences.map(({ expected, actual }) => `Expected: ${expected}. Actual: ${actual}.`);
    throw new Failure('differs', `\`${differences[0]!.command}\` differs from the plan. ${lines.join(' ')}`);
  }

  /** Those of the environment, of the task's own exports, and of the ignored `.env` files that programs load. */
  private secrets(folder = ''): string[] {
    const { disk } = this.project;
    const dotEnvs = unique(['', folder])
      .flatMap((place) => disk.namesIn(place).flatMap((name) => (/^\.env\b/.test(name) ? joinPath(place, name) : [])))
      .map((name) => ({ name, variables: variablesIn(textOf(disk.read(name)) ?? '') }))
      .filter(({ name, variables }) => secretsIn(variables).length > 0 && disk.isIgnored(name));
    return secretsIn(process.env, ...this.shell.exported, ...dotEnvs.map(({ variables }) => variables));
  }

  /** Evidence ends up in reports, where the text of an ignored file must not. */
  private reasonToWithhold(script: string, folder = ''): string | undefined {
    const { disk } = this.project;
    const ignored = printedFiles(script, folder).find(
      (name) => disk.read(name).kind === 'text' && disk.isIgnored(name),
    );
    return ignored && `the output is not kept, as it may quote ${ignored}, which git ignores`;
  }
}

/** A command that the plan does not give, such as a setting's gate. */
export const plainRun = (text: string, timeoutMs?: number): Run => ({
  kind: 'run',
  commands: [{ text, start: 0, end: 0, timeoutMs }],
  expectations: [],
});

/** Runs work that fills in evidence. If it fails or pauses, the evidence says so. */
export async function caught(evidence: Evidence, work: () => Promise<void>): Promise<Failure | undefined> {
  try {
    await work();
    return undefined;
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    evidence.state = error.type === 'paused' ? 'review' : 'failed';
    evidence.message = error.message;
    return error;
  }
}

/** The same, but what could not be judged pauses it, as do the reasons that the work returns. */
export const settle = (evidence: Evidence, work: () => Promise<string[]>): Promise<Failure | undefined> =>
  caught(evidence, async () => {
    const reasons = await work();
    const unknown = evidence.verdicts
      .filter(({ result }) => result === 'unknown')
      .map(({ expected, actual }) => `“${expected}” could not be judged: ${actual}`);
    if (reasons.length + unknown.length > 0) throw new Failure('paused', `${[...reasons, ...unknown].join('; ')}.`);
  });
