import { gateOf } from '../../core/plan/facts';
import type { Plan, Step } from '../../core/plan/plan';
import { lostWork } from '../../core/proof/lost-work';
import { recordOf, type Present, type RecordedTask } from '../../core/proof/recorded-task';
import type { Evidence } from '../../core/proof/records';
import { textOf, type Workspace } from '../../core/workspace';
import { syntax } from '../../host/grammars';
import type { Project } from './project';
import { doneWhenKey, editKey, keyOf, recordsOf } from './step-records';

export interface TrackedTask extends RecordedTask {
  project: Project;
  /** The files as it was judged against them. Whoever remembers a judgement sees here what it rests on. */
  workspace: Workspace;
}

/** A plan with its records, before they are held against the files. */
export function track(
  project: Project,
  path: string,
  plan = project.plan(path),
  workspace: Workspace = project.workspace,
): TrackedTask {
  const progress = project.store.read(path);
  const { doneWhen, edits } = progress;
  const hasEdits = Object.keys(edits).length > 0;
  return {
    project,
    workspace,
    path,
    plan,
    progress,
    records: recordsOf(plan, progress),
    doneWhen: doneWhen && (doneWhen.key ?? doneWhenKey(plan)) === doneWhenKey(plan) ? doneWhen : undefined,
    gate: gateRecord(project, path, plan),
    gateSetting: project.settings.gate,
    committedSubjects: new Map(),
    folders: project.folders,
    history: project.fileHistory,
    syntax,
    simulations: project.simulations,
    recordOf: (edit, target) => (hasEdits ? edits[editKey(edit, target)] : undefined),
    keyOf: (step) => keyOf(plan, step),
    keyOfEdit: editKey,
    textOf: (file) => textOf(workspace.read(file)),
    exists: (file) => workspace.read(file).kind !== 'absent',
    isDone(step) {
      return madeItsFiles(this, step);
    },
  };
}

export const withFacts = (
  task: TrackedTask,
  present: Present | undefined,
  committedSubjects: ReadonlyMap<string, string>,
): TrackedTask => ({ ...task, present, committedSubjects });

/** Whether the files that a step's commands copy and write are to be taken as made. */
function madeItsFiles(task: RecordedTask, step: Step): boolean {
  const record = recordOf(task, step);
  if (!record || record.unfinished || record.state === 'failed') return step.box?.ticked ?? false;
  const isGone = record.changes.some(({ path, after }) => !task.present && after && !task.exists(path));
  return !isGone && lostWork(task, step, record) === undefined;
}

/** A task's last gate. The setting's gate is the same one whether or not a plan was named to run it. */
export function gateRecord(project: Project, path: string, plan?: Plan): Evidence | undefined {
  const { gate: own, steps } = project.store.read(path);
  const shared = project.store.read('').gate;
  if (!plan || !shared || shared.commands[0]?.text !== project.settings.gate || gateOf(plan)) return own;
  const isUnderWay = steps.length > 0 || plan.steps.find(({ box }) => !box?.ticked)?.reading.commits;
  return isUnderWay && (!own || own.at < shared.at) ? shared : own;
}
