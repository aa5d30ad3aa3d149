import type { Run } from '../../core/expect/run';
import { Failure } from '../../core/failure';
import { gateIn } from '../../core/plan/facts';
import { gatePart, gateRuns, isGate } from '../../core/plan/gate-part';
import type { Action, Edit, Step } from '../../core/plan/plan';
import { withStopRules } from '../../core/plan/stop-rules';
import { changedFiles } from '../../core/proof/closing-checks';
import { gateStatusOf } from '../../core/proof/gate-status';
import { hasProseWork, proseWorkAt, skeletonsBefore, unplacedEdits } from '../../core/proof/hand-over';
import { questionsOf } from '../../core/proof/questions';
import type { Evidence, StepRecord } from '../../core/proof/records';
import { isRed } from '../../core/proof/red-green';
import type { StepStatus } from '../../core/proof/state';
import { endingChecks } from '../../core/proof/step-commands';
import { isForPerson, judgedEdit } from '../../core/proof/step-edits';
import { cannotJudge, isVouchedFor } from '../../core/proof/step-status';
import { taskRecord } from '../../core/proof/task-record';
import { hasEdits } from '../../core/proof/tasks';
import { commandsIn, runsIn } from '../../core/steps/reading';
import { unique } from '../../core/text/words';
import { guardGivenFiles } from '../commit/given-files';
import { logAndCommit } from '../commit/log-and-commit';
import { prepare, writeEdits } from '../edit/apply';
import { judgeGate, onOneTree, recordGate } from '../gate/judge-gate';
import { judgeAgain, type Judged } from '../project/judge';
import { caught, contextOf, type Session } from '../session/session';
import { Attempt, type Ending } from './attempt';
import { guardFiles } from './guards';
import { handOverMessage } from './turn-message';

export interface StepOptions {
  /** The step was asked for by its number, so all of it runs, even while a person has yet to place some of its code. */
  named: boolean;
  note?: string;
  /** The words before its commands that a person has just agreed to. */
  agreed: string[];
}

export interface StepResult {
  record: StepRecord;
  failure?: Failure;
  /** The gate's evidence, if this step ran the task's gate. */
  gate?: Evidence;
}

export const labelOf = (step: Step): string => `step ${step.number}${step.title && ` (${step.title})`}`;

/** The action at which a step's next run starts. Of a step that did its work, only the checks are done again. */
export function startOf({ step, record, cause }: StepStatus, named: boolean): number {
  if (!record || (named && cause !== 'turn')) return 0;
  if (cause === 'turn' || cause === 'failed' || cause === 'unfinished') return record.resumeAt ?? 0;
  const onlyChecks = (cause === 'tree-changed' || cause === 'failed-since') && (hasEdits(step) || changedFiles(record));
  return onlyChecks ? (endingChecks(step)?.from ?? 0) : 0;
}

/** Makes a step's edits and runs its commands, in order, and records what came of it. */
export async function runStep(
  session: Session,
  judged: Judged,
  status: StepStatus,
  options: StepOptions,
): Promise<StepResult> {
  const { step } = status;
  const attempt = await Attempt.begin(judged, status);
  session.watcher.onStep?.(`Step ${step.number}: ${step.title}`, step.number);
  const result = await new StepRun(session, judged, status, attempt, options).toItsEnd();
  const { record, failure } = result;
  const state = record.state === 'passed' && isVouchedFor(record) ? 'ticked' : record.state;
  if (failure?.type !== 'interrupted') session.watcher.onEvidence?.(`Step ${step.number}`, { ...record, state });
  return result;
}

class StepRun {
  private readonly step: Step;
  private readonly evidence: Evidence;
  private readonly ending: Ending;
  private readonly from: number;
  private gate?: Evidence;

  constructor(
    private readonly session: Session,
    private readonly judged: Judged,
    status: StepStatus,
    private readonly attempt: Attempt,
    private readonly options: StepOptions,
  ) {
    const { earlier, evidence } = attempt;
    this.step = status.step;
    this.evidence = evidence;
    this.from = startOf(status, options.named);
    this.ending = { work: earlier?.work, resumeAt: this.from || undefined };
    // What the actions before this one showed still counts. What a person said of the other ones' output does not.
    const done = commandsIn({ actions: this.step.actions.slice(0, this.from) }).map(({ text }) => text);
    evidence.commands = earlier?.commands.filter(({ text }) => done.includes(text)) ?? [];
    evidence.verdicts = earlier?.verdicts.filter(({ command }) => done.some((text) => command.includes(text))) ?? [];
    evidence.agreed = unique([...(earlier?.agreed ?? []), ...options.agreed]);
    evidence.confirmed = (status.cause === 'turn' && earlier?.confirmed) || [];
    if (earlier?.work === 'vouched') evidence.message = earlier.message;
  }

