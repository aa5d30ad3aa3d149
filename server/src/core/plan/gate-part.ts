import { gitCalls } from '../shell/git-command';
import { oncePer } from '../text/memo';
import type { Action, Step } from './plan';
import { runsGate } from '../shell/programs';
import { commandsIn, runsIn } from '../steps/reading';
import { expectsFailure, type Run } from '../expect/run';

const stages = (action: Action): boolean =>
  action.kind === 'commit' ||
  (action.kind === 'run' &&
    action.commands.some(({ text }) => gitCalls(text, 'add').length + gitCalls(text, 'commit').length > 0));

const isWork = (action: Action): boolean =>
  action.kind === 'run' && action.commands.some(({ text }) => !text.startsWith('git '));

/** The part of a step that may be a gate, as a step of its own: of a commit step, what it runs before it stages. */
export const gatePart = oncePer((step: Step): Step => {
  if (!step.reading.commits) return step;
  const leading = step.actions.slice(0, Math.max(0, step.actions.findIndex(stages)));
  const actions = leading.slice(0, leading.findLastIndex(isWork) + 1);
  const end = commandsIn({ actions: step.actions.slice(actions.length) })[0]?.start ?? Infinity;
  const commands = commandsIn({ actions });
  const reading = {
    ...step.reading,
    actions: runsIn({ actions }),
    unread: step.reading.unread.filter(({ start }) => start < end),
    commits: false,
    isGate: commands.some(({ text }) => /\bgate\b/i.test(step.title) || runsGate(text)),
  };
  return { ...step, actions, reading };
});

/** The runs that a gate answers for: not one that must be seen to fail, nor one that it repeats later. */
export function gateRuns(step: Step): Run[] {
  const green = runsIn(step).filter((run) => !expectsFailure(run));
  return [...new Map(green.map((run) => [run.commands.map(({ text }) => text).join('\n'), run])).values()];
}

/** "See the gate fail" runs the gate's command, but proves nothing for a commit. */
export const isGate = (step: Step): boolean => step.reading.isGate && gateRuns(step).length > 0;
