// A rehearsal has no person to ask, so this stands in for one at each pause.
import { Failure } from '../../core/failure';
import type { Plan } from '../../core/plan/plan';
import type { Turn } from '../../core/proof/state';
import { departuresOf } from '../../core/proof/step-commands';
import { listed } from '../../core/text/words';
import { isGated, runGate } from '../gate/run-gate';
import { judgeAlone, type Judged } from '../project/judge';
import type { PlanRef } from '../project/select-plans';
import { run, type RunOptions, type RunResult } from '../run/run';
import { tick } from '../run/tick';
import type { Watcher } from '../session/session';
import type { Stage } from './stage';

/** A task carried as far as it goes without a person. */
export interface Performance {
  /** How its last run ended, with the steps and the gate of all its runs. Each step is there once, by its last run. */
  end: RunResult;
  /** The pauses that were passed over, though only a person could have settled them. */
  passedOver: RunResult[];
  notes: string[];
}

type Answer = Pick<RunOptions, 'confirm' | 'note'> | undefined;

export const laterTasks = (judged: Judged): Judged[] => judged.chain.slice(judged.chain.indexOf(judged) + 1);

export class StandIn {
  private readonly ref: PlanRef;
  private readonly passedOver: RunResult[] = [];
  private readonly notes: string[] = [];
  /** The files that the reference gave for each step. */
  private readonly taken = new Map<number, string[]>();
  private readonly answered = new Set<string>();

  /** `original` is the task in the user's own tree. `plan` is another reading of it, to run in place of the file's. */
  constructor(
    private readonly stage: Stage,
    private readonly original: Judged,
    private readonly watcher: Watcher,
    private readonly plan?: Plan,
  ) {
    this.ref = { project: stage.project, path: original.task.path };
  }

  async perform(): Promise<Performance> {
    const ran = new Map<number | null, RunResult['ran'][number]>();
    let gate: Pick<RunResult, 'gate' | 'gateState'> = {};
    for (let answer: Answer = {}; ;) {
      const options = { commit: true, plan: this.plan, again: this.plan !== undefined, ...answer };
      let end = await run(this.ref, options, this.watcher);
      for (const one of end.ran) ran.set(one.number, one);
      const isGateDue = this.wantsGate(end) && this.isNew(`gate ${end.step}`);
      if (isGateDue) end = await this.runGate(end);
      if (end.gate) gate = { gate: end.gate, gateState: end.gateState };
      answer = isGateDue && !end.error ? {} : await this.answerTo(end);
      if (answer) continue;
      const failed = this.failureOfReference(end);
      return {
        end: { ...end, ...failed, ...gate, ran: [...ran.values()] },
        passedOver: this.passedOver,
        notes: this.notes,
      };
    }
  }

  /** No pause is answered twice, so that a rehearsal always ends. */
  private isNew(question: string): boolean {
    return this.answered.size < this.answered.add(question).size;
  }

  private wantsGate({ error }: RunResult): boolean {
    const { project } = this.ref;
    const asksForIt =
      error?.type === 'precondition' && error.suggestions.some((line) => line.startsWith('planstep gate'));
    return asksForIt && isGated(project, this.original.task.plan);
  }

  private async runGate(refused: RunResult): Promise<RunResult> {
    const { summary, evidence, error, report, dangers } = await runGate(
      this.ref.project,
      this.ref.path,
      undefined,
      this.watcher,
    );
    const outcome = error?.type === 'paused' ? 'paused' : 'stopped';
    return {
      ...refused,
      outcome,
      message: error?.message ?? summary,
      error,
      report,
      dangers,
      gate: summary,
      gateState: evidence?.state,
    };
  }

  private async answerTo(result: RunResult): Promise<Answer> {
    const { outcome, turn, error, dangers, message } = result;
    if (outcome !== 'paused' || dangers || this.watcher.signal?.aborted) return undefined;
    if (turn?.kind === 'work') return this.doWork(turn);
    if (!this.isNew(message)) return undefined;
    if (turn?.kind === 'before') return this.agree(result, turn);
    if (!turn && error?.tick !== 'gate') return undefined;
    // A claim that cannot be judged does not keep the rest from being checked.
    this.passedOver.push(result);
    if (turn) return { confirm: true };
    await tick(this.ref, 'gate');
    return {};
  }

  /** A clone is no sandbox, so a command under a condition, or one that leaves it, runs only with the user's consent. */
  private agree(result: RunResult, { words }: Turn): Answer {
    const { task, base } = this.original;
    const leaving = (root: string): string[] =>
      departuresOf(task.plan, base.commandsFolder, root).map(({ command }) => command.text);
    const [leavesClone, leavesUsersTree] = [leaving(this.stage.project.disk.root), leaving(task.project.disk.root)];
    const hasConsent = this.watcher.approved === true;
    // A change into the user's own tree leads into the clone, and a real run would not pause for it.
    const open = words.filter((one) => !leavesClone.includes(one) || (leavesUsersTree.includes(one) && !hasConsent));
    const isGuard = (one: string): boolean => task.plan.header.unread.some((guard) => guard.words === one);
    if (!hasConsent && !open.every(isGuard)) return undefined;
    if (open.length > 0) this.passedOver.push(result);
    return { confirm: true };
  }

  private async doWork(turn: Turn): Promise<Answer> {
    const { reference } = this.stage;
    const number = turn.steps[0]!;
    const judged = judgeAlone(this.ref, this.plan);
    if (!reference || judged.task.plan.steps[number - 1]!.mark === 'person') return undefined;
    const checkFails = judged.task.records[number - 1]?.turn?.checkFailed ?? false;
    const files =
      checkFails || !this.taken.has(number) ? await reference.putIn(judged, laterTasks(this.original), turn) : [];
    if (files.length > 0) this.taken.set(number, [...(this.taken.get(number) ?? []), ...files]);
    // Then planstep sees for itself whether the work is done.
    if (files.length > 0 && (checkFails || turn.needsNote)) return {};
    const own = this.takenFor(turn);
    if (checkFails || own.length === 0 || !this.isNew(`work ${number}`)) return undefined;
    this.notes.push(`Step ${number} counts as done by ${listed(own)} from ${reference.name}.`);
    return { confirm: true, note: `Done as in ${reference.name}` };
  }

  /** The work of a turn may have come with an earlier one. */
  private takenFor({ steps, files }: Turn): string[] {
    return this.taken.get(steps[0]!) ?? [...this.taken.values()].flat().filter((file) => files.includes(file));
  }

  /** A check that still fails with the reference's work in place is the plan's failure, and nobody's turn. */
  private failureOfReference({ turn, step, message }: RunResult): Partial<RunResult> {
    const files = turn?.kind === 'work' ? this.takenFor(turn) : [];
    if (files.length === 0 || !judgeAlone(this.ref, this.plan).task.records[step! - 1]?.turn?.checkFailed) return {};
    const why = `Step ${step} still fails with ${listed(files)} from ${this.stage.reference!.name}. ${message}`;
    return { outcome: 'stopped', message: why, error: new Failure('differs', why).data };
  }
}
