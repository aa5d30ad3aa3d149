import { suggest } from '../../core/command-line';
import { isError } from '../../core/edits/simulate';
import { Failure } from '../../core/failure';
import { isSettled } from '../../core/proof/step-state';
import { baseName } from '../../core/text/paths';
import { listed } from '../../core/text/words';
import { needsGate } from '../commit/commit';
import { awaitsTick } from '../run/gate';
import { changedSinceGate, gateRecord } from '../run/gate-record';
import { guardBranch, guardCleanTree } from '../commit/guards';
import type { Judged } from './judge';
import { firstOpen, looseEdits, reasonsForReview, statusesOf } from './step-states';
import { wayOn } from '../run/next-command';

export type TaskState = 'done' | 'next' | 'waiting' | 'stale';

export const isDone = (judged: Judged): boolean => {
  const { finished, plan } = judged.task;
  return (
    finished !== undefined ||
    (plan.steps.length > 0
      ? firstOpen(judged) === undefined && !looseEdits(judged).some(({ state }) => state === 'ready')
      : plan.edits.length > 0 && judged.edits.every(({ state }) => state === 'applied'))
  );
};

export const blockerOf = (judged: Judged): Judged | undefined =>
  judged.chain.slice(0, judged.chain.indexOf(judged)).find((earlier) => !isDone(earlier));

export function taskState(judged: Judged): TaskState {
  if (isDone(judged)) return 'done';
  if (judged.task.plan.refusal || judged.edits.some(isError)) return 'stale';
  return blockerOf(judged) ? 'waiting' : 'next';
}

export const stepsDone = (judged: Judged): number => statusesOf(judged).filter(({ state }) => isSettled(state)).length;

export interface NextAction {
  why: string;
  /** Absent when nothing is left to do. */
  command?: string;
  step?: number;
  /** The command is a `run`, which a guard may refuse. */
  runs?: boolean;
}

export function nextAction(judged: Judged): NextAction {
  const { path, plan, finished, progress } = judged.task;
  if (plan.refusal) return { why: plan.refusal, command: suggest('check', path) };
  if (isDone(judged) && progress.closing)
    return { why: 'The steps are done, but "Done when" has not held yet.', command: suggest('run', path) };
  if (isDone(judged))
    return { why: finished ? `The task is finished: ${finished}.` : 'Everything in the plan is done.' };
  const blocker = blockerOf(judged);
  if (blocker && stepsDone(judged) === 0)
    return { why: `${baseName(blocker.task.path)} comes first.`, command: suggest('status', blocker.task.path) };
  const stale = judged.edits.filter(isError).map(({ edit }) => edit.id);
  if (stale.length > 0)
    return {
      why: `${listed(stale)} cannot be applied. \`check\` says why, and \`mend\` repairs what is certain.`,
      command: suggest('mend', path),
    };
  const open = firstOpen(judged);
  if (!open) return { why: 'What is left is edits that no step makes.', command: suggest('apply', path) };

  const { step, state, record } = open;
  const at = { step: step.number };
  if (state === 'failed')
    return {
      ...at,
      why: `Step ${step.number} failed: ${record?.message} Mend the cause or report it, then run again.`,
      command: suggest('run', path),
      runs: true,
    };
  const hasRunnable = step.actions.some(({ kind }) => kind !== 'edit');
  if (state === 'review' && (record || !hasRunnable)) {
    const why = record?.message ?? `${reasonsForReview(judged, step).join('; ')}.`;
    const { advice, command, tick } = wayOn(judged, step, record);
    const runs = tick === undefined;
    return { ...at, why: `Step ${step.number} (line ${step.line}) needs a person: ${why} ${advice}`, command, runs };
  }
  if (!step.reading.commits)
    return { ...at, why: `Step ${step.number} is next.`, command: suggest('run', path), runs: true };
  const gate = gateRecord(judged.task);
  if (!needsGate(judged, step) || isSettled(gate?.state))
    return { ...at, why: `Step ${step.number} commits.`, command: suggest('run', path, '--commit'), runs: true };
  if (gate?.state !== 'review')
    return { ...at, why: 'The commit needs a pass of the gate.', command: suggest('gate', path) };
  const { message, suggestions } = awaitsTick(path, gate.message);
  return { ...at, why: message, command: suggestions[0] };
}

/** `nextAction`, unless a guard would refuse that run. It asks git, so it is not for every keystroke. */
export async function guardedNextAction(judged: Judged): Promise<Omit<NextAction, 'runs'>> {
  const { runs, ...next } = nextAction(judged);
  const { path, plan } = judged.task;
  const step = plan.steps[(next.step ?? 0) - 1];
  if (!step || !runs) return next;
  try {
    await guardBranch(judged);
    await guardCleanTree(judged);
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    return { ...next, why: error.message, command: error.suggestions[0] ?? next.command };
  }
  const changed = step.reading.commits && needsGate(judged, step) ? await changedSinceGate(judged.task) : undefined;
  return changed?.length
    ? { ...next, why: `${listed(changed)} changed after the gate passed.`, command: suggest('gate', path) }
    : next;
}
