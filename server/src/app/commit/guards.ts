// What a commit step refuses before anything of it is run or written.
import { existsSync } from 'node:fs';
import path from 'node:path';
import { shellWord, suggest } from '../../core/command-line';
import { Failure } from '../../core/failure';
import { isGate } from '../../core/plan/gate-part';
import type { Step } from '../../core/plan/plan';
import { changedSinceCheck } from '../../core/proof/closing-checks';
import { gateStatusOf, needsGate, runsOwnGate } from '../../core/proof/gate-status';
import type { StepStatus } from '../../core/proof/state';
import { isSettled } from '../../core/proof/step-state';
import { statusesOf } from '../../core/proof/step-status';
import { taskRecord } from '../../core/proof/task-record';
import { taskOf } from '../../core/proof/tasks';
import { gitCalls } from '../../core/shell/git-command';
import { commandsIn } from '../../core/steps/reading';
import { listed } from '../../core/text/words';
import { awaitsTick } from '../gate/run-gate';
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
function taskCalls({ task: { plan } }: Judged, commit: Step, ...names: string[]): string[][] {
  const own = plan.steps
    .slice(0, commit.number)
    .filter((step) => step === commit || taskOf(plan, step).commit === commit);
  return own.flatMap((step) => commandsIn(step)).flatMap(({ text }) => names.flatMap((name) => gitCalls(text, name)));
}

export async function guardCommit(judged: Judged, step: Step): Promise<void> {
  const operation = operationUnderWay(judged.task.project);
  if (operation && taskCalls(judged, step, operation, 'pull').length === 0)
    throw refusedCommit(
      `git's ${operation} is under way, and the commit would become part of it. Finish it or give it up first.`,
      `git ${operation} --continue`,
      `git ${operation} --abort`,
    );
  await guardSameBranch(judged, step);
  guardGivenFiles(judged, step);
  guardGate(judged, step);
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

/** Before a commit step that is asked for by itself: the steps of its task stand. Returns those that only await a person. */
export function guardEarlierSteps(judged: Judged, commit: Step): StepStatus[] {
  const { path, plan } = judged.task;
  const open = statusesOf(judged).filter(
    ({ step, state, isRequired }) =>
      isRequired && !isSettled(state) && step.number < commit.number && taskOf(plan, commit).steps.includes(step),
  );
  const blocking = open.find(({ cause }) => cause !== 'remark' && cause !== 'question');
  if (!blocking) return open;
  const { step, state, reason } = blocking;
  const why = state === 'failed' ? 'has failed' : state === 'todo' && reason ? reason : 'is open';
  throw refusedCommit(`step ${step.number} ${why}.`, suggest('run', path, '--until', commit.number, '--commit'));
}

/** Before a commit step: the gate that guards it has passed on these files, unless the step begins by running it. */
function guardGate(judged: Judged, commit: Step): void {
  const { task } = judged;
  if (!needsGate(task, commit)) return runsOwnGate(task, commit) ? undefined : guardEarlierGate(judged, commit);
  const gate = gateStatusOf(judged);
  if (gate?.stands) return;
  if (gate?.evidence.state === 'review' && gate.changed.length === 0) {
    const { message, suggestions, tick } = awaitsTick(task.path, gate.evidence.message);
    throw new Failure('precondition', `Nothing was committed. ${message}`, suggestions, tick);
  }
  const hasPassed = gate && gate.evidence.state !== 'failed' && gate.changed.length > 0;
  const why = hasPassed ? `${listed(gate.changed)} changed after the gate passed` : 'the gate has not passed';
  throw ungated(why, suggest('gate', task.path));
}

/** In a plan with several commits, a gate step before the last guards the commit that follows it. A tick is no pass. */
function guardEarlierGate(judged: Judged, commit: Step): void {
  const gate = statusesOf(judged)
    .slice(0, commit.number - 1)
    .findLast(({ step, isRequired }) => isRequired && (isGate(step) || step.reading.commits));
  if (!gate || gate.step.reading.commits) return;
  const { step, record } = gate;
  const isGreen =
    record !== undefined &&
    record.commands.length >= commandsIn(step).length &&
    record.verdicts.every(({ result }) => result !== 'differs');
  const changed = isGreen ? changedSinceCheck(judged.task, record) : undefined;
  if (changed?.length === 0) return;
  const why = changed ? `${listed(changed)} changed after the gate passed` : 'the gate has not passed';
  throw ungated(why, suggest('run', judged.task.path, '--step', step.number));
}

const ungated = (why: string, runGate: string): Failure => refusedCommit(`${why}. Run the gate first.`, runGate);
