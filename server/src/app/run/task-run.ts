// The run loop: it asks the state function what is next, does that, and asks again.
import { Failure } from '../../core/failure';
import type { Plan, Step } from '../../core/plan/plan';
import { doneWhenStatusOf } from '../../core/proof/gate-status';
import { nextMove, toCheckAgain } from '../../core/proof/next-move';
import { doneWhenQuestions } from '../../core/proof/questions';
import type { Pause } from '../../core/proof/records';
import type { StepStatus } from '../../core/proof/state';
import { unsafeCommands } from '../../core/proof/step-commands';
import { isSettled } from '../../core/proof/step-state';
import { cannotJudge, statusesOf } from '../../core/proof/step-status';
import { wasCommittedByHand } from '../../core/proof/task-record';
import { taskOf } from '../../core/proof/tasks';
import type { TreeId } from '../../core/proof/tree';
import { plural } from '../../core/text/words';
import { reopenChangedCommit, withWayOut } from '../commit/aftermath';
import { guardCommit, guardEarlierSteps } from '../commit/guards';
import { previewCommit } from '../commit/preview';
import { keepsChanging } from '../gate/judge-gate';
import { judgeNow, type Judged } from '../project/judge';
import type { PlanRef } from '../project/select-plans';
import type { Session } from '../session/session';
import { Answers } from './answers';
import { cautionsBefore, commandCautions, overwriteCautions, repeatCaution } from './cautions';
import { checkDoneWhen } from './done-when';
import { guardBranch, guardCleanTree, guardEdits, guardLooseEdits } from './guards';
import { requestedStep, runOnRequest } from './on-request';
import { guardHiddenFiles, targetsOf, writtenByCommands } from './overwrites';
import { acceptPause } from './pauses';
import type { RunOptions, RunResult } from './run';
import { runStep } from './run-step';
import { forgetSteps } from './save-steps';
import { tickWhole } from './tick';
import { turnGreen } from './turn-green';
import { workWords } from './turn-message';

/** A check is run again when files changed while it ran, but not for ever. */
const MOST_RUNS_OF_A_STEP = 4;

/** The run ends here, with this result. */
type End = RunResult | undefined;

export class TaskRun {
  judged!: Judged;
  /** The step that is under way, or that ran last. */
  at?: Step;
  private readonly answers = new Answers(this);
  /** The steps that this run is to check again, though they may stand once the steps before them do. */
  private readonly reopened = new Set<number>();
  /** Set while the task is to start over, which forgets its records once its first step may run. */
  private startsOver = false;

  constructor(
    private readonly session: Session,
    readonly ref: PlanRef,
    private readonly plan: Plan,
    public options: RunOptions,
  ) {}

  async toItsEnd(): Promise<RunResult> {
    try {
      return await this.carryOut();
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      return this.answers.stop(error);
    }
  }

  async look(tree?: TreeId): Promise<void> {
    this.judged = await judgeNow(this.ref, this.plan, tree);
  }

  private get statuses(): StepStatus[] {
    const statuses = statusesOf(this.judged);
    if (this.startsOver) return statuses.map(({ step, isRequired }) => ({ step, isRequired, state: 'todo' }));
    return toCheckAgain(this.plan, statuses, this.reopened);
  }

  private async carryOut(): Promise<RunResult> {
    const { project, path } = this.ref;
    await this.look();
    await guardBranch(this.judged);
    const accepted = this.options.confirm ? acceptPause(this.judged, this.options.note) : undefined;
    if (accepted) await this.look(this.judged.task.present?.tree);
    if (accepted?.named && accepted.kind !== 'confirm')
      this.options = { ...this.options, step: this.options.step ?? accepted.steps[0] };
    await this.endTickedTurn();
    const { step: only, until = Infinity, again } = this.options;
    const open = this.statuses.filter(({ state, isRequired }) => isRequired && !isSettled(state));
    this.startsOver = Boolean(again) && only === undefined && open.length === 0 && accepted?.kind !== 'confirm';
    const [lost] = open.filter(({ cause }) => cause === 'lost' || cause === undefined);
    for (const { step, record } of open)
      if (record && lost && lost.step.number < step.number) this.reopened.add(step.number);
    const ahead = this.statuses.filter(({ step, state, isRequired }) =>
      only === undefined ? isRequired && !isSettled(state) && step.number <= until : step.number === only,
    );
    await guardCleanTree(this.judged);
    await guardEdits(this.judged, this.options.onRequest ? [] : ahead.map(({ step }) => step), only === undefined);
    if (this.judged.task.progress.pause) project.store.update(path, () => ({ pause: undefined }));
    if (only !== undefined) return this.namedStep(only, accepted);
    const end = await this.moveOn(({ step }) => step.number <= until);
    if (end || until >= this.plan.steps.length) return end ?? this.close();
    return this.answers.done(
      ahead.length === 1 ? this.outcomeOf(ahead[0]!.step) : `The steps up to ${until} are done.`,
    );
  }

