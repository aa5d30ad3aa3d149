import { Failure, type FailureData } from '../../core/failure';
import { shorten } from '../../core/text/visible';
import { judgePlan } from '../project/judge';
import type { PlanRef } from '../project/select-plans';
import { stepAt } from './run';
import { newEvidence, plainRun, Session, type Danger, type Watcher } from './session';

export interface RequestResult {
  message: string;
  error?: FailureData;
  dangers?: Danger[];
}

/** Runs a command that a step gives under a condition or as a choice. It is no evidence for the step. */
export async function runOnRequest(
  ref: PlanRef,
  number: number,
  offset: number,
  watcher: Watcher,
): Promise<RequestResult> {
  const command = stepAt(await judgePlan(ref), number).reading.onRequest.find(({ start }) => start === offset);
  if (!command) throw new Failure('not_found', `The plan has changed, and step ${number} no longer has that command.`);
  const run = plainRun(command.text, command.timeoutMs);
  return Session.open(ref.project, watcher, async (session) => {
    const dangers = session.unapproved({ actions: [run] });
    if (dangers.length > 0) return { message: 'It runs only once you agree.', dangers };
    const name = `\`${shorten(command.text)}\``;
    const evidence = newEvidence();
    try {
      await session.perform(run, evidence);
      return { message: `${name} succeeded.` };
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      const exit = error.type === 'differs' ? evidence.commands[0]?.exit : undefined;
      return { message: exit === undefined ? error.message : `${name} exited with ${exit}.`, error: error.data };
    }
  });
}
