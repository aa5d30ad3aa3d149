// The refusals that no command of a commit step could clear. They come before anything is run or written.
import { existsSync } from 'node:fs';
import path from 'node:path';
import { shellWord, suggest } from '../../core/command-line';
import { Failure } from '../../core/failure';
import type { Step } from '../../core/plan/plan';
import { taskRecord } from '../../core/proof/task-record';
import { taskOf } from '../../core/proof/tasks';
import { gitCalls } from '../../core/shell/git-command';
import { commandsIn } from '../../core/steps/reading';
import type { Judged } from '../project/judge';
import type { Project } from '../project/project';
import { savePause } from '../run/pauses';
import { guardGivenFiles } from './given-files';

/** By the file that git keeps while each is under way. */
const OPERATIONS = {
  'rebase-merge': 'rebase',
  'rebase-apply/applying': 'am',
  'rebase-apply': 'rebase',
  MERGE_HEAD: 'merge',
  CHERRY_PICK_HEAD: 'cherry-pick',
  REVERT_HEAD: 'revert',
};

export const refusedCommit = (why: string, ...commands: string[]): Failure =>
  new Failure('precondition', `Nothing was committed: ${why}`, commands);

export const operationUnderWay = ({ gitDirectory }: Project): string | undefined =>
  gitDirectory && Object.entries(OPERATIONS).find(([file]) => existsSync(path.join(gitDirectory, file)))?.[1];

/** The arguments of each call of these git commands in the steps that lead up to a commit, and in its own. */
export function taskCalls({ task: { plan } }: Judged, commit: Step, ...names: string[]): string[][] {
  const own = plan.steps
    .slice(0, commit.number)
    .filter((step) => step === commit || taskOf(plan, step).commit === commit);
  return own.flatMap((step) => commandsIn(step)).flatMap(({ text }) => names.flatMap((name) => gitCalls(text, name)));
}

export async function guardCommitStart(judged: Judged, step: Step): Promise<void> {
  const operation = operationUnderWay(judged.task.project);
  if (operation && taskCalls(judged, step, operation, 'pull').length === 0)
    throw refusedCommit(
      `git's ${operation} is under way, and the commit would become part of it. Finish it or give it up first.`,
      `git ${operation} --continue`,
      `git ${operation} --abort`,
    );
  await guardSameBranch(judged, step);
  guardGivenFiles(judged, step);
}

/** A person may have meant to take the work to another branch, so this refusal can be confirmed like a pause. */
async function guardSameBranch(judged: Judged, step: Step): Promise<void> {
  const { project, path: plan, progress } = judged.task;
  const { branch } = taskRecord(judged, step);
  if (!branch || !project.git) return;
  const current = await project.git.branch();
  const switchesTo = (args: string[]): boolean => args.some((arg) => arg === current || /^--detach$|[$`]/.test(arg));
  const isPlanned =
    current === judged.task.plan.header.branch ||
    taskCalls(judged, step, 'switch', 'checkout', 'branch').some(switchesTo);
  const words = `Commit on ${current || 'a detached HEAD'}`;
  if (branch === current || isPlanned || progress.accepted?.includes(words)) return;
  const refusal = refusedCommit(
    `the task began on the branch ${branch}, and ${current ? `this is ${current}` : 'HEAD is detached'}. Switch back, or confirm that it is to be committed here.`,
    `git switch ${shellWord(branch)}`,
    suggest('run', plan, '--commit', '--confirm'),
  );
  savePause(judged, [step], { kind: 'before', words: [words], message: refusal.message });
  throw refusal;
}
