import type { Failure } from '../../core/failure';
import { gateIn, logPath } from '../../core/plan/facts';
import { gateRuns, isGate } from '../../core/plan/gate-part';
import type { Action, Edit, Step } from '../../core/plan/plan';
import { commandsIn, type Run } from '../../core/steps/reading';
import { withStopRules } from '../../core/expect/stop-rules';
import type { Evidence } from '../../host/progress-record';
import { hashFile, takeSnapshot } from '../../host/snapshot';
import { prepare, writeEdits } from '../edit/apply';
import { addLogRow, commit } from '../commit/commit';
import { changedSinceGate, gateRecord } from './gate-record';
import { guardFiles } from '../commit/guards';
import { judgeAlone, refOf, type Judged } from '../project/judge';
import { judgeGate, recordGate } from './judge-gate';
import { newEvidence, settle, type Session } from './session';
import { cannotJudge, editsOf, isForPerson, judgedEdit, reasonsForReview, recordStep } from '../project/step-states';

export interface StepOptions {
  /** The step was asked for by itself, so its commands run even though a person must place some of its code. */
  alone: boolean;
  note?: string;
}

export interface StepResult {
  evidence: Evidence;
  failure?: Failure;
  /** The gate's evidence, if this step ran the task's gate. */
  gate?: Evidence;
}

export const labelOf = (step: Step): string => `step ${step.number}${step.title && ` (${step.title})`}`;

/** A person has ticked this very gate, on the files as they are. Running it again could only ask them again. */
async function tickedGate({ task }: Judged, gate: Step): Promise<Evidence | undefined> {
  const record = gateRecord(task);
  const isSame = commandsIn({ actions: gateRuns(gate) }).every(({ text }) =>
    record?.commands.some((ran) => ran.text === text),
  );
  return record?.state === 'ticked' && isSame && (await changedSinceGate(task))?.length === 0 ? record : undefined;
}

/** Makes a step's edits and runs its commands, in order, and records what came of it. */
export async function runStep(session: Session, judged: Judged, step: Step, options: StepOptions): Promise<StepResult> {
  const { project, path, plan } = judged.task;
  const { commits } = step.reading;
  const evidence = newEvidence();
  const ownCopies = judged.copies.filter((copy) => copy.step === step);
  const before = ownCopies.map(({ to }) => [to, hashFile(project.absolute(to))] as const);
  // Commands may have changed the files, so edits are judged again each time. The plan must be the one that was shown.
  const rejudge = (): Judged => judgeAlone(refOf(judged), plan);
  const taskGate = gateIn(plan, step, project.settings.gate);
  const part = taskGate ?? (isGate(step) ? step : undefined);
  // A gate that stops short for code that a person must place has not been run.
  const gate = part && (options.alone || !editsOf(judged, part).some(isForPerson)) ? part : undefined;
  const ticked = gate && commits ? await tickedGate(judged, gate) : undefined;
  let recorded = ticked;
  session.watcher.onStep?.(`Step ${step.number}: ${step.title}`, step.number);

  const perform = async (some: Step, counted: Run[] = []): Promise<void> => {
    for (const batch of batches(some.actions)) {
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
        await session.perform(withStopRules(plan, some, batch), evidence, {
          planPath: path,
          logPath: logPath(plan),
          countTests: counted.includes(batch),
        });
      } else if (plan.header.commitSubject) await commit(session, judged, evidence);
    }
  };

  const failure = await settle(evidence, async () => {
    const reasons = reasonsForReview(judged, step);
    if (commits && reasons.length > 0 && !step.actions.some(({ kind }) => kind === 'run')) return reasons;
    if (ticked) evidence.commands.push(...ticked.commands);
    else if (gate) {
      const stop = await judgeGate(gate, evidence, () => perform(gate, gateRuns(gate)));
      if (taskGate && stop?.type !== 'interrupted') recorded = await recordGate(project, path, evidence);
      if (stop && (commits || stop.type !== 'paused')) throw stop;
    }
    if (commits) {
      // Afterwards, a stray file would already be in the commit.
      await guardFiles(judged);
      await addLogRow(judged, options.note);
    }
    await perform({ ...step, actions: step.actions.slice(gate?.actions.length) });
    await guardFiles(judged);
    const claims = step.reading.claims.filter((claim) => !ticked || !gate?.reading.claims.includes(claim));
    return reasonsForReview(rejudge(), { ...step, reading: { ...step.reading, claims } });
  });
  if (failure?.type === 'interrupted') return { evidence, failure };
  if (ticked && !failure) evidence.state = 'ticked';

  evidence.files = await takeSnapshot(project.disk, project.git);
  const earlier = judged.task.records[step.number - 1]?.copies;
  const changed = before.filter(([to, hash]) => hash !== hashFile(project.absolute(to)));
  recordStep(rejudge(), step, { ...evidence, copies: { ...earlier, ...Object.fromEntries(changed) } });
  session.watcher.onEvidence?.(`Step ${step.number}`, evidence);
  return { evidence, failure, gate: recorded };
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
    return claims.map(cannotJudge);
  });
  session.watcher.onEvidence?.('Done when', evidence);
  return { evidence, failure };
}
