import type { Failure } from '../core/failure';
import { gateOf, logPath } from '../core/plan/facts';
import type { Action, Edit, Plan, Step } from '../core/plan/plan';
import { commandsIn, type Run } from '../core/plan/steps/reading';
import { withStopRules } from '../core/verdicts/stop-rules';
import type { Evidence } from '../host/progress-record';
import { hashFile, takeSnapshot } from '../host/snapshot';
import { prepare, writeEdits } from './apply';
import { addLogRow, commit } from './commit';
import { recordGate } from './gate';
import { guardFiles } from './guards';
import { judgeAlone, refOf, type Judged } from './judge';
import { newEvidence, settle, type Session } from './session';
import { isForPerson, judgedEdit, reasonsForReview, recordStep } from './step-states';

export interface StepOptions {
  /** The step was asked for by itself, so its commands run even though a person must place some of its code. */
  alone: boolean;
  note?: string;
}

export interface StepResult {
  evidence: Evidence;
  failure?: Failure;
  /** The gate's answer, if this step is the gate. */
  gate?: string;
}

export const labelOf = (step: Step): string => `step ${step.number}${step.title && ` (${step.title})`}`;

function isGate(plan: Plan, step: Step, setting?: string): boolean {
  const gate = gateOf(plan);
  if (gate && plan.steps.includes(gate)) return gate === step;
  const wanted = gate ? commandsIn(gate).map(({ text }) => text) : setting ? [setting] : [];
  return wanted.length > 0 && wanted.every((command) => commandsIn(step).some(({ text }) => text === command));
}

/** Makes a step's edits and runs its commands, in order, and records what came of it. */
export async function runStep(session: Session, judged: Judged, step: Step, options: StepOptions): Promise<StepResult> {
  const { project, path, plan } = judged.task;
  const evidence = newEvidence();
  const gates = isGate(plan, step, project.settings.gate);
  const ownCopies = judged.copies.filter((copy) => copy.step === step);
  const before = ownCopies.map(({ to }) => [to, hashFile(project.absolute(to))] as const);
  // Commands may have changed the files, so edits are judged again each time. The plan must be the one that was shown.
  const rejudge = (): Judged => judgeAlone(refOf(judged), plan);
  session.watcher.onStep?.(`Step ${step.number}: ${step.title}`, step.number);

  const failure = await settle(evidence, async () => {
    const reasons = reasonsForReview(judged, step);
    if (step.reading.commits && reasons.length > 0 && !step.actions.some(({ kind }) => kind === 'run')) return reasons;
    if (step.reading.commits) {
      // Afterwards, a stray file would already be in the commit.
      await guardFiles(judged);
      await addLogRow(judged, options.note);
    }
    for (const batch of batches(step.actions)) {
      if (Array.isArray(batch)) {
        const now = rejudge();
        const edits = batch.map((edit) => judgedEdit(now, edit));
        const prepared = await prepare(
          now,
          edits.filter((edit) => !isForPerson(edit)),
        );
        await writeEdits(now, prepared);
        if (prepared.ids.length > 0) session.watcher.onEdits?.(prepared.ids);
        if (edits.some(isForPerson) && !options.alone) break;
      } else if (batch.kind === 'run') {
        await session.perform(withStopRules(plan, step, batch), evidence, {
          planPath: path,
          logPath: logPath(plan),
          countTests: gates,
        });
      } else if (plan.header.commitSubject) await commit(session, judged, evidence);
    }
    await guardFiles(judged);
    return reasonsForReview(rejudge(), step);
  });
  if (failure?.type === 'interrupted') return { evidence, failure };

  evidence.files = await takeSnapshot(project.disk, project.git);
  const earlier = judged.task.records[step.number - 1]?.copies;
  const changed = before.filter(([to, hash]) => hash !== hashFile(project.absolute(to)));
  recordStep(rejudge(), step, { ...evidence, copies: { ...earlier, ...Object.fromEntries(changed) } });
  const gate = gates ? await recordGate(project, path, evidence, step) : undefined;
  session.watcher.onEvidence?.(`Step ${step.number}`, evidence);
  return { evidence, failure, gate };
}

/** Edits that follow one another are written together: all or none. */
function batches(actions: Action[]): (Edit[] | Run | { kind: 'commit' })[] {
  const result: ReturnType<typeof batches> = [];
  for (const action of actions) {
    const last = result.at(-1);
    if (action.kind !== 'edit') result.push(action);
    else if (Array.isArray(last)) last.push(action.edit);
    else result.push([action.edit]);
  }
  return result;
}

/** Checks the "Done when" items. A command there has the timeout that a step gave it. */
export async function checkDoneWhen(session: Session, { task: { path, plan } }: Judged): Promise<StepResult> {
  const evidence = newEvidence();
  const stepCommands = plan.steps.flatMap(commandsIn);
  const timed = (run: Run): Run => ({
    ...run,
    commands: run.commands.map((command) => ({
      ...command,
      timeoutMs: command.timeoutMs ?? stepCommands.findLast(({ text }) => text === command.text)?.timeoutMs,
    })),
  });
  session.watcher.onStep?.('Done when');
  const failure = await settle(evidence, async () => {
    for (const action of plan.doneWhen.flatMap((item) => item.actions)) {
      if (action.kind === 'run')
        await session.perform(timed(action), evidence, { planPath: path, logPath: logPath(plan) });
    }
    const claims = plan.doneWhen.flatMap((item) =>
      item.actions.length === 0 ? item.title : item.reading.claims.map(({ words }) => words),
    );
    return claims.map((words) => `planstep cannot judge “${words}”`);
  });
  session.watcher.onEvidence?.('Done when', evidence);
  return { evidence, failure };
}
