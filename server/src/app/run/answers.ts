import { suggest } from '../../core/command-line';
import { Failure } from '../../core/failure';
import type { Step } from '../../core/plan/plan';
import type { Evidence, Pause } from '../../core/proof/records';
import type { StepStatus } from '../../core/proof/state';
import { cannotJudge, statusesOf } from '../../core/proof/step-status';
import type { TreeId } from '../../core/proof/tree';
import { turnOf } from '../../core/proof/turn';
import { listed, unique } from '../../core/text/words';
import { previewCommit } from '../commit/preview';
import { gateSummary } from '../gate/last-run';
import type { Judged } from '../project/judge';
import type { PlanRef } from '../project/select-plans';
import type { Caution } from './cautions';
import { openWords, savePause } from './pauses';
import type { RunOptions, RunResult } from './run';
import { labelOf } from './run-step';
import { stopReport } from './stop-report';

interface RunUnderWay {
  ref: PlanRef;
  options: RunOptions;
  judged: Judged;
  at?: Step;
  /** Judges the plan anew, on this tree if the files are known to be that. */
  look(tree?: TreeId): Promise<void>;
}

/** The ways in which a run ends. Each answer tells what was run, and which command leads on. */
export class Answers {
  private readonly result: Pick<RunResult, 'ran' | 'gate' | 'gateState' | 'dangers'> = { ran: [] };

  constructor(private readonly run: RunUnderWay) {}

  /** With no step, it was "Done when" that ran. */
  noteRun(step: Step | undefined, evidence: Evidence, gate?: Evidence): void {
    this.result.ran.push({ number: step?.number ?? null, title: step?.title ?? 'Done when', evidence });
    if (gate) [this.result.gate, this.result.gateState] = [gateSummary(gate), gate.state];
  }

  runsOf(step: Step): number {
    return this.result.ran.filter(({ number }) => number === step.number).length;
  }

  readyToCommit({ number }: Step): RunResult {
    const message = `Ready to commit: step ${number} is next, and runs only on request.`;
    const commit = previewCommit(this.run.judged);
    return { ...this.resultNow(), outcome: 'ready-to-commit', step: number, message, commit };
  }

  ask(statuses: StepStatus[]): Promise<RunResult> {
    const words = statuses.flatMap((status) => openWords(this.run.judged, status));
    const steps = statuses.map(({ step }) => step);
    return this.pause(steps, { kind: 'confirm', words, message: `${cannotJudge(words)}.` }, statuses[0]!.record);
  }

  async pauseBefore(
    steps: Step[],
    all: Caution[],
    named = this.run.options.step !== undefined,
  ): Promise<RunResult | undefined> {
    const { accepted = [] } = this.run.judged.task.progress;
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
      result.error!.suggestions = [`${runLine(this.run.ref.path, this.run.options)} --yes`];
    return result;
  }

  async pause(
    steps: Step[],
    { message: what, words, ...pause }: Omit<Pause, 'steps' | 'keys'>,
    evidence?: Evidence,
    tick = pause.kind === 'before' ? undefined : (steps[0]?.number as number | 'gate' | undefined),
  ): Promise<RunResult> {
    const { path } = this.run.ref;
    const where = whereOf(steps);
    const verb = { before: 'waits', confirm: `need${steps.length > 1 ? '' : 's'} a person`, work: 'is your turn' }[
      pause.kind
    ];
    const message = `${where[0]!.toUpperCase()}${where.slice(1)} ${verb}: ${what}`;
    savePause(this.run.judged, steps, { ...pause, words: unique(words), message });
    await this.run.look(pause.kind === 'before' || tick === 'gate' ? undefined : this.run.judged.task.present?.tree);
    const turn = turnOf(this.run.judged);
    const again = runLine(path, this.run.options);
    const noticesWork =
      turn?.needsNote || (steps[0] && this.run.judged.task.records[steps[0].number - 1]?.turn?.checkFailed);
    const byTick = tick === undefined || noticesWork || steps.length > 1 ? [] : [suggest('tick', path, tick)];
    const failure = new Failure('paused', message, [noticesWork ? again : `${again} --confirm`, ...byTick], tick);
    const step = (steps[0] ?? this.run.at)?.number ?? null;
    const report = stopReport(path, where, { type: 'paused', message: what }, evidence);
    return { ...this.resultNow(), outcome: 'paused', step, message, error: failure.data, turn, report };
  }

  stop(failure: Failure, evidence?: Evidence, place?: string): RunResult {
    const { path } = this.run.ref;
    const step = this.run.at?.number ?? null;
    const where = place ?? (this.run.at ? labelOf(this.run.at) : 'the start');
    const isPause = failure.type === 'paused';
    const message =
      this.run.at && evidence ? `${isPause ? 'Paused' : 'Stopped'} at ${where}: ${failure.message}` : failure.message;
    const retry = failure.suggestions.length === 0 && step ? [runLine(path, this.run.options)] : [];
    const error = new Failure(failure.type, message, [...failure.suggestions, ...retry], failure.tick).data;
    const report = stopReport(path, where, failure, evidence);
    return { ...this.result, outcome: isPause ? 'paused' : 'stopped', step, message, error, report };
  }

  done(message: string): RunResult {
    return { ...this.resultNow(), outcome: 'done', step: null, message };
  }

  /** A step that had to fail may have passed since it ran, and one that a person vouched for is only ticked. */
  private resultNow(): Answers['result'] {
    const ran = this.result.ran.map((one) => {
      const state = one.number === null ? undefined : statusesOf(this.run.judged)[one.number - 1]!.state;
      const isLatest = one === this.result.ran.findLast(({ number }) => number === one.number);
      return isLatest && !this.run.options.onRequest && (state === 'passed' || state === 'ticked')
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

/** The command line that asks for this run, so that a suggestion does no more and no less than was asked. */
export const runLine = (path: string, { step, onRequest, until, commit, note, again }: RunOptions): string =>
  suggest(
    'run',
    path,
    ...(step ? ['--step', step] : []),
    ...(onRequest ? ['--on-request', onRequest] : []),
    ...(until ? ['--until', until] : []),
    ...(commit ? ['--commit'] : []),
    ...(note ? ['--note', note] : []),
    ...(again ? ['--again'] : []),
  );
