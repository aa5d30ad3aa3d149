import { byTaskNumber, judgeChain, taskNumber, type ChainTask, type JudgedTask } from '../../core/edits/chain';
import type { JudgedEdit } from '../../core/edits/simulate';
import { Failure } from '../../core/failure';
import { commitSubjects } from '../../core/plan/facts';
import type { Plan } from '../../core/plan/plan';
import { isSettled } from '../../core/proof/step-state';
import { oncePer } from '../../core/text/memo';
import { folderOf, joinPath } from '../../core/text/paths';
import type { Workspace } from '../../core/workspace';
import { syntax } from '../../host/grammars';
import type { Progress, StepRecord } from '../../host/progress-record';
import type { Project } from './project';
import type { PlanRef } from './select-plans';
import { copiesStand, editKey, recordsOf } from './step-records';

export interface TrackedTask extends ChainTask {
  project: Project;
  progress: Progress;
  /** By step, from 0. */
  records: (StepRecord | undefined)[];
}

export type Judged = JudgedTask<TrackedTask>;

const subjectsOf = oncePer(commitSubjects);

/** The numbered tasks in a plan's folder, in order; or the plan alone, if it has no number. */
export function chainPaths({ project, path }: PlanRef): string[] {
  if (taskNumber(path) === undefined) return [path];
  const siblings = project.disk.namesIn(folderOf(path)).map((name) => joinPath(folderOf(path), name));
  return [
    path,
    ...siblings.filter((other) => other !== path && taskNumber(other) !== undefined && project.isPlan(other)),
  ].sort(byTaskNumber);
}

export async function judgeTasks(
  project: Project,
  paths: string[],
  workspace: Workspace = project.workspace,
): Promise<Judged[]> {
  const subjects = paths.flatMap((path) => subjectsOf(project.plan(path)));
  const asked = project.history?.commitsOf(subjects);
  // Whether a task is finished matters only to the judging of later ones, so a lone task is judged while git answers.
  const [alone] = paths.length === 1 ? judgeChain([track(project, paths[0]!)], workspace) : [];
  const commits = (await asked) ?? new Map<string, string>();
  if (alone) {
    alone.task.finished = whyFinished(alone.task.plan, commits);
    return [alone];
  }
  const tasks = paths.map((path) => {
    const task = track(project, path);
    return { ...task, finished: whyFinished(task.plan, commits) };
  });
  return judgeChain(tasks, workspace);
}

/** Judges each plan after the unfinished tasks before it, and each folder once. */
export async function judgePlans(refs: PlanRef[]): Promise<Judged[]> {
  const known = new Map<string, Judged>();
  const judged: Judged[] = [];
  for (const ref of refs) {
    const { project, path } = ref;
    if (!known.has(project.absolute(path))) {
      for (const one of await judgeTasks(project, chainPaths(ref))) known.set(project.absolute(one.task.path), one);
    }
    judged.push(known.get(project.absolute(path))!);
  }
  return judged;
}

export const judgePlan = async (ref: PlanRef): Promise<Judged> => (await judgePlans([ref]))[0]!;

/** Judges a plan against the files as they are, which is what applying and running go by. */
export function judgeAlone({ project, path }: PlanRef, plan?: Plan): Judged {
  const task = track(project, path, plan);
  if (task.plan.refusal) throw new Failure('invalid', `${path}: ${task.plan.refusal}`);
  return judgeChain([task], project.workspace)[0]!;
}

/**
 * Edits that look applied in the files as they are, with no record of it, while an earlier task has yet to bring
 * their before blocks.
 */
export function onlySeemApplied(alone: Judged, inChain: Judged): Set<JudgedEdit> {
  return new Set(
    alone.edits.filter(
      ({ state, evidence }, at) =>
        state === 'applied' && inChain.edits[at]?.state === 'waiting' && evidence === 'place',
    ),
  );
}

export const refOf = ({ task: { project, path } }: Judged): PlanRef => ({ project, path });

function track(project: Project, path: string, plan = project.plan(path)): TrackedTask {
  const progress = project.store.read(path);
  const records = recordsOf(plan, progress);
  const hasEdits = Object.keys(progress.edits).length > 0;
  return {
    project,
    path,
    plan,
    progress,
    records,
    folders: project.folders,
    history: project.fileHistory,
    syntax,
    recordOf: (edit, target) => (hasEdits ? progress.edits[editKey(edit, target)] : undefined),
    isDone: (step) => {
      const record = records[step.number - 1];
      return record && isSettled(record.state) ? copiesStand(project, record) : (step.box?.ticked ?? false);
    },
  };
}

function whyFinished(plan: Plan, commits: ReadonlyMap<string, string | undefined>): string | undefined {
  const boxed = plan.steps.filter(({ box }) => box);
  if (boxed.length > 0 && boxed.every(({ box }) => box!.ticked)) return 'every box is ticked';
  const subjects = subjectsOf(plan);
  if (subjects.length === 0 || !subjects.every((subject) => commits.get(subject))) return undefined;
  return subjects.length === 1
    ? `commit ${commits.get(subjects[0]!)} has its subject`
    : `each of its ${subjects.length} commit subjects is in the history`;
}
