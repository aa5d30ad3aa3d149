import { expectsTestsToPass, type Command, type Run } from '../expect/run';
import { gateRuns, isGate } from '../plan/gate-part';
import type { Action, Plan, Step } from '../plan/plan';
import { onlySetsUp, travelOf } from '../shell/folders';
import { purposeOf, type Purpose } from '../shell/purpose';
import { commandsIn, runsIn } from '../steps/reading';
import { unique } from '../text/words';
import { hasEdits, taskOf } from './tasks';

/** A program that planstep does not know is a check too, where the plan calls it its gate or says that its tests pass. */
export function purposeIn(step: Step, run: Run, { text }: Command): Purpose {
  const purpose = purposeOf(text);
  const isNamedCheck = expectsTestsToPass(run) || (isGate(step) && gateRuns(step).at(-1) === run);
  return purpose === 'other' && isNamedCheck && text === run.commands.at(-1)!.text ? 'checks' : purpose;
}

/** The commands that are not repeated unasked. */
export const unsafeCommands = (step: Step, actions: Action[] = step.actions): string[] =>
  runsIn({ actions }).flatMap((run) =>
    run.commands.flatMap((command) => (purposeIn(step, run, command) === 'other' ? command.text : [])),
  );

/** The checks that end a step: the action at which they start, and the first command that is one. */
export interface EndingChecks {
  from: number;
  first: Command;
}

export function endingChecks(step: Step): EndingChecks | undefined {
  const onlyLooks = (action: Action): boolean =>
    action.kind === 'run' &&
    action.commands.every((command) => !['writes', 'other'].includes(purposeIn(step, action, command)));
  const from = step.actions.findLastIndex((action) => !onlyLooks(action)) + 1;
  const runs = runsIn({ actions: step.actions.slice(from) });
  const commands = runs.flatMap((run) =>
    run.commands.map((command) => ({ run, command, purpose: purposeIn(step, run, command) })),
  );
  const checks = commands
    .slice(commands.findLastIndex(({ purpose }) => purpose === 'formats') + 1)
    .filter(({ command }) => !onlySetsUp(command.text));
  // After a change, a mere look at it proves nothing more than the change itself does.
  const provesMore = checks.some(({ run, purpose }) => purpose === 'checks' || run.expectations.length > 0);
  return checks[0] && (provesMore || (from === 0 && !hasEdits(step))) ? { from, first: checks[0].command } : undefined;
}

/** The `cd` and `export` commands of the task that come before a command, and so hold for it. */
export function setUpBefore(plan: Plan, step: Step, command: Command): string[] {
  if (plan.doneWhen.includes(step)) return [];
  const { heading } = taskOf(plan, step);
  const earlier = plan.steps
    .slice(0, step.number - 1)
    .filter((other) => !other.mark && taskOf(plan, other).heading === heading)
    .flatMap(commandsIn);
  const own = commandsIn(step);
  const position = own.findIndex(({ start }) => start >= command.start);
  return [...earlier, ...(position < 0 ? own : own.slice(0, position))].map(({ text }) => text).filter(onlySetsUp);
}

/** A command that changes to a folder outside the root. */
export interface Departure {
  step: Step;
  command: Command;
  /** As the command spells it. */
  folder: string;
  /** Where the command starts, from the root. */
  from: string;
}

export function departuresOf(plan: Plan, commandsFolder: string, root: string): Departure[] {
  const departures: Departure[] = [];
  let [folder, heading] = [commandsFolder, ''];
  for (const step of [...plan.steps, ...plan.doneWhen]) {
    const own = plan.doneWhen.includes(step) ? '\0' : taskOf(plan, step).heading;
    if (own !== heading) [folder, heading] = [commandsFolder, own];
    for (const command of commandsIn(step)) {
      const travel = travelOf(command.text, folder, root);
      departures.push(...unique(travel.outside).map((outside) => ({ step, command, folder: outside, from: folder })));
      if (travel.folder !== folder && !step.mark && onlySetsUp(command.text)) folder = travel.folder;
    }
  }
  return departures;
}