  /** An implementer who ticks the box has ended their turn, and what they changed in it is what the tick stands on. */
  private async endTickedTurn(): Promise<void> {
    const ticked = statusesOf(this.judged).find(({ state, record }) => state === 'ticked' && record?.turn);
    if (!ticked) return;
    await tickWhole(this.judged, ticked);
    await this.look();
  }

  /** Goes through the steps that are chosen, until all of them stand. */
  private async moveOn(isChosen: (status: StepStatus) => boolean): Promise<End> {
    for (;;) {
      const move = nextMove(this.plan, this.statuses.filter(isChosen));
      const end =
        move && (move.kind === 'ask' ? await this.answers.ask(move.statuses) : await this.step(move.status, false));
      if (!move || end) return end;
    }
  }

  private async namedStep(number: number, accepted?: Pause): Promise<RunResult> {
    const status = this.statuses[number - 1]!;
    const { step } = status;
    if (this.options.onRequest) return this.requestedCommand(step, this.options.onRequest);
    const task = taskOf(this.plan, step);
    const isInTask = (other: StepStatus): boolean => other.step.number <= number && task.steps.includes(other.step);
    if (step.reading.commits && this.options.commit) {
      this.at = step;
      const remarks = guardEarlierSteps(this.judged, step);
      if (remarks.length > 0) return this.answers.ask(remarks);
    }
    const isAnswered = accepted?.kind === 'confirm' && accepted.steps.includes(number) && isSettled(status.state);
    const end = isAnswered ? undefined : await this.step(status, true);
    if (end) return end;
    // A hook may have changed the commit, and files may have changed while a check ran.
    const isOwn = (other: StepStatus): boolean =>
      step.reading.commits ? isInTask(other) : other.step === step && other.cause === 'tree-changed';
    const afterwards = await this.moveOn(isOwn);
    if (afterwards) return afterwards;
    const now = this.statuses[number - 1]!;
    if (now.cause === 'question' || now.cause === 'remark') return this.answers.ask([now]);
    const isLast = number === this.plan.steps.length && !nextMove(this.plan, statusesOf(this.judged));
    return isLast ? this.close() : this.answers.done(this.outcomeOf(step));
  }

  private async requestedCommand(step: Step, position: number): Promise<RunResult> {
    this.at = step;
    const requested = requestedStep(this.judged, step, position);
    const paused = await this.answers.pauseBefore([step], commandCautions(this.session, this.judged, [], requested));
    if (paused) return paused;
    const { evidence, failure } = await runOnRequest(this.session, this.judged, requested);
    this.answers.noteRun(step, evidence);
    return failure
      ? this.answers.stop(failure, evidence)
      : this.answers.done(`The command ran. Step ${step.number} is as it was.`);
  }

