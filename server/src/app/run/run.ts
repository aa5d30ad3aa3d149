import { suggest } from '../../core/command-line';
import { Failure, type FailureData } from '../../core/failure';
import type { Plan, Step } from '../../core/plan/plan';
import { isSettled } from '../../core/proof/step-state';
import { plural } from '../../core/text/words';
import type { Evidence } from '../../host/progress-record';
import { previewCommit, type CommitPreview } from '../commit/commit';
import { needsApproval } from './gate';
import { gateSummary } from './gate-record';
import { begin, guardBranch, guardGate, guardLooseEdits } from '../commit/guards';
import { judgeAlone, judgePlan, type Judged } from '../project/judge';
import { checkDoneWhen, labelOf, runStep } from './run-step';
import type { PlanRef } from '../project/select-plans';
import { Session, type Danger, type Watcher } from './session';
import { blockerOf } from '../project/status';
import { firstOpen, statusesOf, type StepStatus } from '../project/step-states';
import { stopReport } from './stop-report';
import { wayOn } from './next-command';

export interface RunOptions {
  /** This step alone, even if it has passed. */
  step?: number;
  until?: number;
  commit?: boolean;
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

/** The command line that asks for this run, so that a suggestion does no more and no less than was asked. */
export const runLine = (path: string, { step, until, commit, note, again }: RunOptions): string =>
  suggest(
    'run',
    path,
    ...(step ? ['--step', step] : []),
    ...(until ? ['--until', until] : []),
    ...(commit ? ['--commit'] : []),
    ...(note ? ['--note', note] : []),
    ...(again ? ['--again'] : []),
  );

/** Carries a task from its first open step to the first that differs or needs a person. */
export async function run(ref: PlanRef, options: RunOptions, watcher: Watcher): Promise<RunResult> {
  const { project, path } = ref;
  const judged = judgeAlone(ref, options.plan);
  for (const number of [options.step, options.until]) if (number !== undefined) stepAt(judged, number);
  if (judged.task.plan.steps.length === 0)
    throw new Failure('not_found', `${path} has no steps to run.`, [suggest('apply', path)]);
  const inChain = await judgePlan(ref);
  const { finished, progress } = inChain.task;
  const onlyClosing = finished !== undefined && !options.again;
  if (onlyClosing && !progress.closing)
    return {
      outcome: 'done',
      step: null,
      finished,
      message: `This task is finished: ${finished}. Nothing was run.`,
      ran: [],
    };

  const blocker = !finished && progress.steps.length === 0 && blockerOf(inChain);
  if (blocker) project.warn(`${blocker.task.path} comes before this task, and is not done.`);

  const task = new TaskRun(ref, { ...options, plan: judged.task.plan });
  try {
    return await Session.open(project, watcher, (session) =>
      onlyClosing ? task.close(session) : task.carryOut(session, finished !== undefined),
    );
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    return task.stop(error);
  }
}

class TaskRun {
  private readonly result: Pick<RunResult, 'ran' | 'gate' | 'gateState' | 'dangers'> = { ran: [] };
  private at?: Step;

  constructor(
    private readonly ref: PlanRef,
    private readonly options: RunOptions,
  ) {}

  private judge(): Judged {
    return judgeAlone(this.ref, this.options.plan);
  }

