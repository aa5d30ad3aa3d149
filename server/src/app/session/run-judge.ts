import { judgeExit, judgeRun, observerFor } from '../../core/expect/judge';
import type { Observation } from '../../core/expect/observer';
import type { Command, Run } from '../../core/expect/run';
import type { Verdict } from '../../core/expect/verdict';
import { tallyOf } from '../../core/expect/tallies';
import type { Tally } from '../../core/runners/test-run';
import type { Project } from '../project/project';
import { FileListing } from './file-listing';

export interface JudgeOptions {
  planPath?: string;
  logPath?: string;
  /** Counts the tests even if the plan says nothing of them. */
  countTests?: boolean;
  /** Where the commands start, from the root. */
  folder?: string;
  /** The earlier `cd` and `export` commands that hold for a command. */
  setUpBefore?: (command: Command) => string[];
}

export interface CommandWatch {
  write(output: string): void;
  /** `verdict` is on the exit status. `tail` is the end of the output, without escape codes. */
  end(exit: number): { verdict: Verdict; tail: string };
}

/** Watches the commands of one run, in order, and says whether they did what the plan expects. */
export class RunJudge {
  private readonly seen: Observation[] = [];

  constructor(
    private readonly project: Project,
    private readonly run: Run,
    private readonly options: JudgeOptions = {},
  ) {}

  /** Call it just before the command starts. */
  async watch(command: Command): Promise<CommandWatch> {
    const { project, run, options } = this;
    const observer = observerFor(run, command, options.countTests);
    // After an earlier step's `cd`, git could be asked in the wrong place, so only the output is judged.
    const hasMoved = options.setUpBefore?.(command).some((line) => /\b(?:cd|pushd|GIT_\w+)\b/.test(line));
    const listing = hasMoved ? undefined : await FileListing.of(project, run, command.text, options);
    return {
      write: (output) => observer.write(listing?.pass(output) ?? output),
      end: (exit) => {
        observer.write(listing?.end() ?? '');
        const observation = { ...observer.finish(exit), listing: listing?.files };
        this.seen.push(observation);
        return { verdict: judgeExit(run, command, observation), tail: observation.tail };
      },
    };
  }

  /** The verdicts on all but the exit statuses. There are none until every command has ended. */
  verdicts(): Verdict[] {
    const { run, seen, options } = this;
    if (seen.length < run.commands.length) return [];
    const plan = options.planPath ? this.project.disk.read(options.planPath) : undefined;
    const mentions = (name: string): boolean =>
      plan?.kind === 'text' && plan.text.toLowerCase().includes(name.toLowerCase());
    return judgeRun(run, seen, { logPath: options.logPath, mentions });
  }

  /** The tests of the commands that have ended, if they can be counted. */
  tally(): Tally | undefined {
    return tallyOf(this.seen);
  }
}
