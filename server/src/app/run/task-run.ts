// The run loop: it asks the state function what is next, does that, and asks again.
import { suggest } from '../../core/command-line';
import { Failure } from '../../core/failure';
import type { Plan, Step } from '../../core/plan/plan';
import { doneWhenStatusOf } from '../../core/proof/gate-status';
import { nextMove, toCheckAgain } from '../../core/proof/next-move';
import { doneWhenQuestions } from '../../core/proof/questions';
import type { Evidence, Pause } from '../../core/proof/records';
import type { StepStatus } from '../../core/proof/state';
import { unsafeCommands } from '../../core/proof/step-commands';
import { isSettled } from '../../core/proof/step-state';
import { cannotJudge, statusesOf } from '../../core/proof/step-status';
import { taskOf } from '../../core/proof/tasks';
import type { TreeId } from '../../core/proof/tree';
import { turnOf } from '../../core/proof/turn';
import { listed, plural, unique } from '../../core/text/words';
import { previewCommit } from '../commit/commit';
import {
  guardBranch,
  guardCleanTree,
  guardEarlierSteps,
  guardEdits,
  guardGate,
  guardLooseEdits,
} from '../commit/guards';
import { guardCommitStart } from '../commit/guard-start';
import { filesWrittenBy, guardHiddenFiles } from '../undo/overwrites';
import { judgeNow, type Judged } from '../project/judge';
import type { PlanRef } from '../project/select-plans';
import { cautionsBefore, commandCautions, overwriteCautions, repeatCaution, type Caution } from './cautions';
import { checkDoneWhen } from './done-when';
import { gateSummary } from './gate-record';
import { workWords } from './hand-over';
import { requestedStep, runOnRequest } from './on-request';
import { acceptPause, openWords, savePause } from './pauses';
import { forgetSteps } from './records';
import type { RunOptions, RunResult } from './run';
import { runLine } from './run-line';
import { labelOf, runStep } from './run-step';
import type { Session } from './session';
import { stopReport } from './stop-report';
import { turnGreen } from './turn-green';

/** A check is run again when files changed while it ran, but not for ever. */
const MOST_RUNS_OF_A_STEP = 4;

/** The run ends here, with this result. */
type End = RunResult | undefined;

export class TaskRun {
  private readonly result: Pick<RunResult, 'ran' | 'gate' | 'gateState' | 'dangers'> = { ran: [] };
  private judged!: Judged;
  private at?: Step;
  /** The steps that this run is to check again, though they may stand once the steps before them do. */
  private readonly reopened = new Set<number>();
  /** Set while the task is to start over, which forgets its records once its first step may run. */
  private startsOver = false;

  constructor(
    private readonly session: Session,
    private readonly ref: PlanRef,
    private readonly plan: Plan,
    private options: RunOptions,
  ) {}

  async toItsEnd(): Promise<RunResult> {
    try {
      return await this.carryOut();
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      return this.stop(error);
    }
  }

  private async look(tree?: TreeId): Promise<void> {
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
      this.options = { step: accepted.steps[0], ...definedIn(this.options) };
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
    return this.done(ahead.length === 1 ? this.outcomeOf(ahead[0]!.step) : `The steps up to ${until} are done.`);
  }

