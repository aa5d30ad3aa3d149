// What a run refuses, before a step or after it.
import { shellWord, suggest } from '../../core/command-line';
import { isError } from '../../core/edits/simulate';
import { Failure } from '../../core/failure';
import { stagedPaths } from '../../core/plan/facts';
import type { Step } from '../../core/plan/plan';
import { filesChangedBy } from '../../core/proof/closing-checks';
import { listedAs } from '../../core/proof/listed-files';
import { editsOf, editsOutsideSteps, isDue, looseEdits } from '../../core/proof/step-edits';
import { statusesOf } from '../../core/proof/step-status';
import type { TreeId } from '../../core/proof/tree';
import { listed } from '../../core/text/words';
import { refusal } from '../edit/apply';
import { judgePlan, refOf, type Judged } from '../project/judge';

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
const listedFiles = (judged: Judged): Set<string> => new Set([...listedAs(judged), ...stagedPaths(judged.task.plan)]);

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
  const forbidden = listedAs(judged, 'forbid');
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
