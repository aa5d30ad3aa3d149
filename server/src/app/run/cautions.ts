// What a person must agree to before a step runs.
import type { Command } from '../../core/expect/run';
import type { Step } from '../../core/plan/plan';
import { lossOf } from '../../core/proof/lost-work';
import { questionsOf } from '../../core/proof/questions';
import type { StepStatus } from '../../core/proof/state';
import { departuresOf, unsafeCommands } from '../../core/proof/step-commands';
import { commandsOf } from '../../core/shell/parse';
import { commandsIn } from '../../core/steps/reading';
import { endsWithPath, tidyPath } from '../../core/text/paths';
import { shorten } from '../../core/text/visible';
import { listed } from '../../core/text/words';
import type { Judged } from '../project/judge';
import type { Danger, Session } from '../session/session';
import { contentAtRisk } from './overwrites';
import { startOf } from './run-step';

export interface Caution {
  /** What is agreed to: the plan's words, or a command. */
  words: string;
  message: string;
  danger?: Danger;
}

const quoted = (words: string): string => `“${shorten(words, 200)}”`;

export function cautionsBefore(session: Session, judged: Judged, status: StepStatus, named: boolean): Caution[] {
  const { plan, progress } = judged.task;
  const { step, record, cause } = status;
  const guards = plan.header.unread
    .filter(({ words }) => !progress.confirmedGuards?.includes(words))
    .map(({ words }) => ({ words, message: `planstep cannot check the plan's guard ${quoted(words)}.` }));
  const isResumed = cause === 'turn' || cause === 'failed' || cause === 'unfinished' || cause === 'tree-changed';
  const conditions = questionsOf(plan, step, isResumed ? record : undefined)
    .filter(({ due }) => due === 'before' && step.actions.length > 0)
    .map(({ words }) => ({ words, message: `${quoted(words)} may be a condition on its commands.` }));
  const toRun = { ...step, actions: step.actions.slice(startOf(status, named)) };
  return [
    ...guards,
    ...conditions,
    ...commandCautions(session, judged, [step], toRun),
    ...(named ? [] : [...repeats(status), ...appendsAgain(judged, status)]),
  ];
}

/** A step is about to copy over content that is held nowhere else. */
export async function overwriteCautions(judged: Judged, status: StepStatus, named: boolean): Promise<Caution[]> {
  const toRun = commandsIn({ actions: status.step.actions.slice(startOf(status, named)) });
  return (await contentAtRisk(judged, status.step, toRun)).map((path) => ({
    words: `Copy over ${path}`,
    message: `It copies over ${path}, whose content git does not hold.`,
  }));
}

/** `toRun` is the part of the steps that is about to run. */
export function commandCautions(
  session: Session,
  judged: Judged,
  steps: Step[],
  toRun: Pick<Step, 'actions'>,
): Caution[] {
  const { project, plan } = judged.task;
  const dangers = session.unapproved(toRun).map(dangerCaution);
  const departures = departuresOf(plan, judged.base.commandsFolder, project.disk.root)
    .filter(({ step }) => steps.includes(step))
    .map(({ command, folder }) => ({
      words: command.text,
      message: `\`${shorten(command.text)}\` changes to ${folder}, which is outside the root.`,
    }));
  return [...dangers, ...departures];
}

const dangerCaution = (danger: Danger): Caution => ({
  words: danger.command,
  message: `\`${danger.command}\` ${listed(danger.reasons)}.`,
  danger,
});

export const repeatCaution = (command: string, why: string): Caution => ({
  words: command,
  message: `It ${why}, and \`${shorten(command)}\` may not be safe to repeat.`,
});

/** A command that went through once is not run again unasked, unless that is safe. Clearing the step's box asks for it. */
function repeats(status: StepStatus): Caution[] {
  const { step, record, cause, reason = '' } = status;
  if (!record || step.reading.commits || cause === 'cleared' || cause === 'elsewhere' || cause === 'turn') return [];
  const hasFailed = record.state === 'failed';
  const wentThrough = (hasFailed ? record.commands.slice(0, -1) : record.commands).map(({ text }) => text);
  return unsafeCommands(step, step.actions.slice(startOf(status, false)))
    .filter((command) => wentThrough.includes(command))
    .map((command) => repeatCaution(command, hasFailed || record.unfinished ? 'stopped halfway' : reason));
}

/** A step that lost only part of its work would add to the files that still hold the rest. */
function appendsAgain({ task }: Judged, { step, record, cause, reason = '' }: StepStatus): Caution[] {
  const { present } = task;
  if (cause !== 'lost' || !present) return [];
  const kept = record!.changes.filter((change) => !lossOf(task, step, change, present)).map(({ path }) => path);
  const appendsToKept = ({ text }: Command): boolean =>
    text.includes('>>') &&
    commandsOf(text).some(({ writes }) =>
      writes.some((name) => kept.some((path) => endsWithPath(path, tidyPath(name)))),
    );
  return commandsIn(step)
    .filter(appendsToKept)
    .map(({ text }) => repeatCaution(text, reason));
}
