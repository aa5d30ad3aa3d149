import { openColumns } from '../../core/log-row';
import { logPath } from '../../core/plan/facts';
import type { Step } from '../../core/plan/plan';
import { rulesForPerson } from '../../core/plan/stop-rules';
import { listed } from '../../core/text/words';
import { textOf } from '../../core/workspace';
import { previewOf, type FilePreview } from '../edit/file-preview';
import type { Judged } from '../project/judge';
import { logFacts } from './log-row';
import { headOrEmpty, PendingCommit } from './pending-commit';

/** The whole task as its commit step would commit it, for a person to read first. */
export interface CommitReview {
  files: string[];
  /** Each of those files as HEAD has it, and as it is now. */
  previews: FilePreview[];
  warnings: string[];
}

export async function reviewCommit(judged: Judged, step: Step): Promise<CommitReview> {
  const { project } = judged.task;
  if (!project.git) return { files: [], previews: [], warnings: [] };
  const { checkpoints } = project;
  const pending = new PendingCommit(judged, step, project.git);
  const [head, tree] = await Promise.all([headOrEmpty(project.git), checkpoints.present()]);
  const changes = await pending.tasksAmong((await checkpoints.changes(head, tree)) ?? [], tree);
  const contentsOf = (side: 'before' | 'after'): Promise<(Buffer | undefined)[]> =>
    checkpoints.contents(changes.map((change) => ({ path: change.path, blob: change[side]?.blob ?? '0' })));
  const [before, after] = await Promise.all([contentsOf('before'), contentsOf('after')]);
  const mixed = await pending.holdingUsersChanges(changes);
  return {
    files: changes.map(({ path }) => path),
    previews: changes.map(({ path }, at) => previewOf(path, before[at], after[at])),
    warnings:
      mixed.length > 0
        ? [`${listed(mixed)} had changes from before the task began, which the commit will hold too.`]
        : [],
  };
}

/** What a person should see before they ask for the commit. */
export interface CommitPreview {
  subject?: string;
  /** "Stop and report if" rules that only a person can judge. */
  stopRules: string[];
  /** Log columns that planstep cannot fill. */
  asks: string[];
}

export function previewCommit(judged: Judged): CommitPreview {
  const { project, plan } = judged.task;
  const log = logPath(plan);
  const text = log && textOf(project.workspace.read(log));
  return {
    subject: plan.header.commitSubject,
    stopRules: rulesForPerson(plan),
    asks: text ? openColumns(text, logFacts(judged)) : [],
  };
}