  async toItsEnd(): Promise<StepResult> {
    const { step, evidence, ending, judged } = this;
    const failure = await caught(evidence, () => this.perform());
    if (failure?.type === 'interrupted') ending.unfinished = 'interrupted';
    else if (failure?.type === 'paused') ending.unfinished = 'paused';
    else if (ending.handOver) {
      evidence.state = 'review';
      evidence.message = handOverMessage(judgeAgain(this.judged), step, ending.handOver.checkFailed, evidence);
    } else if (!failure) {
      const questions = questionsOf(judged.task.plan, step, evidence);
      ending.resumeAt = undefined;
      evidence.state = questions.length > 0 ? 'review' : 'passed';
      if (questions.length > 0) evidence.message = `${cannotJudge(questions.map(({ words }) => words))}.`;
    }
    const record = await this.attempt.end(ending);
    return { record, failure, gate: this.gate };
  }

  private async perform(): Promise<void> {
    const { step, ending, from } = this;
    const end = step.actions.length;
    if (step.reading.commits && step.mark !== 'person') return this.performCommit();
    // An implementer who is handed a skeleton must not meet its tests by changing them.
    const checksSkeleton = endingChecks(step)?.from === from && skeletonsBefore(this.judged, step).length > 0;
    if (checksSkeleton) guardGivenFiles(this.judged, step);
    const proseAt = !ending.work && hasProseWork(this.judged, step) ? Math.max(from, proseWorkAt(step)) : undefined;
    if (!(await this.performActions(from, proseAt ?? end))) return;
    if (proseAt !== undefined && !(await this.tryOwnCheck(proseAt))) return;
    await this.guardFiles();
  }

  /** False if it came to a hand-over. Edits that follow one another are written together: all or none. */
  private async performActions(from: number, to: number): Promise<boolean> {
    const { step } = this;
    let isWhole = true;
    for (let at = from; at < to;) {
      const edits = leadingEdits(step.actions.slice(at, to));
      if (edits.length === 0) {
        // A gate is judged as a whole, and a skeleton's check is the implementer's to meet, so these go together.
        const next = step.actions.findIndex((action, index) => index > at && action.kind === 'edit');
        const until = next < 0 ? to : Math.min(next, to);
        if (!(await this.performCommands(at, until))) return false;
        at = until;
        continue;
      }
      if (!(await this.makeEdits(edits)) && isWhole) {
        isWhole = false;
        this.handOver(at, false);
        if (!this.options.named) return false;
      }
      at += edits.length;
    }
    return isWhole;
  }

  /** False while a person has yet to place some of them. The edits that do not build on those are made all the same. */
  private async makeEdits(edits: Edit[]): Promise<boolean> {
    const now = judgeAgain(this.judged);
    const unplaced = this.ending.work ? [] : unplacedEdits(now, this.step).filter(({ edit }) => edits.includes(edit));
    const chosen = edits
      .map((edit) => judgedEdit(now, edit))
      .filter((one) => !isForPerson(one) && (unplaced.length === 0 || one.state === 'ready'));
    const prepared = await prepare(now, chosen);
    await writeEdits(now, prepared);
    if (prepared.ids.length > 0) this.session.watcher.onEdits?.(prepared.ids);
    return unplaced.length === 0;
  }

  private async performCommands(from: number, to: number): Promise<boolean> {
    const { step, judged } = this;
    try {
      await this.runCommands(from, to);
      return true;
    } catch (error) {
      const isOwnCheck = endingChecks(step) !== undefined && !isRed(step) && to === step.actions.length;
      if (!differs(error) || !isOwnCheck || skeletonsBefore(judged, step).length === 0) throw error;
      this.handOver(Math.max(from, endingChecks(step)!.from), true);
      return false;
    }
  }

  private async runCommands(from: number, to: number): Promise<void> {
    const { step, evidence, judged } = this;
    const { project, path, plan } = judged.task;
    const runs = runsIn({ actions: step.actions.slice(from, to) });
    const isTaskGate = gateIn(plan, step, project.settings.gate) !== undefined;
    if (to < step.actions.length || !(isTaskGate || isGate(step))) return this.performRuns(step, runs);
    const stop = await judgeGate(step, evidence, () => this.performRuns(step, runs, gateRuns(step)));
    if (isTaskGate && stop?.type !== 'interrupted') this.gate = await recordGate(project, path, evidence);
    if (stop && stop.type !== 'paused') throw stop;
  }

