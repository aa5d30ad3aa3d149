import { isSettled } from '../../core/proof/step-state';
import type { Action, CommitView, GateView, PlanSummary, TaskView } from '../../protocol';
import { previewCommit } from '../../app/commit/commit';
import { tallyEdits } from '../../app/project/check';
import type { Judged } from '../../app/project/judge';
import { isDone, nextAction, stepsDone, taskState } from '../../app/project/status';
import { editsOutsideSteps, firstOpen, statusesOf } from '../../app/project/step-states';
import { isGated } from '../../app/run/gate';
import { changedSinceGate, gateRecord, gateSummary, type Gated } from '../../app/run/gate-record';
import { notableVerdicts } from '../../app/run/session';
import type { Context } from '../context';
import { actionsFor } from './actions';
import { editView } from './edit-view';
import { plainOutput } from './shown';
import { checkOf, partsOf } from './step-parts';
import { stepView } from './step-view';
import { goalOf } from './words';

/** A plan's own 2.1 or T001, which a counted number would clash with. */
const OWN_NUMBER = /^(?:\d+\.\d|T\d+)/;

export function summaryOf(judged: Judged, uri: string): PlanSummary {
  const { project, path, plan, finished, progress } = judged.task;
  const state = taskState(judged);
  const isFinished = isDone(judged);
  const since = isFinished
    ? undefined
    : progress.steps
        .map(({ at }) => at)
        .sort()
        .at(-1);
  return {
    uri,
    path,
    root: project.root,
    title: plan.title,
    state: since && state === 'next' ? 'started' : state,
    isFinished,
    inProgressSince: since,
    done: finished ? plan.steps.length : stepsDone(judged),
    total: plan.steps.length,
    stale: finished ? 0 : tallyEdits(judged.edits).stale,
    detail: nextAction(judged).why,
  };
}

export async function gateView(task: Gated): Promise<GateView | undefined> {
  const gate = gateRecord(task);
  if (!gate) return undefined;
  const changed = (task.project.git && (await changedSinceGate(task))) ?? [];
  const status =
    changed.length > 0 ? 'stale' : isSettled(gate.state) ? 'passed' : gate.state === 'failed' ? 'failed' : 'paused';
  return {
    summary: status === 'stale' ? 'gate: files changed since it passed' : gateSummary(gate),
    status,
    changed,
    checks: notableVerdicts(gate).map(checkOf),
    output: plainOutput(gate.output),
  };
}

export const commitView = (judged: Judged, step: number): CommitView => ({
  step,
  files: [],
  warnings: [],
  actions: [],
  ...previewCommit(judged),
});

function primaryOf(judged: Judged, uri: string, context: Context): Action | undefined {
  const open = firstOpen(judged);
  if (isDone(judged)) {
    const next = judged.chain.find((other) => !isDone(other))?.task;
    return next && { name: 'openTask', label: 'Next Task', subject: { uri: context.uriIn(next.project, next.path) } };
  }
  if (taskState(judged) === 'stale') return { name: 'mendPlan', label: 'Mend', subject: { uri } };
  if (!open) return { name: 'applyAll', label: 'Apply All', subject: { uri } };
  const subject = { uri, step: open.step.number };
  if (open.state === 'review' && (open.record || open.step.actions.length === 0))
    return { name: 'markDone', label: 'Confirm', subject };
  return open.step.reading.commits
    ? { name: 'commitAndContinue', label: 'Commit', subject }
    : { name: 'runTask', label: 'Run', subject: { uri } };
}

export async function taskView(judged: Judged, uri: string, context: Context): Promise<TaskView> {
  const { project, plan, finished } = judged.task;
  const isNumbered = plan.steps.some(({ title }) => OWN_NUMBER.test(title));
  const primary = primaryOf(judged, uri, context);
  const nextStep = finished ? undefined : firstOpen(judged)?.step.number;
  return {
    ...summaryOf(judged, uri),
    folder: project.absolute(judged.base.commandsFolder),
    goal: goalOf(plan),
    primary,
    actions: actionsFor({ uri }, [
      !finished && ['reviewTask', 'Review Changes'],
      isGated(project, plan) && ['runGate', 'Run Gate'],
      ['reveal', 'Open Markdown'],
    ]),
    gate: await gateView(judged.task),
    looseEdits: editsOutsideSteps(judged).map((one) => editView(judged, one, uri)),
    steps: statusesOf(judged).map((status) => stepView(judged, status, uri, isNumbered)),
    nextStep,
    doneWhen:
      plan.doneWhen.length === 0
        ? undefined
        : {
            status: finished ? 'passed' : 'todo',
            label: '',
            output: '',
            parts: plan.doneWhen.flatMap((item) => partsOf(judged, item, [], uri)),
          },
    commit: primary?.name === 'commitAndContinue' ? commitView(judged, nextStep!) : undefined,
  };
}
