import { suggest } from '../../core/command-line';
import { Failure } from '../../core/failure';
import type { Progress, RunRecord, StepRecord, Undone } from '../../core/proof/records';
import { taskOf } from '../../core/proof/tasks';
import type { Change } from '../../core/proof/tree';
import { listed, plural } from '../../core/text/words';
import { textOf } from '../../core/workspace';
import { KEPT_DAYS } from '../../host/checkpoints/prune';
import { restoreFiles, type Restoration } from '../../host/restore';
import { previewOf, type FilePreview } from '../edit/file-preview';
import { judgeAlone, type Judged } from '../project/judge';
import type { Project } from '../project/project';
import type { PlanRef } from '../project/select-plans';
import { stepAt } from '../run/run';
import { changesOfRuns } from './changes-of-runs';
import { reversalOf, type Obstacle } from './reversal';
import { stagedAsTheyAre, unstage } from './unstage';

export interface UndoOptions {
  /** Back to before this step. The default is before the task that ran last. */
  step?: number;
  dryRun?: boolean;
  /** A file whose later changes cannot be told from the steps' goes back whole. */
  force?: boolean;
}

export interface UndoResult {
  message: string;
  /** It takes back the last undo. */
  isRedo: boolean;
  /** The first step that is taken back. */
  step: number;
  files: Restoration[];
  previews: FilePreview[];
}

/**
 * Returns the files to the checkpoint before a step or task, and leaves other changes alone. The same undo, asked for
 * again before anything else has run, takes that undo back.
 */
export function undo(ref: PlanRef, options: UndoOptions): Promise<UndoResult> {
  const work = async (): Promise<UndoResult> => {
    const judged = judgeAlone(ref);
    if (options.step !== undefined) stepAt(judged, options.step);
    const { undone, runs } = judged.task.progress;
    const isRedo = undone?.earlier && undone.asked === options.step && undone.runs === runs.length;
    return isRedo ? redo(ref, undone, options) : undoRuns(judged, options);
  };
  return options.dryRun ? work() : ref.project.exclusively(work);
}

async function undoRuns(judged: Judged, options: UndoOptions): Promise<UndoResult> {
  const { project, path, progress } = judged.task;
  const { first, runs } = runsToUndo(judged, options.step);
  if (runs.length === 0) {
    const message = `There is nothing to undo: no step of ${path}${options.step ? ` from ${options.step} on` : ''} has a checkpoint.`;
    return { message, isRedo: false, step: first, files: [], previews: [] };
  }
  const files = await reverse({ project, path }, await changesOfRuns(judged, runs), options);
  const records = judged.task.records.slice(first - 1).filter((record) => record !== undefined);
  const commits = records.flatMap(({ commit }) => commit?.hash.slice(0, 7) ?? []);
  const message = [
    `${plural(files.length, 'file')} ${options.dryRun ? 'would go' : 'went'} back to before step ${first}.`,
    ...(commits.length > 0
      ? [`No commit is rewritten: ${listed(commits)} ${commits.length === 1 ? 'stays' : 'stay'} in the history.`]
      : []),
    ...(options.dryRun ? [] : ['The same undo again takes this back.']),
  ].join(' ');
  const result = { message, isRedo: false, step: first, files, previews: files.map(previewOfRestoration) };
  if (options.dryRun) return result;

  // Saved first, so that what is about to be overwritten outlives a kill. An undo that was cut short is added to.
  const cutShort = progress.undone && !progress.undone.earlier ? progress.undone.changes : [];
  const changes = [...cutShort, ...(await stored(project, files))];
  const undone: Undone = { asked: options.step, first, changes, runs: progress.runs.length - runs.length };
  project.store.update(path, () => ({ undone }));
  const staged = await stagedAsTheyAre(project, files);
  write(project, files);
  await unstage(project, staged);
  project.store.update(path, () => ({
    ...withoutRuns(judged.task, runs, records),
    undone: { ...undone, earlier: recordsIn(progress) },
  }));
  return result;
}

async function redo(ref: PlanRef, { changes, earlier, first }: Undone, options: UndoOptions): Promise<UndoResult> {
  const files = await reverse(ref, changes, options);
  const message = `The last undo ${options.dryRun ? 'would be' : 'is'} taken back: ${plural(files.length, 'file')} as before it.`;
  if (!options.dryRun) {
    write(ref.project, files);
    ref.project.store.update(ref.path, () => ({
      doneWhen: undefined,
      pause: undefined,
      ...earlier,
      undone: undefined,
    }));
  }
  return { message, isRedo: true, step: first, files, previews: files.map(previewOfRestoration) };
}

