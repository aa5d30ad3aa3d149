import { byTaskNumber, judgeChain, taskNumber } from '../../core/edits/chain';
import type { JudgedEdit } from '../../core/edits/simulate';
import { Failure } from '../../core/failure';
import type { Plan } from '../../core/plan/plan';
import { finishOf, hasRecords, seemsFinished } from '../../core/proof/finished';
import type { JudgedRecords, Present } from '../../core/proof/recorded-task';
import type { TreeId } from '../../core/proof/tree';
import { folderOf, joinPath } from '../../core/text/paths';
import { unique } from '../../core/text/words';
import { isUntouched } from '../../core/verify/carried-out';
import type { Workspace } from '../../core/workspace';
import { landedAmong } from '../verify/landed-plans';
import { committedSubjects, subjectsToLookFor } from './commits';
import { needsPresent, Survey } from './present';
import type { Project } from './project';
import type { PlanRef } from './select-plans';
import { track, withFacts, type TrackedTask } from './track';

export type { TrackedTask };

export type Judged = JudgedRecords<TrackedTask>;

/** The numbered tasks in a plan's folder, in order; or the plan alone, if it has no number. */
export function chainPaths({ project, path }: PlanRef): string[] {
  if (taskNumber(path) === undefined) return [path];
  const siblings = project.disk.namesIn(folderOf(path)).map((name) => joinPath(folderOf(path), name));
  return [
    path,
    ...siblings.filter((other) => other !== path && taskNumber(other) !== undefined && project.isPlan(other)),
  ].sort(byTaskNumber);
}

/** How the files stand for each plan that has records, by its path. It takes one checkpoint, or none. */
export async function lookAt(
  project: Project,
  paths: string[],
  survey = (): Promise<Survey> => Survey.take(project),
): Promise<Map<string, Present>> {
  const tasks = paths.map((path) => track(project, path));
  const landed = await landedOf(project, tasks);
  const isSettled = (task: TrackedTask): boolean =>
    landed.has(task.path) && taskNumber(task.path) === undefined && !needsPresent(task);
  return lookAtTasks(
    project,
    tasks.filter((task) => !isSettled(task)),
    survey,
  );
}

const mayHaveLanded = (task: TrackedTask): boolean =>
  !hasRecords(task) && !seemsFinished(task) && !isUntouched(task.plan, task.workspace);

/** Ask about all plans at once: each then finds its answer ready. */
const landedOf = (project: Project, tasks: TrackedTask[]): Promise<Set<string>> =>
  landedAmong(
    project,
    tasks.filter(mayHaveLanded).map(({ path }) => path),
  );

async function lookAtTasks(
  project: Project,
  all: TrackedTask[],
  survey: () => Promise<Survey>,
): Promise<Map<string, Present>> {
  const subjects = all.flatMap(subjectsToLookFor);
  // From here on each plan finds its answer ready.
  if (subjects.length > 0) void project.history?.subjects(subjects);
  const tasks = project.isTrusted ? all.filter(needsPresent) : [];
  const presents = tasks.length > 0 ? await (await survey()).presentsOf(tasks) : [];
  return new Map(tasks.map(({ path }, at) => [path, presents[at]!]));
}

/** Judges the tasks of a folder, each after the unfinished ones before it. */
export async function judgeTasks(
  project: Project,
  paths: string[],
  presents: ReadonlyMap<string, Present>,
  workspace: Workspace = project.workspace,
): Promise<Judged[]> {
  const tracked = paths.map((path) => track(project, path, project.plan(path), workspace));
  const landed = await landedOf(project, tracked);
  // A plan that has landed needs no subjects, except to keep its commit from an open task beside it.
  const subjects = await committedSubjects(project, landed.size === tracked.length ? [] : tracked);
  const tasks = tracked.map((task, at) => withFacts(task, presents.get(task.path), subjects[at] ?? new Map()));
  for (const task of tasks) if (landed.has(task.path)) task.landed = 'most of its code has landed';
  // Whether a task is finished rests on its edits, which are judged by whether it is. A first guess mostly holds.
  for (const task of tasks) task.finished = seemsFinished(task) ? 'it seems so' : undefined;
  const chain = judgeChain(tasks, workspace);
  const finishes = chain.map(finishOf);
  const wasRight = tasks.every((task, at) => Boolean(task.finished) === Boolean(finishes[at]));
  tasks.forEach((task, at) => Object.assign(task, { finished: finishes[at]?.why, finishedAs: finishes[at]?.as }));
  return wasRight ? chain : judgeChain(tasks, workspace);
}

/** Judges each plan after the unfinished tasks before it, and each folder once. */
export async function judgePlans(refs: PlanRef[], workspaceFor?: (chain: string[]) => Workspace): Promise<Judged[]> {
  const known = new Map<string, Judged>();
  for (const project of unique(refs.map((ref) => ref.project))) {
    const chains = new Map<string, string[]>();
    for (const ref of refs) {
      const paths = ref.project === project && !chains.has(ref.path) ? chainPaths(ref) : [];
      for (const path of paths) if (!chains.has(path)) chains.set(path, paths);
    }
    const presents = await lookAt(project, [...chains.keys()]);
    for (const paths of unique(chains.values()))
      for (const one of await judgeTasks(project, paths, presents, workspaceFor?.(paths)))
        known.set(project.absolute(one.task.path), one);
  }
  return refs.map(({ project, path }) => known.get(project.absolute(path))!);
}

export const judgePlan = async (ref: PlanRef): Promise<Judged> => (await judgePlans([ref]))[0]!;

/** Judges a plan against the files as they are, with its records held against them: what a run goes by. */
export async function judgeNow({ project, path }: PlanRef, plan?: Plan, tree?: TreeId): Promise<Judged> {
  const task = readable(track(project, path, plan));
  const [presents, [subjects]] = await Promise.all([
    lookAtTasks(project, [task], () => Survey.take(project, tree)),
    committedSubjects(project, [task]),
  ]);
  return judgeChain([withFacts(task, presents.get(path), subjects!)], project.workspace)[0]!;
}

/** Judges a plan's edits against the files as they are. It takes no checkpoint, so it cannot tell which steps stand. */
export const judgeAlone = ({ project, path }: PlanRef, plan?: Plan): Judged =>
  judgeChain([readable(track(project, path, plan))], project.workspace)[0]!;

/** Judges the edits of the same reading again, as commands may have changed the files. Its steps stand as they did. */
export function judgeAgain({ task }: Judged): Judged {
  const { project, path, plan, records, present, committedSubjects: subjects } = task;
  return judgeChain([{ ...withFacts(track(project, path, plan), present, subjects), records }], project.workspace)[0]!;
}

function readable(task: TrackedTask): TrackedTask {
  if (task.plan.refusal) throw new Failure('invalid', `${task.path}: ${task.plan.refusal}`);
  return task;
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