  /** Goes through the steps that are chosen, until all of them stand. */
  private async moveOn(isChosen: (status: StepStatus) => boolean): Promise<End> {
    for (;;) {
      const move = nextMove(this.plan, this.statuses.filter(isChosen));
      const end = move && (move.kind === 'ask' ? await this.ask(move.statuses) : await this.step(move.status, false));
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
      if (remarks.length > 0) return this.ask(remarks);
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
    if (now.cause === 'question' || now.cause === 'remark') return this.ask([now]);
    const isLast = number === this.plan.steps.length && !nextMove(this.plan, statusesOf(this.judged));
    return isLast ? this.close() : this.done(this.outcomeOf(step));
  }

  private async requestedCommand(step: Step, position: number): Promise<RunResult> {
    this.at = step;
    const requested = requestedStep(this.judged, step, position);
    const paused = await this.pauseBefore([step], commandCautions(this.session, this.judged, [], requested));
    if (paused) return paused;
    const { evidence, failure } = await runOnRequest(this.session, this.judged, requested);
    this.result.ran.push({ number: step.number, title: step.title, evidence });
    return failure ? this.stop(failure, evidence) : this.done(`The command ran. Step ${step.number} is as it was.`);
  }

  private async step(status: StepStatus, named: boolean): Promise<End> {
    const { session, judged, options } = this;
    const { step, reason } = status;
    const { commits } = step.reading;
    this.at = step;
    if (session.watcher.signal?.aborted) throw new Failure('interrupted', 'The run was cancelled.');
    if (this.result.ran.filter(({ number }) => number === step.number).length >= MOST_RUNS_OF_A_STEP)
      throw new Failure(
        'precondition',
        `Step ${step.number} ${reason}, each time. Run again once the files are at rest.`,
      );
    if (!named || commits) guardLooseEdits(judged, step);
    if (commits && !options.commit) {
      const message = `Ready to commit: step ${step.number} is next, and runs only on request.`;
      return {
        ...this.resultNow(),
        outcome: 'ready-to-commit',
        step: step.number,
        message,
        commit: previewCommit(judged),
      };
    }
    if (commits) await guardCommitStart(judged, step);
    if (commits) guardGate(judged, step);
    await guardHiddenFiles(judged.task.project, filesWrittenBy(judged, step));
    const cautions = [
      ...cautionsBefore(session, judged, status, named),
      ...(await overwriteCautions(judged, status, named)),
    ];
    const paused = await this.pauseBefore([step], cautions, named);
    if (paused) return paused;
    if (this.startsOver) return this.startOver(step);
    if (commits) session.watcher.onCommit?.(previewCommit(judged));

    const agreed = step.reading.unread
      .map(({ words }) => words)
      .filter((words) => cautions.some((one) => one.words === words));
    const { record, failure, gate } = await runStep(session, judged, status, { named, note: options.note, agreed });
    this.reopened.delete(step.number);
    this.result.ran.push({ number: step.number, title: step.title, evidence: record });
    if (gate) [this.result.gate, this.result.gateState] = [gateSummary(gate), gate.state];
    if (failure?.tick === 'gate') {
      const words = step.reading.unread.map((unread) => unread.words);
      return this.pause([step], { kind: 'confirm', words, message: failure.message }, record, 'gate');
    }
    if (failure) return this.stop(failure, record);
    await turnGreen(judged, step, record);
    await this.look(record.after);
    if (!record.turn) return undefined;
    return this.pause(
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
      const paused = await this.pauseBefore(
        [],
        [...commandCautions(session, this.judged, plan.doneWhen, { actions }), ...repeats],
      );
      if (paused) return paused;
      const { evidence, failure } = await checkDoneWhen(session, this.judged);
      this.result.ran.push({ number: null, title: 'Done when', evidence });
      if (failure) return this.stop(failure, evidence, '"Done when"');
      await this.look();
      const end = await this.moveOn(() => true);
      if (end) return end;
    }
    const { doneWhen } = this.judged.task;
    const words = plan.doneWhen.length > 0 ? doneWhenQuestions(plan, doneWhen) : [];
    if (words.length > 0)
      return this.pause([], { kind: 'confirm', words, message: `${cannotJudge(words)}.` }, doneWhen);
    const required = this.statuses.filter(({ isRequired }) => isRequired);
    const ticked = required.filter(({ state }) => state === 'ticked').length;
    return this.done(
      `The task is done${ticked > 0 ? `; ${plural(ticked, 'step')} of ${required.length} ticked by hand, not checked` : ''}.`,
    );
  }

  private ask(statuses: StepStatus[]): Promise<RunResult> {
    const words = statuses.flatMap((status) => openWords(this.judged, status));
    const steps = statuses.map(({ step }) => step);
    return this.pause(steps, { kind: 'confirm', words, message: `${cannotJudge(words)}.` }, statuses[0]!.record);
  }

  private async pauseBefore(steps: Step[], all: Caution[], named = this.options.step !== undefined): Promise<End> {
    const { accepted = [] } = this.judged.task.progress;
    const cautions = all.filter(({ words }) => !accepted.includes(words));
    if (cautions.length === 0) return undefined;
    const dangers = cautions.flatMap(({ danger }) => danger ?? []);
    if (dangers.length > 0) this.result.dangers = dangers;
    const message = `${cautions.map((caution) => caution.message).join(' ')} It runs only once you agree.`;
    const result = await this.pause(steps, {
      kind: 'before',
      words: cautions.map(({ words }) => words),
      message,
      named,
    });
    if (dangers.length === cautions.length)
      result.error!.suggestions = [`${runLine(this.ref.path, this.options)} --yes`];
    return result;
  }

  private async pause(
    steps: Step[],
    { message: what, words, ...pause }: Omit<Pause, 'steps' | 'keys'>,
    evidence?: Evidence,
    tick = pause.kind === 'before' ? undefined : (steps[0]?.number as number | 'gate' | undefined),
  ): Promise<RunResult> {
    const { path } = this.ref;
    const where = whereOf(steps);
    const verb = { before: 'waits', confirm: `need${steps.length > 1 ? '' : 's'} a person`, work: 'is your turn' }[
      pause.kind
    ];
    const message = `${where[0]!.toUpperCase()}${where.slice(1)} ${verb}: ${what}`;
    savePause(this.judged, steps, { ...pause, words: unique(words), message });
    await this.look(pause.kind === 'before' || tick === 'gate' ? undefined : this.judged.task.present?.tree);
    const turn = turnOf(this.judged);
    const again = runLine(path, this.options);
    const noticesWork =
      turn?.needsNote || (steps[0] && this.judged.task.records[steps[0].number - 1]?.turn?.checkFailed);
    const byTick = tick === undefined || noticesWork || steps.length > 1 ? [] : [suggest('tick', path, tick)];
    const failure = new Failure('paused', message, [noticesWork ? again : `${again} --confirm`, ...byTick], tick);
    const step = (steps[0] ?? this.at)?.number ?? null;
    const report = stopReport(path, where, { type: 'paused', message: what }, evidence);
    return { ...this.resultNow(), outcome: 'paused', step, message, error: failure.data, turn, report };
  }

  private stop(failure: Failure, evidence?: Evidence, place?: string): RunResult {
    const { path } = this.ref;
    const step = this.at?.number ?? null;
    const where = place ?? (this.at ? labelOf(this.at) : 'the start');
    const isPause = failure.type === 'paused';
    const message =
      this.at && evidence ? `${isPause ? 'Paused' : 'Stopped'} at ${where}: ${failure.message}` : failure.message;
    const retry = failure.suggestions.length === 0 && step ? [runLine(path, this.options)] : [];
    const error = new Failure(failure.type, message, [...failure.suggestions, ...retry], failure.tick).data;
    const report = stopReport(path, where, failure, evidence);
    return { ...this.result, outcome: isPause ? 'paused' : 'stopped', step, message, error, report };
  }

  private done(message: string): RunResult {
    return { ...this.resultNow(), outcome: 'done', step: null, message };
  }

  private outcomeOf({ number }: Step): string {
    return `Step ${number} ${this.statuses[number - 1]!.state === 'ticked' ? 'is ticked' : 'passed'}.`;
  }

  /** A step that had to fail may have passed since it ran, and one that a person vouched for is only ticked. */
  private resultNow(): TaskRun['result'] {
    const ran = this.result.ran.map((one) => {
      const state = one.number === null ? undefined : statusesOf(this.judged)[one.number - 1]!.state;
      const isLatest = one === this.result.ran.findLast(({ number }) => number === one.number);
      return isLatest && !this.options.onRequest && (state === 'passed' || state === 'ticked')
        ? { ...one, evidence: { ...one.evidence, state } }
        : one;
    });
    return { ...this.result, ran };
  }
}

function whereOf(steps: Step[]): string {
  if (steps.length > 1) return `steps ${listed(steps.map(({ number }) => number))}`;
  return steps[0] ? labelOf(steps[0]) : '"Done when"';
}

const definedIn = (options: RunOptions): RunOptions =>
  Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined));