  private async step(status: StepStatus, named: boolean): Promise<End> {
    const { session, judged, options } = this;
    const { step, reason } = status;
    const { commits } = step.reading;
    this.at = step;
    if (session.watcher.signal?.aborted) throw new Failure('interrupted', 'The run was cancelled.');
    if (this.answers.runsOf(step) >= MOST_RUNS_OF_A_STEP)
      throw keepsChanging(`Step ${step.number} ${reason}, each time.`);
    if (!named || commits) guardLooseEdits(judged, step);
    if (commits && !named && wasCommittedByHand(judged, status)) {
      await tickWhole(judged, status, 'Committed by hand.');
      return this.look().then(() => undefined);
    }
    if (commits && !options.commit) return this.answers.readyToCommit(step);
    if (commits) await guardCommit(judged, step);
    await guardHiddenFiles(judged.task.project, [...targetsOf(judged, step), ...writtenByCommands(judged, step)]);
    const cautions = [
      ...cautionsBefore(session, judged, status, named),
      ...(await overwriteCautions(judged, status, named)),
    ];
    const paused = await this.answers.pauseBefore([step], cautions, named);
    if (paused) return paused;
    if (this.startsOver) return this.startOver(step);
    if (commits) session.watcher.onCommit?.(previewCommit(judged));

    const agreed = step.reading.unread
      .map(({ words }) => words)
      .filter((words) => cautions.some((one) => one.words === words));
    const { record, failure, gate } = await runStep(session, judged, status, { named, note: options.note, agreed });
    this.reopened.delete(step.number);
    this.answers.noteRun(step, record, gate);
    if (failure?.tick === 'gate') {
      const words = step.reading.unread.map((unread) => unread.words);
      return this.answers.pause([step], { kind: 'confirm', words, message: failure.message }, record, 'gate');
    }
    if (failure?.type === 'differs') {
      reopenChangedCommit(judged, step);
      return this.answers.stop(withWayOut(judged, status, record, failure), record);
    }
    if (failure) return this.answers.stop(failure, record);
    await turnGreen(judged, step, record);
    await this.look(record.after);
    if (!record.turn) return undefined;
    return this.answers.pause(
      [step],
      { kind: 'work', words: workWords(this.judged, step), message: record.message!, named },
      record,
    );
  }

  /** Only now, so that a run that is refused leaves the earlier one's progress alone. */
  private async startOver(first: Step): Promise<End> {
    const { project, path } = this.ref;
    forgetSteps(this.judged, this.plan.steps);
    project.store.update(path, () => ({ gate: undefined, doneWhen: undefined }));
    this.startsOver = false;
    await this.look();
    return this.step(this.statuses[first.number - 1]!, false);
  }

  /** Checks "Done when", once every step stands. */
  private async close(): Promise<RunResult> {
    const { plan, session } = this;
    this.at = undefined;
    guardLooseEdits(this.judged);
    this.at = plan.steps.at(-1);
    const last = doneWhenStatusOf(this.judged);
    if (last?.state === 'todo' || last?.state === 'failed') {
      const actions = plan.doneWhen.flatMap((item) => item.actions);
      const unsafe = last.state === 'todo' && last.reason ? plan.doneWhen.flatMap((item) => unsafeCommands(item)) : [];
      const repeats = unsafe.map((command) => repeatCaution(command, last.reason!));
      const paused = await this.answers.pauseBefore(
        [],
        [...commandCautions(session, this.judged, plan.doneWhen, { actions }), ...repeats],
      );
      if (paused) return paused;
      const { evidence, failure } = await checkDoneWhen(session, this.judged);
      this.answers.noteRun(undefined, evidence);
      if (failure) return this.answers.stop(failure, evidence, '"Done when"');
      await this.look();
      const end = await this.moveOn(() => true);
      if (end) return end;
    }
    const { doneWhen } = this.judged.task;
    const words = plan.doneWhen.length > 0 ? doneWhenQuestions(plan, doneWhen) : [];
    if (words.length > 0)
      return this.answers.pause([], { kind: 'confirm', words, message: `${cannotJudge(words)}.` }, doneWhen);
    const required = this.statuses.filter(({ isRequired }) => isRequired);
    const ticked = required.filter(({ state }) => state === 'ticked').length;
    return this.answers.done(
      `The task is done${ticked > 0 ? `; ${plural(ticked, 'step')} of ${required.length} ticked by hand, not checked` : ''}.`,
    );
  }

  private outcomeOf({ number }: Step): string {
    return `Step ${number} ${this.statuses[number - 1]!.state === 'ticked' ? 'is ticked' : 'passed'}.`;
  }
}
