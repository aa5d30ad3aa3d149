import type { FailureData } from '../../core/failure';
import type { Edit, Plan, Step } from '../../core/plan/plan';
import { isForPerson } from '../../core/proof/step-edits';
import { fileListQuery } from '../../core/shell/git-command';
import { isGated, runGate } from '../gate/run-gate';
import { judgeAlone, type Judged } from '../project/judge';
import type { Watcher } from '../session/session';
import type { Stage } from './stage';
import { StandIn } from './stand-in';

export interface Mutant {
  id: string;
  /** `needed`: a later edit builds on it, so the task cannot be tried without it. */
  result: 'noticed' | 'unnoticed' | 'needed';
  step: number | null;
}

/** The task without one edit, and without the commands that would miss it merely by looking at the files. */
function without(plan: Plan, omitted: Edit): Plan {
  const merelyLooks = (text: string): boolean =>
    fileListQuery(text) !== undefined || /^(?:git|grep|rg|wc|cat|diff)\b/.test(text);
  const reduced = (step: Step): Step => {
    const actions = step.actions.filter((action) =>
      action.kind === 'edit'
        ? action.edit !== omitted
        : action.kind !== 'run' || step.reading.commits || !action.commands.every(({ text }) => merelyLooks(text)),
    );
    const idle = { kind: 'run' as const, commands: [{ text: 'true', start: 0, end: 0 }], expectations: [] };
    return {
      ...step,
      actions: actions.length > 0 ? actions : [idle],
      reading: { ...step.reading, actions: [], unread: [] },
    };
  };
  const edits = plan.edits.filter((edit) => edit !== omitted);
  return { ...plan, edits, steps: plan.steps.map(reduced), doneWhen: plan.doneWhen.map(reduced) };
}

const isNoticed = (error?: FailureData): boolean => error?.type === 'differs' || error?.type === 'timeout';

/** Carries out a plan that lacks an edit, until something differs. */
async function attempt(stage: Stage, original: Judged, plan: Plan, watcher: Watcher): Promise<Omit<Mutant, 'id'>> {
  const ref = { project: stage.project, path: original.task.path };
  const { error, ran, gate, step } = (await new StandIn(stage, original, watcher, plan).perform()).end;
  const last = ran.find(({ evidence }) => evidence.state === 'failed') ?? ran.find(({ number }) => number === step);
  if (error?.type === 'conflict') return { result: 'needed', step: null };
  // That git finds nothing to commit is no test.
  const isBookkeeping = typeof last?.number === 'number' && plan.steps[last.number - 1]!.reading.commits;
  if (isNoticed(error) && !isBookkeeping) return { result: 'noticed', step: last?.number ?? null };
  // A gate that is no step has not had its say yet.
  const needsGate = gate === undefined && isGated(ref.project, plan) && !watcher.signal?.aborted;
  const alone = needsGate ? await runGate(ref.project, ref.path, undefined, watcher) : undefined;
  return { result: isNoticed(alone?.error) ? 'noticed' : 'unnoticed', step: null };
}

/** Carries the task out once for each edit, leaving that edit out. The clone ends as it was. */
export async function mutate(stage: Stage, original: Judged, start: string, watcher: Watcher): Promise<Mutant[]> {
  const { clone, project } = stage;
  const { path } = original.task;
  const ref = { project, path };
  const end = await clone.head();
  const restart = async (): Promise<void> => {
    await clone.resetTo(start);
    project.disk.forgetListing();
    project.store.forget(path);
  };
  await restart();
  const { edits, task } = judgeAlone(ref);
  const mutants: Mutant[] = [];
  for (const { edit } of edits.filter((one) => !isForPerson(one) && one.state !== 'applied')) {
    watcher.onStep?.(`Without ${edit.id}`);
    const { signal, approved } = watcher;
    const outcome = await attempt(stage, original, without(task.plan, edit), { signal, approved });
    if (signal?.aborted) break;
    mutants.push({ id: edit.id, ...outcome });
    await restart();
  }
  await clone.resetTo(end);
  project.disk.forgetListing();
  return mutants;
}
