import type { Edit, Plan } from '../../core/plan/plan';
import { fileListQuery } from '../../core/shell/git-command';
import { judgeAlone } from '../judge';
import { run } from '../run';
import type { Watcher } from '../session';
import { isForPerson } from '../step-states';
import type { Clone } from './clone';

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
  const steps = plan.steps.map((step) => {
    const actions = step.actions.filter((action) =>
      action.kind === 'edit'
        ? action.edit !== omitted
        : action.kind !== 'run' || step.reading.commits || !action.commands.every(({ text }) => merelyLooks(text)),
    );
    const idle = { kind: 'run' as const, commands: [{ text: 'true', start: 0, end: 0 }], expectations: [] };
    return {
      ...step,
      actions: actions.length > 0 ? actions : [idle],
      reading: { ...step.reading, actions: [], claims: [] },
    };
  });
  return { ...plan, edits: plan.edits.filter((edit) => edit !== omitted), steps };
}

/** Carries the task out once for each edit, leaving that edit out. The clone ends as it was. */
export async function mutate(clone: Clone, path: string, start: string, watcher: Watcher): Promise<Mutant[]> {
  const ref = { project: clone.project, path };
  const end = await clone.head();
  const restart = async (): Promise<void> => {
    await clone.resetTo(start);
    clone.project.store.forget(path);
  };
  await restart();
  const { edits, task } = judgeAlone(ref);
  const mutants: Mutant[] = [];
  for (const { edit } of edits.filter((one) => !isForPerson(one) && one.state !== 'applied')) {
    watcher.onStep?.(`Without ${edit.id}`);
    const { error, step } = await run(
      ref,
      { plan: without(task.plan, edit), commit: true, again: true },
      { signal: watcher.signal, approved: watcher.approved },
    );
    if (error?.type === 'interrupted') break;
    const noticed = error?.type === 'differs' || error?.type === 'timeout';
    const isBookkeeping = step !== null && task.plan.steps[step - 1]!.reading.commits;
    mutants.push({
      id: edit.id,
      result: error?.type === 'conflict' ? 'needed' : noticed && !isBookkeeping ? 'noticed' : 'unnoticed',
      step: noticed && !isBookkeeping ? step : null,
    });
    await restart();
  }
  await clone.resetTo(end);
  return mutants;
}