  async carryOut(session: Session, startsOver: boolean): Promise<RunResult> {
    const { project, path } = this.ref;
    const { step: only, until = Infinity } = this.options;
    await guardBranch(this.judge());
    // Where the boxes are what finished the task, doing it again goes by the records alone.
    const ignoresBoxes = startsOver && this.judge().task.plan.steps.every((step) => step.box?.ticked ?? true);
    const isOpen = ({ state, record }: StepStatus): boolean => !isSettled(ignoresBoxes ? record?.state : state);
    const start = this.judge();
    const isAfresh = startsOver && only === undefined && !statusesOf(start).some(isOpen);
    const steps =
      only === undefined
        ? statusesOf(start)
            .filter((status) => (isAfresh ? ignoresBoxes || !status.step.box?.ticked : isOpen(status)))
            .map(({ step }) => step)
            .filter(({ number }) => number <= until)
        : [stepAt(start, only)];
    const baseline = await begin(start, steps, only === undefined);

    for (const step of steps) {
      let judged = this.judge();
      this.at = step;
      if (session.watcher.signal?.aborted) throw new Failure('interrupted', 'The run was cancelled.');
      if (only === undefined || step.reading.commits) guardLooseEdits(judged, step);
      if (step.reading.commits && !this.options.commit) {
        const message = `Ready to commit: step ${step.number} is next, and runs only on request.`;
        return {
          ...this.result,
          outcome: 'ready-to-commit',
          step: step.number,
          message,
          commit: previewCommit(judged),
        };
      }
      if (step.reading.commits) await guardGate(judged, step);
      this.askIfDangerous(session, step);
      // Only now, so that a run that is refused leaves the earlier one's progress alone.
      if (isAfresh && step === steps[0]) {
        project.store.update(path, () => ({ steps: [], gate: undefined, baseline, touched: [] }));
        judged = this.judge();
      }
      if (step.reading.commits) session.watcher.onCommit?.(previewCommit(judged));
      if (step.reading.commits && judged.task.plan.doneWhen.length > 0)
        project.store.update(path, () => ({ closing: true }));
      const { evidence, failure, gate } = await runStep(session, judged, step, {
        alone: only !== undefined,
        note: this.options.note,
      });
      this.result.ran.push({ number: step.number, title: step.title, evidence });
      if (gate) [this.result.gate, this.result.gateState] = [gateSummary(gate), gate.state];
      if (failure) return this.stop(failure, evidence);
    }
    const end = this.judge();
    const last = end.task.plan.steps.at(-1)!;
    const reachedEnd = only === undefined ? until >= last.number : only === last.number && firstOpen(end) === undefined;
    if (!reachedEnd)
      return this.done(steps.length === 1 ? `Step ${steps[0]!.number} passed.` : `The steps up to ${until} are done.`);
    guardLooseEdits(end);
    return this.close(session);
  }

  /** Checks "Done when". */
  async close(session: Session): Promise<RunResult> {
    const judged = this.judge();
    const { plan } = judged.task;
    this.at = plan.steps.at(-1);
    if (plan.doneWhen.length > 0) {
      this.askIfDangerous(session, { actions: plan.doneWhen.flatMap((item) => item.actions) });
      const { project, path } = this.ref;
      project.store.update(path, () => ({ closing: true }));
      const { evidence, failure } = await checkDoneWhen(session, judged);
      this.result.ran.push({ number: null, title: 'Done when', evidence });
      // It stays open while running it again could settle it, but a finished task is left in peace.
      const differs = failure !== undefined && failure.type !== 'paused';
      const staysOpen = failure?.type === 'interrupted' || (differs && !(await judgePlan(this.ref)).task.finished);
      if (!staysOpen) project.store.update(path, () => ({ closing: undefined }));
      if (failure) return this.stop(failure, evidence, '"Done when"');
    }
    const ticked = plan.steps.filter(
      (step, at) => judged.task.records[at]?.state !== 'passed' && judged.task.isDone(step),
    ).length;
    return this.done(
      `The task is done${ticked > 0 ? `; ${plural(ticked, 'step')} of ${plan.steps.length} ticked by hand, not checked` : ''}.`,
    );
  }

  stop(failure: Failure, evidence?: Evidence, place?: string): RunResult {
    const { path } = this.ref;
    const step = this.at?.number ?? null;
    const where = place ?? (this.at ? labelOf(this.at) : 'the start');
    const forPerson = failure.type === 'paused' && evidence !== undefined;
    const message = forPerson
      ? `${where[0]!.toUpperCase()}${where.slice(1)} needs a person: ${failure.message}`
      : this.at && evidence
        ? `Stopped at ${where}: ${failure.message}`
        : failure.message;
    const way = forPerson && !place ? wayOn(this.judge(), this.at!, evidence) : undefined;
    const retry = failure.suggestions.length === 0 && step && !place ? runLine(path, this.options) : undefined;
    const suggestions = [...failure.suggestions, way?.command ?? retry ?? []].flat();
    const error = new Failure(failure.type, message, suggestions, way?.tick ?? failure.tick).data;
    return {
      ...this.result,
      outcome: failure.type === 'paused' ? 'paused' : 'stopped',
      step,
      message,
      error,
      report: stopReport(path, where, failure, evidence),
    };
  }

  private done(message: string): RunResult {
    return { ...this.result, outcome: 'done', step: null, message };
  }

  private askIfDangerous(session: Session, step: Pick<Step, 'actions'>): void {
    const dangers = session.unapproved(step);
    if (dangers.length === 0) return;
    this.result.dangers = dangers;
    throw needsApproval(dangers, runLine(this.ref.path, this.options));
  }
}