  private async performRuns(step: Step, runs: Run[], counted: Run[] = []): Promise<void> {
    const { judged, session, evidence } = this;
    const context = contextOf(judged, step, evidence);
    for (const run of runs)
      await session.perform(withStopRules(judged.task.plan, step, run), evidence, {
        ...context,
        countTests: counted.includes(run),
      });
  }

  /** Work in prose is proved by a check that fails at the hand-over and passes later. Only a safe one is tried early. */
  private async tryOwnCheck(at: number): Promise<boolean> {
    const { step, attempt } = this;
    const failedBefore = attempt.earlier?.turn?.checkFailed ?? false;
    const checksFrom = endingChecks(step)?.from ?? Infinity;
    const mayTry = step.mark !== 'person' && at < step.actions.length && checksFrom <= at;
    const fails = async (): Promise<boolean> => {
      try {
        await this.runCommands(at, step.actions.length);
        return false;
      } catch (error) {
        if (!differs(error)) throw error;
        return true;
      }
    };
    const failsNow = mayTry && (await fails());
    if (mayTry && failedBefore && !failsNow) this.ending.work = 'proved';
    else this.handOver(at, failsNow);
    return this.ending.work === 'proved';
  }

  private handOver(at: number, checkFailed: boolean): void {
    Object.assign(this.ending, { handOver: { checkFailed }, resumeAt: at || undefined });
  }

  /** A step that commits may first make edits and run the gate. Nothing is logged or staged before that has passed. */
  private async performCommit(): Promise<void> {
    const { step, judged, session, evidence } = this;
    const { project, plan } = judged.task;
    const edits = step.actions.flatMap((action) => (action.kind === 'edit' ? action.edit : []));
    if (edits.length > 0 && !(await this.makeEdits(edits))) return this.handOver(0, false);
    if (!this.ending.work && hasProseWork(judged, step)) return this.handOver(0, false);
    const gate = gateIn(plan, step, project.settings.gate) ?? (isGate(gatePart(step)) ? gatePart(step) : undefined);
    if (gate) await this.passOwnGate(gate);
    // Afterwards, a stray file would already be in the commit.
    await this.guardFiles();
    const actions = step.actions.slice(gate?.actions.length);
    const { startTree } = this.attempt;
    await logAndCommit(session, judged, { step, actions, evidence, startTree, note: this.options.note });
    evidence.checked = undefined;
    await this.guardFiles();
  }

  private async passOwnGate(gate: Step): Promise<void> {
    const { judged, evidence } = this;
    const { project, path, plan } = judged.task;
    const last = gateStatusOf(judged);
    const ranThese = commandsIn({ actions: gateRuns(gate) }).every(({ text }) =>
      last?.evidence.commands.some((ran) => ran.text === text),
    );
    // A person has ticked this very gate, on the files as they are. Running it again could only ask them again.
    if (last?.stands && last.evidence.state === 'ticked' && ranThese) {
      this.gate = last.evidence;
      evidence.commands.push(...last.evidence.commands);
      evidence.confirmed!.push('the gate', ...gate.reading.unread.map(({ words }) => words));
      return;
    }
    const stop = await judgeGate(gate, evidence, () =>
      onOneTree(project, path, evidence, () => this.performRuns(gate, runsIn(gate), gateRuns(gate))),
    );
    const isTaskGate = gateIn(plan, this.step, project.settings.gate) !== undefined;
    if ((isTaskGate || stop?.type === 'paused') && stop?.type !== 'interrupted')
      this.gate = await recordGate(project, path, evidence);
    if (stop) throw stop.type === 'paused' ? new Failure('paused', stop.message, [], 'gate') : stop;
  }

  private guardFiles(): Promise<void> {
    return guardFiles(this.judged, taskRecord(this.judged, this.step).before ?? this.attempt.startTree);
  }
}

const differs = (error: unknown): boolean => error instanceof Failure && error.type === 'differs';

function leadingEdits(actions: Action[]): Edit[] {
  const end = actions.findIndex(({ kind }) => kind !== 'edit');
  return actions.slice(0, end < 0 ? undefined : end).flatMap((action) => (action.kind === 'edit' ? action.edit : []));
}
