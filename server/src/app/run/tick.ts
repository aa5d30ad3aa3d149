import { suggest } from '../../core/command-line';
import { Failure, type Tickable } from '../../core/failure';
import { gateIn } from '../../core/plan/facts';
import type { Plan } from '../../core/plan/plan';
import { absentEdits } from '../../core/proof/hand-over';
import type { StepStatus } from '../../core/proof/state';
import { unsafeCommands } from '../../core/proof/step-commands';
import { isSettled } from '../../core/proof/step-state';
import { statusesOf } from '../../core/proof/step-status';
import { plansChanges } from '../../core/proof/tasks';
import { planChanges } from '../edit/plan-changes';
import type { Judged } from '../project/judge';
import { judgeAlone, judgeNow, judgePlan } from '../project/judge';
import type { PlanRef } from '../project/select-plans';
import { Attempt } from './attempt';
import { guardAbsentCode, openWords, tickGate, withConfirmed, withoutSecrets } from './pauses';
import { stepAt } from './run';
import { saveSteps } from './save-steps';

/** Records that a person has done all of a step. It then stands for as long as what they changed is there. */
export async function tickWhole(judged: Judged, status: StepStatus, note?: string): Promise<void> {
  const { step } = status;
  const { project, records } = judged.task;
  const attempt = await Attempt.begin(judged, status);
  const { commands = [], verdicts = [], output = '', turn } = attempt.earlier ?? {};
  const confirmed = openWords(judged, { ...status, record: attempt.earlier && { ...attempt.earlier, confirmed: [] } });
  Object.assign(attempt.evidence, { state: 'ticked', commands, verdicts, output, confirmed, message: note });
  if (!turn && !step.reading.commits && (plansChanges(step) || unsafeCommands(step).length > 0)) {
    // It was never handed over, so its turn began when anything last ran.
    const [latest] = records.filter((record) => record?.after).sort((a, b) => Date.parse(b!.at) - Date.parse(a!.at));
    const head = await project.history?.head();
    const since = latest && latest.head === head ? latest.after : head;
    if (since) await attempt.claimChangesSince(since);
  }
  await attempt.end({ work: 'vouched' });
}

/** Marks a step or the gate as done by a person. What it printed when it last ran is kept. */
export function tick(ref: PlanRef, number: Tickable, givenNote?: string, plan?: Plan): Promise<void> {
  const { project, path } = ref;
  const note = withoutSecrets(givenNote);
  if (number === 'gate')
    return project.exclusively(() => {
      if (tickGate(ref, note)) return Promise.resolve();
      throw new Failure('precondition', 'Only a gate that has run, and in which nothing differed, can be ticked.', [
        suggest('gate', path),
      ]);
    });
  stepAt(judgeAlone(ref), number);
  return project.exclusively(async () => {
    const judged = await judgeNow(ref, plan);
    const status = statusesOf(judged)[number - 1]!;
    const { step, state, record, cause } = status;
    if (state === 'passed') return;
    guardAbsentCode(judged, step, absentEdits(judged, step), note);
    if (!step.reading.commits && gateIn(judged.task.plan, step, project.settings.gate)) tickGate(ref, note);
    // A step that ran through stays bound to what it checked: the tick only answers its questions.
    if (
      record &&
      (cause === 'question' ||
        cause === 'remark' ||
        (state === 'ticked' && record.state !== 'ticked' && !step.box?.ticked))
    )
      saveSteps(judged, new Map([[number, withConfirmed(record, openWords(judged, status), note)]]));
    else await tickWhole(judged, status, note);
    project.store.update(path, ({ pause }) => ({
      pause: pause?.kind === 'before' && pause.steps.includes(number) ? undefined : pause,
    }));
  });
}

/** Ticks the plan's own boxes for the steps that are done, and returns how many. */
export function writeTicks(ref: PlanRef): Promise<number> {
  return ref.project.exclusively(async () => {
    const judged = await judgePlan(ref);
    const open = statusesOf(judged).filter(({ step: { box }, state }) => box && !box.ticked && isSettled(state));
    const ticks = open.map(({ step: { box } }) => ({ start: box!.offset, end: box!.offset + 1, text: 'x' }));
    await ref.project.writer.write(planChanges(ref, ticks).all);
    // Saving notes the boxes that are ticked now, so that clearing one reopens its step.
    if (judged.task.progress.steps.length > 0) saveSteps(judgeAlone(ref), new Map());
    return open.length;
  });
}
