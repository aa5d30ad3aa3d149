import { shellWord } from '../../core/command-line';
import type { Command, Run } from '../../core/expect/run';
import { Failure } from '../../core/failure';
import { stagedPaths } from '../../core/plan/facts';
import type { Action, Step } from '../../core/plan/plan';
import { withStopRules } from '../../core/plan/stop-rules';
import type { Evidence } from '../../core/proof/records';
import type { TreeId } from '../../core/proof/tree';
import { gitCalls } from '../../core/shell/git-command';
import type { Judged } from '../project/judge';
import { contextOf, plainRun, type RunContext, type Session } from '../session/session';
import { addLogRow } from './log-row';
import { PendingCommit } from './pending-commit';

/** The part of a commit step that follows its gate. */
export interface CommitWork {
  step: Step;
  actions: Action[];
  evidence: Evidence;
  /** The files when the step began. */
  startTree: TreeId;
  note?: string;
}

/** `isOwn`: planstep wrote the command, so it starts at the root. */
interface CommitRun {
  run: Run;
  isOwn: boolean;
}

/** A commit goes through the shell like any command, so that hooks run, show their output and can be cancelled. */
export async function logAndCommit(session: Session, judged: Judged, work: CommitWork): Promise<void> {
  const { project, plan } = judged.task;
  const { step, actions, evidence } = work;
  // A plan's own commands may make the repository that they commit to.
  const pending = project.git && new PendingCommit(judged, step, project.git, work.startTree);
  const context = contextOf(judged, step);
  const runsNow = async (): Promise<CommitRun[]> => {
    const own = actions.some(({ kind }) => kind === 'commit') ? await ownCommands(judged, pending) : [];
    return actions.flatMap((action) =>
      action.kind === 'run' ? { run: action, isOwn: false } : action.kind === 'commit' ? own : [],
    );
  };

  // Asked once ahead, so that a refusal leaves the log and the index as they were.
  await pending?.guardStaging(scriptsOf(await runsNow(), context));
  await addLogRow(judged, work.note);
  const runs = await runsNow();
  const beforeCommand = async (command: Command): Promise<void> => {
    if (gitCalls(command.text, 'commit').length > 0) await pending?.guardStaging(scriptsOf(runs, context, command));
  };
  for (const { run, isOwn } of runs) {
    if (isOwn) await session.perform(run, evidence, { beforeCommand });
    else await session.perform(withStopRules(plan, step, run), evidence, { ...context, beforeCommand });
  }
  await pending?.reviewOutcome();
}

/** What "then commit" stands for. It stages the task's files, unless the plan says what to stage. */
async function ownCommands({ task: { project, plan } }: Judged, pending?: PendingCommit): Promise<CommitRun[]> {
  const { git } = project;
  const { commitSubject } = plan.header;
  if (!commitSubject) return [];
  if (!git || !pending)
    throw new Failure('precondition', `${project.root} is not a git repository, so nothing can be committed.`);
  const changed = stagedPaths(plan).length > 0 ? [] : await git.changedSince(await git.head());
  const own = changed.filter((file) => pending.files.named.has(file));
  const add = own.length > 0 ? [`git --literal-pathspecs add -- ${own.map(shellWord).join(' ')}`] : [];
  return [...add, `git commit -m ${shellWord(commitSubject)}`].map((text) => ({ run: plainRun(text), isOwn: true }));
}

/** The commands from `first` on, each as a script that starts at the root. */
function scriptsOf(runs: CommitRun[], { folder = '', setUpBefore }: RunContext, first?: Command): string[] {
  const all = runs.flatMap(({ run, isOwn }) => run.commands.map((command) => ({ command, isOwn })));
  return all
    .slice(first ? all.findIndex(({ command }) => command.start === first.start && command.text === first.text) : 0)
    .map(({ command, isOwn }) =>
      [...(isOwn ? [] : [`cd ./${shellWord(folder)}`, ...(setUpBefore?.(command) ?? [])]), command.text].join('\n'),
    );
}
