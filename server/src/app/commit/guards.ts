import { shellWord, suggest } from '../../core/command-line';
import { isError } from '../../core/edits/simulate';
import { Failure } from '../../core/failure';
import { stagedPaths } from '../../core/plan/facts';
import { isGate } from '../../core/plan/gate-part';
import type { Edit, Step } from '../../core/plan/plan';
import { commandsIn } from '../../core/steps/reading';
import { listed } from '../../core/text/words';
import { changedSince, takeSnapshot, type Snapshot } from '../../host/snapshot';
import { refusal } from '../edit/apply';
import { needsGate, runsOwnGate } from './commit';
import { awaitsTick } from '../run/gate';
import { changedSinceGate, gateRecord } from '../run/gate-record';
import { judgePlan, refOf, type Judged } from '../project/judge';
import { editsOf, editsOutsideSteps, looseEdits, statusesOf } from '../project/step-states';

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
export async function guardCleanTree(judged: Judged, snapshot?: Snapshot): Promise<void> {
  const { project, path, plan, progress } = judged.task;
  if (!plan.header.needsCleanTree) return;
  if (!project.git)
    throw new Failure('precondition', `The task needs a clean git tree, but ${project.root} is not a git repository.`);
  const now = snapshot ?? (await takeSnapshot(project.disk, project.git));
  const resumes =
    isUnderWay(judged) ||
    progress.baseline !== undefined ||
    progress.gate !== undefined ||
    Object.keys(progress.edits).length > 0;
  const own = [
    ...listedFiles(judged),
    ...progress.touched,
    ...judged.edits.map((edit) => edit.path),
    ...judged.copies.map(({ to }) => to),
  ];
  const foreign = Object.keys(now.files).filter((file) => file !== path && !(resumes && own.includes(file)));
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

/** The guards before the first step. Only a run that gets past them has begun, and notes how the files stand. */
export async function begin(judged: Judged, steps: Step[], wholeTask: boolean): Promise<Snapshot> {
  const { project, path, progress } = judged.task;
  const now = await takeSnapshot(project.disk, project.git);
  await guardCleanTree(judged, now);
  await guardEdits(judged, steps, wholeTask);
  if (!isUnderWay(judged) || !progress.baseline) project.store.update(path, () => ({ baseline: now, touched: [] }));
  return now;
}

async function guardEdits(judged: Judged, steps: Step[], wholeTask: boolean): Promise<void> {
  const chained = await judgePlan(refOf(judged));
  const commit = steps.findLast(({ reading }) => reading.commits);
  const own = [
    ...steps.flatMap((step) => editsOf(judged, step)),
    ...editsOutsideSteps(judged).filter(({ edit }) => wholeTask || (commit && isDue(judged, edit, commit))),
  ];
  const problems = [...new Set(own)].filter(isError);
  if (problems.length > 0) throw refusal(problems, chained);
}

/** Whether an edit that no step makes must be in place before a step. A commit that ends the plan takes all. */
const isDue = ({ task: { plan } }: Judged, edit: Edit, next: Step): boolean =>
  (next.reading.commits && next === plan.steps.at(-1)) ||
  (edit.start < next.start && (next.reading.commits || !edit.idSpan));

/** An edit that no step makes is never skipped in silence: not by the checks that follow it, nor by the commit. */
export function guardLooseEdits(judged: Judged, next?: Step): void {
  const ids = looseEdits(judged)
    .filter(({ edit }) => !next || isDue(judged, edit, next))
    .map(({ edit }) => edit.id);
  if (ids.length > 0)
    throw new Failure(
      'paused',
      `No step makes ${listed(ids)}, so a run does not know when to. Apply ${ids.length === 1 ? 'it' : 'them'}, then run again.`,
      [suggest('apply', judged.task.path, ...ids)],
    );
}

/** After a step: nothing has changed that the task forbids. */
export async function guardFiles(judged: Judged): Promise<void> {
  const { project, path, plan } = judged.task;
  const { baseline } = project.store.read(path);
  const forbidden = plan.files.flatMap(({ action }, at) => (action === 'forbid' ? judged.files[at]!.paths : []));
  if (!baseline || !(plan.onlyListedFiles || plan.header.needsCleanTree || forbidden.length > 0)) return;
  const changed = (await changedSince(baseline, project.disk, project.git)).filter((file) => file !== path);
  const allowed = listedFiles(judged);
  const strays = changed.filter((file) => !allowed.has(file) && (plan.onlyListedFiles || forbidden.includes(file)));
  if (strays.length > 0) {
    throw new Failure(
      'unlisted_file',
      `${listed(strays)} changed, which the task's Files list does not allow. Restore or remove ${strays.length === 1 ? 'it' : 'them'}, or add to the list.`,
      ['git status --short'],
    );
  }
  project.store.update(path, () => ({ touched: changed }));
}

/** Before a commit step: the gate that guards it has passed on these files, unless the step begins by running it. */
export async function guardGate(judged: Judged, commit: Step): Promise<void> {
  const { task } = judged;
  if (needsGate(judged, commit)) {
    const gate = gateRecord(task);
    if (gate?.state === 'review') {
      const { message, suggestions, tick } = awaitsTick(task.path, gate.message);
      throw new Failure('precondition', `Nothing was committed. ${message}`, suggestions, tick);
    }
    refuseUnlessGated(await changedSinceGate(task), suggest('gate', task.path));
  } else if (!runsOwnGate(judged, commit)) await guardEarlierGate(judged, commit);
}

/** In a plan with several commits, a gate step before the last guards the commit that follows it. */
async function guardEarlierGate(judged: Judged, commit: Step): Promise<void> {
  const gate = statusesOf(judged)
    .slice(0, commit.number - 1)
    .findLast(({ step }) => isGate(step) || step.reading.commits);
  if (!gate || gate.step.reading.commits) return;
  const { step, record } = gate;
  // A tick alone is no pass.
  const isGreen =
    record !== undefined &&
    record.commands.length >= commandsIn(step).length &&
    record.verdicts.every(({ result }) => result !== 'differs');
  refuseUnlessGated(
    isGreen ? await changedSinceGate(judged.task, record) : undefined,
    suggest('run', judged.task.path, '--step', step.number),
  );
}

function refuseUnlessGated(changed: string[] | undefined, runGate: string): void {
  if (changed?.length === 0) return;
  const why = changed ? `${listed(changed)} changed after the gate passed` : 'the gate has not passed';
  throw new Failure('precondition', `Nothing was committed: ${why}. Run the gate first.`, [runGate]);
}
