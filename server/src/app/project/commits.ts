// What the history says of plans: which of their subjects were committed, and which recorded commits still stand.
import { statSync } from 'node:fs';
import { subjectsOf } from '../../core/proof/finished';
import type { RecordedTask } from '../../core/proof/recorded-task';
import type { CommitRecord, Progress } from '../../core/proof/records';
import type { Commit, History } from '../../host/history';
import { commitsWithChangeOf } from '../../host/same-change';
import type { Project } from './project';

type Task = Pick<RecordedTask, 'path' | 'plan' | 'progress'>;

const commitsIn = ({ steps }: Progress): CommitRecord[] => steps.flatMap(({ commit }) => commit ?? []);

/** All that git is to be asked about a plan's commits. A plan with every box ticked and no record needs none. */
export function subjectsToLookFor({ plan, progress }: Task): string[] {
  if (progress.steps.length === 0 && plan.steps.every(({ box }) => box?.ticked)) return [];
  return [...subjectsOf(plan), ...commitsIn(progress).map(({ subject }) => subject)];
}

/**
 * For each task of a folder: the commit that has each of its subjects, and that was made after the plan was written.
 * One commit does for one task only.
 */
export async function committedSubjects(project: Project, tasks: Task[]): Promise<Map<string, string>[]> {
  const { history } = project;
  const wanted = tasks.flatMap(subjectsToLookFor);
  if (!history || wanted.length === 0) return tasks.map(() => new Map<string, string>());
  const index = await history.subjects(wanted);
  const taken = new Set<string>();
  const answers: Map<string, string>[] = [];
  for (const { path, plan, progress } of tasks) {
    const found = new Map<string, string>();
    const subjects = subjectsOf(plan);
    const mayMatter = progress.steps.length > 0 || subjects.every((subject) => index.commitsOf(subject).length > 0);
    for (const subject of mayMatter ? subjects : []) {
      for (const commit of index.commitsOf(subject).toReversed()) {
        if (found.has(subject) || taken.has(commit.hash) || !(await isAfterPlan(project, history, path, commit)))
          continue;
        found.set(subject, commit.hash);
        taken.add(commit.hash);
      }
    }
    answers.push(found);
  }
  return answers;
}

/** When a plan was written, in seconds: by the commit that added it or, if git does not hold it, by its file. */
export async function writtenAt(project: Project, path: string): Promise<number> {
  const origin = await project.history?.originOf(path);
  const stats = origin ? undefined : statSync(project.absolute(path), { throwIfNoEntry: false });
  return origin?.time ?? (stats ? Math.min(stats.birthtimeMs || Infinity, stats.mtimeMs) : Date.now()) / 1000;
}

async function isAfterPlan(project: Project, history: History, path: string, commit: Commit): Promise<boolean> {
  const origin = await history.originOf(path);
  const written = await writtenAt(project, path);
  if (!origin || commit.time !== written) return commit.time > written;
  return commit.hash === origin.commit || history.isAncestor(origin.commit, commit.hash);
}

/** Those of a plan's recorded commits that HEAD holds unreverted, as they are or after a rebase or squash. */
export async function standingCommits(project: Project, progress: Progress): Promise<Set<string>> {
  const { history } = project;
  const commits = commitsIn(progress);
  if (!history || commits.length === 0) return new Set();
  const index = await history.subjects(commits.map(({ subject }) => subject));
  const standing = new Set<string>();
  for (const commit of commits) {
    const namesakes = index.commitsOf(commit.subject).map(({ hash }) => hash);
    const isRewritten = async (): Promise<boolean> => {
      if (commit.files.length === 0) return namesakes.length > 0;
      const all = [progress, ...project.store.all()].flatMap(commitsIn);
      const same = await history.once(`change of ${commit.hash}`, (git) => commitsWithChangeOf(git, commit, all));
      return same.some((hash) => !index.isReverted(hash));
    };
    if (namesakes.includes(commit.hash) || (await isRewritten())) standing.add(commit.hash);
  }
  return standing;
}
