import { suggest } from '../../core/command-line';
import { Failure, type Tickable } from '../../core/failure';
import { gateIn } from '../../core/plan/facts';
import type { Plan } from '../../core/plan/plan';
import { isSettled } from '../../core/proof/step-state';
import { takeSnapshot } from '../../host/snapshot';
import { judgeAlone, judgePlan } from '../project/judge';
import { planChanges } from '../edit/plan-changes';
import { stepAt } from './run';
import type { PlanRef } from '../project/select-plans';
import { newEvidence } from './session';
import { firstOpen, recordStep, statusesOf } from '../project/step-states';

/** A gate that ran green but for what only a person can judge now counts. False if it failed or never ran. */
function tickGate({ project, path }: PlanRef, note?: string): boolean {
  const { gate } = project.store.read(path);
  if (gate?.state === 'review')
    project.store.update(path, () => ({ gate: { ...gate, state: 'ticked', message: note } }));
  return gate !== undefined && gate.state !== 'failed';
}

/** Marks a step or the gate as done by a person. What it printed when it last ran is kept. */
export function tick(ref: PlanRef, number: Tickable, note?: string, plan?: Plan): Promise<void> {
  const { project, path } = ref;
  if (number === 'gate')
    return project.exclusively(() => {
      if (tickGate(ref, note)) return Promise.resolve();
      throw new Failure('precondition', 'Only a gate that has run, and in which nothing differed, can be ticked.', [
        suggest('gate', path),
      ]);
    });
  stepAt(judgeAlone(ref), number);
  return project.exclusively(async () => {
    const judged = judgeAlone(ref, plan);
    const { step, record } = statusesOf(judged)[number - 1]!;
    if (!step.reading.commits && gateIn(judged.task.plan, step, project.settings.gate)) tickGate(ref, note);
    if (record?.state === 'passed') return;
    const files = await takeSnapshot(project.disk, project.git);
    recordStep(judged, step, {
      copies: {},
      ...(record ?? newEvidence()),
      state: 'ticked',
      at: new Date().toISOString(),
      message: note,
      files,
    });
    // With the last step ticked, "Done when" is still to be checked.
    if (judged.task.plan.doneWhen.length > 0 && firstOpen(judged) && !firstOpen(judgeAlone(ref, plan)))
      project.store.update(path, () => ({ closing: true }));
  });
}

/** Forgets a task's progress, or one step's. Applied edits are still known, so that they can be reverted. */
export function reset(ref: PlanRef, number?: number): Promise<void> {
  const { project, path } = ref;
  if (number !== undefined) stepAt(judgeAlone(ref), number);
  return project.exclusively(() => {
    const judged = judgeAlone(ref);
    if (number !== undefined) recordStep(judged, stepAt(judged, number), undefined);
    else {
      const { edits } = judged.task.progress;
      const stillApplied = judged.edits.some(({ state }) => state === 'applied') && Object.keys(edits).length > 0;
      project.store.forget(path);
      if (stillApplied) project.store.update(path, () => ({ edits }));
    }
    return Promise.resolve();
  });
}

/** Ticks the plan's own boxes for the steps that are done, and returns how many. */
export function writeTicks(ref: PlanRef): Promise<number> {
  return ref.project.exclusively(async () => {
    const open = statusesOf(await judgePlan(ref)).flatMap(({ step: { box }, state }) =>
      box && !box.ticked && isSettled(state) ? box.offset : [],
    );
    await ref.project.writer.write(
      planChanges(
        ref,
        open.map((offset) => ({ start: offset, end: offset + 1, text: 'x' })),
      ).all,
    );
    return open.length;
  });
}
