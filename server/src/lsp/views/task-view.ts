import { previewCommit, reviewCommit } from '../../app/commit/preview';
import { gateSummary } from '../../app/gate/last-run';
import { isGated } from '../../app/gate/run-gate';
import { tallyEdits } from '../../app/project/check';
import type { Judged } from '../../app/project/judge';
import { notableVerdicts } from '../../app/session/session';
import { commitSteps } from '../../core/plan/facts';
import type { Step } from '../../core/plan/plan';
import { isClosed, stateOf } from '../../core/proof/plan-state';
import type { GateStatus } from '../../core/proof/state';
import { editsOutsideSteps } from '../../core/proof/step-edits';
import { isSettled } from '../../core/proof/step-state';
import type { Action, CommitView, GateView, PlanSummary, TaskView } from '../../protocol';
import { actionsFor, type Button } from './actions';
import { editView } from './edit-view';
import { plainOutput } from './shown';
import { withStepNames } from './step-names';
import { checkOf } from './step-parts';
import { doneWhenView, stepViews } from './step-view';
import { turnActions, turnView } from './turn-view';
import { goalOf } from './words';

type UriOf = (path: string) => string;

/** What comes next, in a line. A step's card has the rest. */
function detailOf(judged: Judged): string {
  const { next, steps, turn } = stateOf(judged);
  const subject = next.step === undefined ? '"Done when"' : `Step ${next.step}`;
  if (next.kind === 'work') return `${subject} is your turn.`;
  if (next.kind === 'confirm' && turn?.kind === 'before') return `${subject} runs once you agree.`;
  if (next.kind === 'confirm') return `${subject} has words for you to confirm.`;
  const hasFailed = next.kind === 'run' && steps[(next.step ?? 0) - 1]?.state === 'failed';
  return hasFailed ? `${subject} failed. Fix the cause, then run again.` : next.why;
}

export function summaryOf(judged: Judged, uri: string): PlanSummary {
  const { project, path, plan } = judged.task;
  const { state, done, total, lastActive } = stateOf(judged);
  const isFinished = isClosed(judged);
  const since = isFinished ? undefined : lastActive;
  return {
    uri,
    path,
    root: project.root,
    title: plan.title,
    state: state === 'next' && (since ?? done > 0) ? 'started' : state,
    isFinished,
    inProgressSince: since,
    done,
    total,
    stale: state === 'stale' ? tallyEdits(judged.edits).stale : 0,
    detail: withStepNames(plan, detailOf(judged)),
  };
}

export function gateView({ evidence, stands, changed }: GateStatus): GateView {
  const outcome = isSettled(evidence.state) ? 'passed' : evidence.state === 'failed' ? 'failed' : 'paused';
  const status = outcome === 'passed' && !stands ? 'stale' : outcome;
  return {
    summary: status === 'stale' ? 'gate: files changed since it passed' : gateSummary(evidence),
    status,
    changed,
    checks: notableVerdicts(evidence).map(checkOf),
    output: plainOutput(evidence.output),
  };
}

export async function commitView(judged: Judged, step: Step, uri: string): Promise<CommitView> {
  const { files, warnings } = await reviewCommit(judged, step);
  const isLast = commitSteps(judged.task.plan).at(-1) === step;
  return {
    ...previewCommit(judged),
    step: step.number,
    files,
    warnings,
    actions: actionsFor({ uri, step: step.number }, [
      ['reviewTask', 'Review the Commit'],
      !isLast && ['commitAll', 'Commit This and the Rest'],
    ]),
  };
}

function primaryOf(judged: Judged, uri: string, uriOf: UriOf): Action | undefined {
  const { next, turn } = stateOf(judged);
  const only = (button: Button, subject: Action['subject'] = { uri }): Action => actionsFor(subject, [button])[0]!;
  switch (next.kind) {
    case 'run':
      return only(['runTask', 'Run']);
    case 'confirm':
    case 'work':
      return turnActions(judged, turn!, uri)[0];
    case 'commit':
      return only(['commitAndContinue', 'Commit'], { uri, step: next.step });
    case 'gate':
      return only(['runGate', 'Run Gate']);
    case 'tick-gate':
      return only(['tickGate', 'Confirm the Gate']);
    case 'mend':
      return only(['mendPlan', 'Mend']);
    case 'apply':
      return only(['applyAll', 'Apply All']);
    case 'check':
      return only(['reveal', 'Open Markdown']);
    case 'earlier':
      return only(['openTask', 'Earlier Task'], { uri: uriOf(next.path!) });
    case 'none': {
      const open = judged.chain.find((other) => !isClosed(other));
      return open && only(['openTask', 'Next Task'], { uri: uriOf(open.task.path) });
    }
  }
}

export async function taskView(judged: Judged, uri: string, uriOf: UriOf): Promise<TaskView> {
  const { project, plan, progress } = judged.task;
  const { gate, next, turn, doneWhen } = stateOf(judged);
  const asked = turn && turnView(judged, turn, uri, uriOf);
  return {
    ...summaryOf(judged, uri),
    folder: project.absolute(judged.base.commandsFolder),
    goal: goalOf(plan),
    primary: primaryOf(judged, uri, uriOf),
    actions: actionsFor({ uri }, [
      !isClosed(judged) && ['reviewTask', 'Review Changes'],
      (gate ?? isGated(project, plan)) && ['runGate', 'Run Gate'],
      project.git && ['verify', 'Verify'],
      progress.runs.length > 0 && ['undoTask', 'Undo Task'],
      ['reveal', 'Open Markdown'],
    ]),
    gate: gate && gateView(gate),
    looseEdits: editsOutsideSteps(judged).map((one) => editView(judged, one, uri)),
    steps: stepViews(judged, uri, asked),
    nextStep: next.step,
    doneWhen: doneWhen && doneWhenView(judged, doneWhen, uri, asked),
    commit: next.kind === 'commit' ? await commitView(judged, plan.steps[next.step! - 1]!, uri) : undefined,
  };
}
