import { isSettled } from '../../core/proof/step-state';
import type { Action, CommitView, GateView, PlanSummary, TaskView } from '../../protocol';
import { previewCommit } from '../../app/commit/commit';
import { tallyEdits } from '../../app/project/check';
import type { Judged } from '../../app/project/judge';
import { isClosed, stateOf } from '../../core/proof/plan-state';
import type { GateStatus } from '../../core/proof/state';
import { editsOutsideSteps } from '../../core/proof/step-edits';
import { statusesOf } from '../../core/proof/step-status';
import { isGated } from '../../app/run/gate';
import { gateSummary } from '../../app/run/gate-record';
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
  const { project, path, plan, finished } = judged.task;
  const { state, done, total, next, lastActive } = stateOf(judged);
  const isFinished = isClosed(judged);
  const since = isFinished ? undefined : lastActive;
  return {
    uri,
    path,
    root: project.root,
    title: plan.title,
    state: since && state === 'next' ? 'started' : state === 'abandoned' ? 'carried-out' : state,
    isFinished,
    inProgressSince: since,
    done: finished ? total : done,
    total,
    stale: finished ? 0 : tallyEdits(judged.edits).stale,
    detail: next.why,
  };
}

export function gateView({ evidence: gate, changed }: GateStatus): GateView {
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
  const { state, steps, next: action } = stateOf(judged);
  const open = steps[(action.step ?? 0) - 1];
  if (isClosed(judged)) {
    const next = judged.chain.find((other) => !isClosed(other))?.task;
    return next && { name: 'openTask', label: 'Next Task', subject: { uri: context.uriIn(next.project, next.path) } };
  }
  if (state === 'stale') return { name: 'mendPlan', label: 'Mend', subject: { uri } };
  if (action.kind === 'run' && !open) return { name: 'runTask', label: 'Run', subject: { uri } };
  if (!open) return { name: 'applyAll', label: 'Apply All', subject: { uri } };
  const subject = { uri, step: open.step.number };
  if (open.state === 'review' && (open.record || open.step.actions.length === 0))
    return { name: 'markDone', label: 'Confirm', subject };
  return open.step.reading.commits
    ? { name: 'commitAndContinue', label: 'Commit', subject }
    : { name: 'runTask', label: 'Run', subject: { uri } };
}

export function taskView(judged: Judged, uri: string, context: Context): TaskView {
  const { project, plan, finished } = judged.task;
  const isNumbered = plan.steps.some(({ title }) => OWN_NUMBER.test(title));
  const primary = primaryOf(judged, uri, context);
  const { gate, next } = stateOf(judged);
  const nextStep = next.step;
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
    gate: gate && gateView(gate),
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
