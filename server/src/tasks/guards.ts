import { isError } from '../core/edits/simulate';
import { Failure, shellWord, suggest } from '../core/failure';
import { logPath, stagedPaths } from '../core/plan/facts';
import type { Step } from '../core/plan/plan';
import { listed } from '../core/text/words';
import { changedSince, takeSnapshot, type Snapshot } from '../host/snapshot';
import { refusal } from './apply';
import { gateRecord } from './gate';
import { judgePlan, refOf, type Judged } from './judge';
import { editsOf, statusesOf } from './step-states';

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
export async function begin(judged: Judged, steps: Step[], wholeTask: boolean): Promise<void> {
  const { project, path, progress } = judged.task;
  const now = await takeSnapshot(project.disk, project.git);
  await guardCleanTree(judged, now);
  await guardEdits(judged, steps, wholeTask);
  if (!isUnderWay(judged) || !progress.baseline) project.store.update(path, () => ({ baseline: now, touched: [] }));
}

async function guardEdits(judged: Judged, steps: Step[], wholeTask: boolean): Promise<void> {
  const chained = await judgePlan(refOf(judged));
  const inSteps = new Set(judged.task.plan.steps.flatMap((step) => editsOf(judged, step)));
  const own = [
    ...steps.flatMap((step) => editsOf(judged, step)),
    ...(wholeTask ? judged.edits.filter((edit) => !inSteps.has(edit)) : []),
  ];
  const problems = [...new Set(own)].filter(isError);
  if (problems.length > 0) throw refusal(problems, chained);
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

/** The files that have changed since the gate passed; nothing if it has not passed. The log and the plan do not count. */
export async function changedSinceGate({
  project,
  path,
  plan,
}: Pick<Judged['task'], 'project' | 'path'> & { plan?: Judged['task']['plan'] }): Promise<string[] | undefined> {
  const gate = gateRecord({ project, path, plan });
  if (gate?.state !== 'passed' || !gate.files) return undefined;
  const changed = await changedSince(gate.files, project.disk, project.git).catch(() => undefined);
  return changed?.filter((file) => file !== path && file !== (plan && logPath(plan)));
}

export async function guardGate(judged: Judged): Promise<void> {
  refuseUnlessGated(await changedSinceGate(judged.task), suggest('gate', judged.task.path));
}

/** In a plan with several commits, a gate step before the last guards the commit that follows it. */
export async function guardEarlierGate(judged: Judged, commit: Step): Promise<void> {
  const { project, path, plan } = judged.task;
  const gate = statusesOf(judged)
    .slice(0, commit.number - 1)
    .findLast(({ step: { reading } }) => reading.isGate || reading.commits);
  if (!gate || gate.step.reading.commits) return;
  const { step, record } = gate;
  const isGreen = record?.commands.length && record.verdicts.every(({ result }) => result !== 'differs');
  const changed = isGreen && record.files ? await changedSince(record.files, project.disk, project.git) : undefined;
  refuseUnlessGated(
    changed?.filter((file) => file !== path && file !== logPath(plan)),
    suggest('run', path, '--step', step.number),
  );
}

function refuseUnlessGated(changed: string[] | undefined, runGate: string): void {
  if (changed?.length === 0) return;
  const why = changed ? `${listed(changed)} changed after the gate passed` : 'the gate has not passed';
  throw new Failure('precondition', `Nothing was committed: ${why}. Run the gate first.`, [runGate]);
}
