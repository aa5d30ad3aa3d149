import { Failure, suggest, type FailureData } from '../core/failure';
import { expectedTotal, gateOf } from '../core/plan/facts';
import type { Plan, Step } from '../core/plan/plan';
import type { Run } from '../core/plan/steps/reading';
import { listed } from '../core/text/words';
import { withStopRules } from '../core/verdicts/stop-rules';
import type { Evidence, Progress } from '../host/progress-record';
import { takeSnapshot } from '../host/snapshot';
import type { Project } from './project';
import { newEvidence, plainRun, Session, settle, type Danger, type Watcher } from './session';
import { stopReport } from './stop-report';

export interface GateResult {
  /** Such as "gate: ok, 1517 of 1517 tests". */
  summary: string;
  evidence?: Evidence;
  error?: FailureData;
  report?: string;
  dangers?: Danger[];
}

export function gateSummary({ state, tests, expected }: NonNullable<Progress['gate']>): string {
  const verdict = state === 'passed' ? 'ok' : state === 'review' ? 'needs review' : 'failed';
  if (!tests) return `gate: ${verdict}${state === 'passed' ? ', no test count in its output' : ''}`;
  const others = [tests.failed > 0 && `${tests.failed} failed`, tests.skipped > 0 && `${tests.skipped} skipped`].filter(
    Boolean,
  );
  return [`gate: ${verdict}`, `${tests.passed} of ${expected ?? tests.passed + tests.failed} tests`, ...others].join(
    ', ',
  );
}

/** A task's last gate. The setting's gate is the same one whether or not a plan was named to run it. */
export function gateRecord({ project, path, plan }: { project: Project; path: string; plan?: Plan }): Progress['gate'] {
  const own = project.store.read(path).gate;
  const shared = plan && !gateOf(plan) ? project.store.read('').gate : undefined;
  return shared && shared.commands[0]?.text === project.settings.gate && (!own || own.at < shared.at) ? shared : own;
}

export async function recordGate(project: Project, path: string, evidence: Evidence, step?: Step): Promise<string> {
  const files = evidence.files ?? (await takeSnapshot(project.disk, project.git));
  const gate = { ...evidence, files, expected: step && expectedTotal(step) };
  project.store.update(path, () => ({ gate }));
  return gateSummary(gate);
}

export const isGated = (project: Project, plan: Plan): boolean =>
  gateOf(plan) !== undefined || project.settings.gate !== undefined;

export const needsApproval = (dangers: Danger[], retry: string): Failure =>
  new Failure(
    'paused',
    `${dangers.map(({ command, reasons }) => `\`${command}\` ${listed(reasons)}.`).join(' ')} It runs only once you agree.`,
    [`${retry} --yes`],
  );

/** `command` if given, else the plan's own gate, else the setting's. `path` is empty for no plan. */
function findGate(project: Project, path: string, command?: string): { runs: Run[]; own?: Step; step?: Step } {
  const plan = path === '' ? undefined : project.plan(path);
  if (plan?.refusal) throw new Failure('invalid', `${path}: ${plan.refusal}`);
  const own = plan && gateOf(plan);
  const step = command === undefined ? own : undefined;
  const text = command ?? project.settings.gate;
  const runs = step
    ? step.actions.flatMap((action) => (action.kind === 'run' ? withStopRules(plan!, step, action) : []))
    : text
      ? [plainRun(text)]
      : [];
  if (runs.length > 0) return { runs, own, step };
  throw new Failure(
    'not_found',
    `${plan ? `${path} names no gate` : 'No plan was given'}, and the "gate" setting is not set.`,
    [suggest('gate', ...(plan ? [path] : []), '--command', 'npm test')],
  );
}

/** Runs the gate alone, in a session that is already open. */
async function runGateIn(session: Session, path: string, command?: string): Promise<GateResult> {
  const { project, watcher } = session;
  const { runs, own, step } = findGate(project, path, command);
  const retry = suggest('gate', ...(path ? [path] : []), ...(command ? ['--command', command] : []));
  const dangers = session.unapproved({ actions: runs });
  if (dangers.length > 0)
    return {
      summary: 'gate: not run',
      dangers,
      error: needsApproval(dangers, retry).data,
    };

  watcher.onStep?.('Gate');
  const evidence = newEvidence();
  const failure = await settle(evidence, async () => {
    for (const run of runs) await session.perform(run, evidence, { countTests: true });
    const { tests } = evidence;
    if (tests && (tests.failed > 0 || tests.passed === 0))
      throw new Failure(
        'differs',
        `The gate exited 0, but ${tests.failed > 0 ? `${tests.failed} of its tests failed` : 'no test ran'}.`,
      );
    return step?.reading.claims.map(({ words }) => `planstep cannot judge “${words}”`) ?? [];
  });
  if (failure?.type === 'interrupted') return { summary: 'gate: cancelled', error: failure.data };
  if (own && !step) project.warn(`${path} names its own gate, so this command does not count for its commit.`);
  const summary = own && !step ? gateSummary(evidence) : await recordGate(project, path, evidence, step);
  watcher.onEvidence?.('Gate', evidence);
  return {
    summary,
    evidence,
    error: failure?.data,
    report: failure && stopReport(path, 'the gate', failure, evidence),
  };
}

export async function runGate(
  project: Project,
  path: string,
  command: string | undefined,
  watcher: Watcher,
): Promise<GateResult> {
  // That there is no gate outranks that another run is active.
  findGate(project, path, command);
  return Session.open(project, watcher, (session) => runGateIn(session, path, command));
}