/** The runs of a step and of all that follow it. With no step, that is the first of the task that ran last. */
function runsToUndo(
  { task: { plan, progress, records } }: Judged,
  asked?: number,
): { first: number; runs: RunRecord[] } {
  // Steps may have been added to the plan since.
  const numberOf = (run: RunRecord): number =>
    records[run.number - 1]?.key === run.step
      ? run.number
      : records.findIndex((record) => record?.key === run.step) + 1 || run.number;
  const numbers = progress.runs.map(numberOf);
  const latest = plan.steps[Math.min(numbers.at(-1) ?? 1, plan.steps.length) - 1];
  const first =
    asked ?? plan.steps.find((step) => taskOf(plan, step).heading === taskOf(plan, latest!).heading)?.number ?? 1;
  return { first, runs: progress.runs.filter((_, at) => numbers[at]! >= first) };
}

async function reverse(
  { project, path }: PlanRef,
  changes: Change[],
  { step, force = false }: UndoOptions,
): Promise<Restoration[]> {
  const { files, obstacles } = await reversalOf(project, changes, force);
  const pathsOf = (reason: Obstacle['reason']): string[] =>
    obstacles.filter((one) => one.reason === reason).map((one) => one.path);
  const unsaved = files
    .map((file) => file.path)
    .filter((name) => textOf(project.workspace.read(name)) !== textOf(project.disk.read(name)));
  const [changed, blocked, notHeld] = [pathsOf('changed'), pathsOf('blocked'), pathsOf('not-held')];
  if (unsaved.length > 0) throw new Failure('conflict', `Nothing was undone: save ${listed(unsaved)} first.`);
  if (blocked.length > 0)
    throw new Failure(
      'conflict',
      `Nothing was undone: another file or folder now stands in the way of ${listed(blocked)}. Move it aside.`,
    );
  const gone = `the earlier content of ${listed(notHeld)} is not held. Checkpoints are kept for up to ${KEPT_DAYS} days`;
  const forced = [suggest('undo', path, ...(step ? ['--step', step] : []), '--force')];
  if (changed.length > 0 && !force)
    throw new Failure(
      'conflict',
      `Nothing was undone: ${listed(changed)} changed again since, in the same lines. A forced undo takes those changes back too, and can be undone in turn.`,
      forced,
    );
  if (notHeld.length > 0 && !force)
    throw new Failure('conflict', `Nothing was undone: ${gone}. A forced undo takes back the rest.`, forced);
  if (notHeld.length > 0) project.warn(`Not all is taken back: ${gone}.`);
  return files;
}

function write(project: Project, files: Restoration[]): void {
  restoreFiles(project.root, project.store.folder, files);
  project.disk.forgetListing();
}

/** What writing the files will change, with both sides of each in the store. */
async function stored({ checkpoints }: Project, files: Restoration[]): Promise<Change[]> {
  const sides = files.flatMap(({ now, wanted }) => [now, wanted].filter((side) => side !== undefined));
  const blobs = await checkpoints.store(sides.map(({ bytes }) => bytes));
  const entries = new Map(sides.map((side, at) => [side, { blob: blobs[at]!, mode: side.mode }]));
  return files.map(({ path, now, wanted }) => ({
    path,
    before: now && entries.get(now),
    after: wanted && entries.get(wanted),
  }));
}

const recordsIn = ({ steps, runs, doneWhen, pause }: Progress): Undone['earlier'] => ({ steps, runs, doneWhen, pause });

/** Where a commit stays, so do the steps' records: they show that its work is no longer in the files. */
function withoutRuns({ progress }: Judged['task'], runs: RunRecord[], records: StepRecord[]): Partial<Progress> {
  const dropped = records.some(({ commit }) => commit) ? [] : records;
  return {
    steps: progress.steps.filter((record) => !dropped.includes(record)),
    runs: progress.runs.filter((run) => !runs.includes(run)),
    doneWhen: undefined,
    pause: undefined,
  };
}

const previewOfRestoration = ({ path, now, wanted }: Restoration): FilePreview =>
  previewOf(path, now?.bytes, wanted?.bytes);
