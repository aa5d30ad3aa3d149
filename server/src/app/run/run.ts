import { suggest } from '../../core/command-line';
import { Failure, type FailureData } from '../../core/failure';
import { commitSteps } from '../../core/plan/facts';
import type { Plan, Step } from '../../core/plan/plan';
import { blockerOf } from '../../core/proof/plan-state';
import type { Evidence } from '../../core/proof/records';
import type { Turn } from '../../core/proof/state';
import { plural } from '../../core/text/words';
import type { CommitPreview } from '../commit/preview';
import { judgeAlone, judgePlan, type Judged } from '../project/judge';
import type { PlanRef } from '../project/select-plans';
import { Session, type Danger, type Watcher } from '../session/session';
import { withoutSecrets } from './pauses';
import { TaskRun } from './task-run';

export interface RunOptions {
  /** This step alone, even if it has passed or is optional. */
  step?: number;
  /** With `step`: only this one of its commands that are not live, counted from 1. */
  onRequest?: number;
  until?: number;
  commit?: boolean;
  /** First accepts the pause that the last run ended on. */
  confirm?: boolean;
  note?: string;
  again?: boolean;
  /** Runs this reading of the plan in place of the file's. */
  plan?: Plan;
}

export interface RunResult {
  outcome: 'done' | 'ready-to-commit' | 'paused' | 'stopped';
  /** Where it stopped or paused. */
  step: number | null;
  message: string;
  error?: FailureData;
  /** What a pause asks of a person. */
  turn?: Turn;
  /** The stop report, as markdown. */
  report?: string;
  /** Why the task counted as finished, so that nothing was run. */
  finished?: string;
  gate?: string;
  gateState?: Evidence['state'];
  commit?: CommitPreview;
  dangers?: Danger[];
  /** What was run. "Done when" has no number. */
  ran: { number: number | null; title: string; evidence: Evidence }[];
}

export function stepAt({ task: { path, plan } }: Judged, number: number): Step {
  const step = plan.steps[number - 1];
  if (!step)
    throw new Failure('not_found', `${path} has no step ${number}; it has ${plural(plan.steps.length, 'step')}.`, [
      suggest('status', path),
    ]);
  return step;
}

/** Carries a task from its first open step to the first that differs or needs a person. */
export async function run(ref: PlanRef, options: RunOptions, watcher: Watcher): Promise<RunResult> {
  const { project, path } = ref;
  const judged = judgeAlone(ref, options.plan);
  const { plan } = judged.task;
  for (const number of [options.step, options.until]) if (number !== undefined) stepAt(judged, number);
  if (plan.abandoned)
    throw new Failure(
      'precondition',
      `${path} is ${plan.abandoned}, as its front matter says, so nothing of it is run.`,
    );
  if (plan.steps.length === 0) throw new Failure('not_found', `${path} has no steps to run.`, [suggest('apply', path)]);
  const inChain = await judgePlan(ref);
  const { finished, progress } = inChain.task;
  if (finished && !options.again && !mayRunAlone(inChain, options))
    return {
      outcome: 'done',
      step: null,
      finished,
      message: `This task is finished: ${finished}. Nothing was run.`,
      ran: [],
    };

  const blocker = !finished && progress.steps.length === 0 && blockerOf(inChain);
  if (blocker) project.warn(`${blocker.task.path} comes before this task, and is not done.`);
  // Where the boxes are all ticked, doing the task again goes by the records alone.
  const ignoresBoxes = options.again && plan.steps.every(({ box }) => box?.ticked ?? true);
  const reading = ignoresBoxes ? { ...plan, steps: plan.steps.map((step) => ({ ...step, box: undefined })) } : plan;
  const note = withoutSecrets(options.note);
  return Session.open(project, watcher, (session) =>
    new TaskRun(session, ref, reading, { ...options, note }).toItsEnd(),
  ).catch((error: unknown) => {
    if (!(error instanceof Failure)) throw error;
    return { outcome: 'stopped', step: null, message: error.message, error: error.data, ran: [] };
  });
}

/** A step of a finished task is run on request if it is optional, or if the task is done and nothing was committed. */
function mayRunAlone(
  { task: { plan, finishedAs, progress } }: Judged,
  { step, onRequest, confirm }: RunOptions,
): boolean {
  const number = step ?? (confirm && progress.pause?.named ? progress.pause.steps[0] : undefined);
  if (number === undefined) return false;
  const isUncommitted = finishedAs === 'done' && commitSteps(plan).length === 0;
  return onRequest !== undefined || plan.steps[number - 1]?.mark === 'optional' || isUncommitted;
}
