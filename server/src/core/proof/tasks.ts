import type { Plan, Step } from '../plan/plan';
import type { Unread } from '../steps/reading';
import { oncePer } from '../text/memo';

/** The steps of a plan that belong together: those under one task's heading, up to a commit. */
export interface TaskSteps {
  steps: Step[];
  /** The same for all steps under its heading, also past a commit. */
  heading: string;
  /** The commit that takes its work: its own or, if it has none, the next in the plan. */
  commit?: Step;
}

const tasksOf = oncePer((plan: Plan): TaskSteps[] => {
  const headingOf = headingFinder(plan.steps);
  const tasks: TaskSteps[] = [];
  for (const step of plan.steps) {
    const [last, heading] = [tasks.at(-1), headingOf(step)];
    if (last?.heading === heading && !last.commit) last.steps.push(step);
    else tasks.push({ steps: [step], heading });
    if (step.reading.commits && step.mark !== 'optional') tasks.at(-1)!.commit = step;
  }
  tasks.forEach((task, at) => {
    const previous = tasks[at - 1];
    // Steps that only look at the commit just made, as `git status` does, rest on it.
    if (!task.commit && previous?.heading === task.heading && !task.steps.some(plansChanges))
      task.commit = previous.commit;
  });
  for (let at = tasks.length - 2; at >= 0; at--) tasks[at]!.commit ??= tasks[at + 1]!.commit;
  return tasks.flatMap((task) => task.steps.map(() => task));
});

export const taskOf = (plan: Plan, step: Step): TaskSteps => tasksOf(plan)[step.number - 1]!;

/** A heading that calls itself a task, or else the outermost one that not all steps share. */
function headingFinder(steps: Step[]): (step: Step) => string {
  const first = steps[0]?.groups ?? [];
  const differing = first.findIndex((group, at) => steps.some(({ groups }) => groups[at] !== group));
  const outermost = differing < 0 ? first.length : differing;
  return ({ groups }) => {
    const named = groups.findLastIndex((group) => /^\W*task\b/i.test(group));
    return groups.slice(0, (named < 0 ? outermost : named) + 1).join('\n');
  };
}

export const hasEdits = (step: Step): boolean => step.actions.some(({ kind }) => kind === 'edit');

/** A person does it, or it orders work that the plan does not spell out. */
export const ordersWork = (step: Step): boolean =>
  step.mark === 'person' || step.actions.length === 0 || step.reading.unread.some(({ kind }) => kind === 'work');

/** Whether the plan's text shows that the step changes files. */
export const plansChanges = (step: Step): boolean =>
  hasEdits(step) || ordersWork(step) || (!step.reading.commits && Boolean(step.reading.effects?.size));

/** The steps that a step only heads, as `2.` heads `2.1` and `2.2`. None if it asks for anything of its own. */
export function subStepsOf(plan: Plan, step: Step): Step[] {
  const asksMore = ({ kind, words }: Unread): boolean =>
    kind !== 'work' && !step.title.includes(words.replaceAll('`', ''));
  if (step.actions.length > 0 || step.mark || step.reading.unread.some(asksMore)) return [];
  const below: Step[] = [];
  for (let at = step.number; (plan.steps[at]?.level ?? 0) > step.level; at++) below.push(plan.steps[at]!);
  return below.some(plansChanges) ? below : [];
}

export const isRequired = (plan: Plan, step: Step): boolean =>
  step.mark !== 'optional' && subStepsOf(plan, step).length === 0;
