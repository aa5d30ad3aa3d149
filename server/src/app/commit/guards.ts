import { shellWord, suggest } from '../../core/command-line';
import { isError } from '../../core/edits/simulate';
import { Failure } from '../../core/failure';
import { stagedPaths } from '../../core/plan/facts';
import { isGate } from '../../core/plan/gate-part';
import type { Step } from '../../core/plan/plan';
import { changedSinceCheck, filesChangedBy } from '../../core/proof/closing-checks';
import { gateStatusOf, needsGate, runsOwnGate } from '../../core/proof/gate-status';
import type { StepStatus } from '../../core/proof/state';
import { isSettled } from '../../core/proof/step-state';
import { taskOf } from '../../core/proof/tasks';
import type { TreeId } from '../../core/proof/tree';
import { commandsIn } from '../../core/steps/reading';
import { listed } from '../../core/text/words';
import { refusal } from '../edit/apply';
import { awaitsTick } from '../run/gate';
import { judgePlan, refOf, type Judged } from '../project/judge';
import { editsOf, editsOutsideSteps, isDue, looseEdits } from '../../core/proof/step-edits';
import { statusesOf } from '../../core/proof/step-status';

export async function guardBranch({ task: { project, plan } }: Judged): Promise<void> {
  const { branch } = plan.header;
  if (branch === undefined) return;
  if (!project.git)
    throw new Failure(
      'precondition',
      `The task is for the branch ${branch}, but ${project.root} is not a git repository.`,
    );
  const current = await project.git.branch();
  if (current !== branch) {
    const exists = await project.git.ask('for-each-ref', `refs/heads/${branch}`, `refs/remotes/*/${branch}`);
    throw new Failure(
      'precondition',
      `The task is for the branch ${branch}, but ${current ? `this is ${current}` : 'HEAD is detached'}. planstep never switches branch.`,
      branch.startsWith('-') ? [] : [`git switch ${exists ? '' : '--create '}${shellWord(branch)}`],
    );
  }
}

/** The Files list, and what `git add` names as a file. */
function listedFiles({ task: { plan }, files }: Judged): Set<string> {
  return new Set([
    ...plan.files.flatMap(({ action }, at) => (action === 'forbid' ? [] : files[at]!.paths)),
    ...stagedPaths(plan),
  ]);
}

const isUnderWay = (judged: Judged): boolean =>
  statusesOf(judged).some(({ record, state }) => record ?? state === 'ticked');

/** A clean tree where the task demands one. A run that resumes accepts the task's own changes. */
export async function guardCleanTree(judged: Judged): Promise<void> {
  const { project, path, plan, progress } = judged.task;
  if (!plan.header.needsCleanTree) return;
  if (!project.git)
    throw new Failure('precondition', `The task needs a clean git tree, but ${project.root} is not a git repository.`);
  // The implementer may change any file in their turn. What the task forbids is refused at its end.
  if (progress.steps.some(({ turn }) => turn)) return;
  const changed = await project.git.changedSince(await project.history?.head());
  const resumes = isUnderWay(judged) || progress.gate !== undefined || Object.keys(progress.edits).length > 0;
  const own = [
    ...listedFiles(judged),
    ...progress.steps.flatMap((record) => [
      ...filesChangedBy(record),
      ...record.changedWhileChecking.map((change) => change.path),
    ]),
    ...judged.edits.map((edit) => edit.path),
    ...judged.copies.map(({ to }) => to),
  ];
  const foreign = changed.filter((file) => file !== path && file !== progress.plan && !(resumes && own.includes(file)));
  if (foreign.length === 0) return;
  if (foreign.every((file) => project.isPlan(file))) {
    const files = foreign.map(shellWord).join(' ');
    throw new Failure(
      'precondition',
      `The task needs a clean tree, but changes to the plan ${listed(foreign)} are not committed.`,
      [`git add -- ${files} && git commit -m 'Update the plan' -- ${files}`],
    );
  }
  throw new Failure(
    'precondition',
    `The task needs a clean tree, but ${listed(foreign)} ${foreign.length === 1 ? 'has' : 'have'} changed. Commit, stash or remove ${foreign.length === 1 ? 'it' : 'them'}.`,
    ['git status --short'],
  );
}

/** Before the first step: every edit that the run is to make can be made. */
export async function guardEdits(judged: Judged, steps: Step[], wholeTask: boolean): Promise<void> {
  const commit = steps.findLast(({ reading }) => reading.commits);
  const own = [
    ...steps.flatMap((step) => editsOf(judged, step)),
    ...editsOutsideSteps(judged).filter(({ edit }) => wholeTask || (commit && isDue(judged.task.plan, edit, commit))),
  ];
  const problems = [...new Set(own)].filter(isError);
  if (problems.length > 0) throw refusal(problems, await judgePlan(refOf(judged)));
}

/** An edit that no step makes is never skipped in silence: not by the checks that follow it, nor by the commit. */
export function guardLooseEdits(judged: Judged, next?: Step): void {
  const ids = looseEdits(judged, next).map(({ edit }) => edit.id);
  if (ids.length > 0)
    throw new Failure(
      'paused',
      `No step makes ${listed(ids)}, so a run does not know when to. Apply ${ids.length === 1 ? 'it' : 'them'}, then run again.`,
      [suggest('apply', judged.task.path, ...ids)],
    );
}

/** After a step: since the task began, nothing has changed that it forbids. What is committed by now is not its doing. */
export async function guardFiles(judged: Judged, start: TreeId): Promise<void> {
  const { project, path, plan } = judged.task;
  const forbidden = plan.files.flatMap(({ action }, at) => (action === 'forbid' ? judged.files[at]!.paths : []));
  if (!plan.onlyListedFiles && forbidden.length === 0) return;
  const { checkpoints, history } = project;
  const [now, head] = await Promise.all([checkpoints.present(), history?.head()]);
  const [sinceStart, uncommitted] = await Promise.all(
    [start, head].map(async (tree) => tree && checkpoints.changes(tree, now)),
  );
  const changed = (sinceStart || uncommitted || [])
    .map((change) => change.path)
    .filter((file) => file !== path && (!uncommitted || uncommitted.some((change) => change.path === file)));
  const allowed = listedFiles(judged);
  const strays = changed.filter((file) => !allowed.has(file) && (plan.onlyListedFiles || forbidden.includes(file)));
  if (strays.length > 0) {
    throw new Failure(
      'unlisted_file',
      `${listed(strays)} changed, which the task's Files list does not allow. Restore or remove ${strays.length === 1 ? 'it' : 'them'}, or add to the list.`,
      ['git status --short'],
    );
  }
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
  throw new Failure('precondition', `Nothing was committed: step ${step.number} ${why}.`, [
    suggest('run', path, '--until', commit.number, '--commit'),
  ]);
}

/** Before a commit step: the gate that guards it has passed on these files, unless the step begins by running it. */
export function guardGate(judged: Judged, commit: Step): void {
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

const ungated = (why: string, runGate: string): Failure =>
  new Failure('precondition', `Nothing was committed: ${why}. Run the gate first.`, [runGate]);
