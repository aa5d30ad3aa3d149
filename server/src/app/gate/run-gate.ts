import { suggest } from '../../core/command-line';
import type { Run } from '../../core/expect/run';
import { Failure, type FailureData } from '../../core/failure';
import { gateOf } from '../../core/plan/facts';
import { gateRuns } from '../../core/plan/gate-part';
import type { Plan, Step } from '../../core/plan/plan';
import { withStopRules } from '../../core/plan/stop-rules';
import type { Evidence } from '../../core/proof/records';
import { listed } from '../../core/text/words';
import { judgeAlone } from '../project/judge';
import type { Project } from '../project/project';
import { stopReport } from '../run/stop-report';
import { contextOf, newEvidence, plainRun, Session, type Danger, type Watcher } from '../session/session';
import { judgeGate, onOneTree, recordGate } from './judge-gate';
import { gateSummary } from './last-run';

export interface GateResult {
  /** Such as "gate: ok, 1517 of 1517 tests". */
  summary: string;
  evidence?: Evidence;
  error?: FailureData;
  report?: string;
  dangers?: Danger[];
}

export const isGated = (project: Project, plan: Plan): boolean =>
  gateOf(plan) !== undefined || project.settings.gate !== undefined;

const needsApproval = (dangers: Danger[], retry: string): Failure =>
  new Failure(
    'paused',
    `${dangers.map(({ command, reasons }) => `\`${command}\` ${listed(reasons)}.`).join(' ')} It runs only once you agree.`,
    [`${retry} --yes`],
  );

export const awaitsTick = (path: string, why?: string): Failure =>
  new Failure('paused', `The gate needs a person: ${why}`, [suggest('tick', path, 'gate')], 'gate');

/** `command` if given, else the plan's own gate, else the setting's. `path` is empty for no plan. */
function findGate(
  project: Project,
  path: string,
  command?: string,
): { runs: Run[]; plan?: Plan; own?: Step; step?: Step } {
  const plan = path === '' ? undefined : project.plan(path);
  if (plan?.refusal) throw new Failure('invalid', `${path}: ${plan.refusal}`);
  const own = plan && gateOf(plan);
  const step = command === undefined ? own : undefined;
  const text = command ?? project.settings.gate;
  const runs = step ? gateRuns(step).map((run) => withStopRules(plan!, step, run)) : text ? [plainRun(text)] : [];
  if (runs.length > 0) return { runs, plan, own, step };
  throw new Failure(
    'not_found',
    `${plan ? `${path} names no gate` : 'No plan was given'}, and the "gate" setting is not set.`,
    [suggest('gate', ...(plan ? [path] : []), '--command', 'npm test')],
  );
}

/** Runs the gate alone, in a session that is already open. */
async function runGateIn(session: Session, path: string, command?: string): Promise<GateResult> {
  const { project, watcher } = session;
  const { runs, plan, own, step } = findGate(project, path, command);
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
  const judged = plan && judgeAlone({ project, path }, plan);
  const context = judged && step ? contextOf(judged, step, evidence) : { planPath: path || undefined };
  const failure = await judgeGate(step, evidence, () =>
    onOneTree(project, path, evidence, async () => {
      evidence.checked = await project.checkpoints.present();
      for (const run of runs) await session.perform(run, evidence, { ...context, countTests: true });
    }),
  );
  if (failure?.type === 'interrupted') return { summary: 'gate: cancelled', error: failure.data };
  if (own && !step) project.warn(`${path} names its own gate, so this command does not count for its commit.`);
  else await recordGate(project, path, evidence);
  watcher.onEvidence?.('Gate', evidence);
  return {
    summary: gateSummary(evidence),
    evidence,
    error: (failure?.type === 'paused' ? awaitsTick(path, failure.message) : failure)?.data,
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
