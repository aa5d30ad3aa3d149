import { isError } from '../edits/simulate';
import { oncePer } from '../text/memo';
import { baseName } from '../text/paths';
import { listed } from '../text/words';
import { doneWhenStatusOf, gateStatusOf, needsGate } from './gate-status';
import { nextMove } from './next-move';
import type { JudgedRecords, RecordedTask } from './recorded-task';
import type { NextAction, PlanState, StepStatus, TaskState } from './state';
import { looseEdits } from './step-edits';
import { isSettled } from './step-state';
import { statusesOf } from './step-status';
import { turnOf } from './turn';

/** The one answer to how a plan stands and what comes next. Every surface only shows it. */
export const stateOf = oncePer((judged: JudgedRecords): PlanState => {
  const { task } = judged;
  const steps = statusesOf(judged);
  const required = steps.filter(({ isRequired }) => isRequired);
  const times = [...task.records, task.progress.gate, task.doneWhen].flatMap((evidence) => evidence?.at ?? []);
  const known = {
    state: taskStateOf(judged),
    finished: task.finished,
    steps,
    done: required.filter(({ state }) => isSettled(state)).length,
    total: required.length,
    doneWhen: doneWhenStatusOf(judged),
    gate: gateStatusOf(judged),
    turn: task.finished ? undefined : turnOf(judged),
    lastActive: times.sort().at(-1),
  };
  return { ...known, next: nextAction(judged, known) };
});

/** Nothing is left to do: it is done, carried out or abandoned. */
export const isClosed = (judged: JudgedRecords): boolean => closedAs(judged) !== undefined;

function closedAs({ task: { plan, finishedAs }, edits }: JudgedRecords): TaskState | undefined {
  if (plan.abandoned) return 'abandoned';
  const onlyEdits = plan.steps.length === 0 && edits.length > 0;
  return finishedAs ?? (onlyEdits && edits.every(({ state }) => state === 'applied') ? 'done' : undefined);
}

export const blockerOf = <Task extends RecordedTask>(judged: JudgedRecords<Task>): JudgedRecords<Task> | undefined =>
  judged.chain.slice(0, judged.chain.indexOf(judged)).find((earlier) => !isClosed(earlier));

function taskStateOf(judged: JudgedRecords): TaskState {
  const closed = closedAs(judged);
  if (closed) return closed;
  if (judged.task.plan.refusal || staleEdits(judged).length > 0) return 'stale';
  return blockerOf(judged) ? 'waiting' : 'next';
}

/** The edits that cannot be applied, and that a run would have to make. */
function staleEdits(judged: JudgedRecords): string[] {
  const passedOver = statusesOf(judged)
    .filter(({ state, isRequired }) => isSettled(state) || !isRequired)
    .flatMap(({ step }) => step.actions.flatMap((action) => (action.kind === 'edit' ? action.edit : [])));
  return judged.edits.filter((one) => isError(one) && !passedOver.includes(one.edit)).map(({ edit }) => edit.id);
}

function nextAction(judged: JudgedRecords, known: Omit<PlanState, 'next'>): NextAction {
  const { plan, finished } = judged.task;
  const { state, turn, doneWhen } = known;
  if (plan.refusal) return { kind: 'check', why: plan.refusal };
  if (state === 'abandoned') return { kind: 'none', why: `The plan is ${plan.abandoned}.` };
  if (state === 'done') return { kind: 'none', why: 'Everything in the plan is done.' };
  if (state === 'carried-out') return { kind: 'none', why: `The task was carried out: ${finished}.` };
  const blocker = blockerOf(judged)?.task.path;
  if (blocker && known.done === 0 && !known.lastActive)
    return { kind: 'earlier', why: `${baseName(blocker)} comes first.`, path: blocker };
  if (state === 'stale') return { kind: 'mend', why: `${listed(staleEdits(judged))} cannot be applied.` };

  const move = nextMove(plan, known.steps);
  const first = move?.kind === 'step' ? move.status : move?.statuses[0];
  const step = first?.step.number;
  if (turn && (turn.steps[0] === step || (turn.kind === 'confirm' && move?.kind !== 'step')))
    return { kind: turn.kind === 'work' ? 'work' : 'confirm', why: turn.message, step: turn.steps[0] };
  const loose = move?.kind === 'step' ? looseEdits(judged, move.status.step).map(({ edit }) => edit.id) : [];
  if (loose.length > 0) return { kind: 'apply', why: `Step ${step} needs ${listed(loose)}, which no step makes.` };
  if (move?.kind === 'step' && move.status.step.reading.commits && move.status.state !== 'failed')
    return commitAction(judged, move.status, known);
  if (first)
    return { kind: first.step.reading.commits && move?.kind === 'step' ? 'commit' : 'run', why: whyNext(first), step };
  if (looseEdits(judged).length > 0 || !doneWhen)
    return { kind: 'apply', why: 'What is left is edits that no step makes.' };
  return {
    kind: 'run',
    why: `The steps are done, but "Done when" has not held yet${doneWhen.reason ? `: ${doneWhen.reason}` : '.'}`,
  };
}

function whyNext({ step: { number }, state, cause, reason }: StepStatus): string {
  if (state === 'failed') return `Step ${number} failed: ${reason} Mend the cause or report it, then run again.`;
  if (!reason) return `Step ${number} is next.`;
  const isAboutItsRun = state === 'todo' && cause !== 'turn' && cause !== 'unfinished';
  return `Step ${number}${isAboutItsRun ? '' : ' is next:'} ${reason.replace(/\.?$/, '.')}`;
}

function commitAction(judged: JudgedRecords, { step }: StepStatus, { gate }: Pick<PlanState, 'gate'>): NextAction {
  const at = { step: step.number };
  if (!needsGate(judged.task, step) || gate?.stands)
    return { ...at, kind: 'commit', why: `Step ${step.number} commits.` };
  if (gate?.changed.length && gate.evidence.state !== 'failed')
    return { ...at, kind: 'gate', why: `${listed(gate.changed)} changed after the gate passed.` };
  if (gate?.evidence.state === 'review')
    return { ...at, kind: 'tick-gate', why: `The gate needs a person: ${gate.evidence.message}` };
  return { ...at, kind: 'gate', why: 'The commit needs a pass of the gate.' };
}
