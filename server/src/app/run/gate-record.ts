import { gateOf, logPath } from '../../core/plan/facts';
import type { Plan } from '../../core/plan/plan';
import { isSettled } from '../../core/proof/step-state';
import type { Evidence } from '../../host/progress-record';
import { changedSince } from '../../host/snapshot';
import type { Project } from '../project/project';

/** A task or, with an empty path and no plan, the project itself. */
export interface Gated {
  project: Project;
  path: string;
  plan?: Plan;
}

const ANSWERS: Record<Evidence['state'], string> = {
  passed: 'ok',
  ticked: 'ticked by hand',
  review: 'needs review',
  failed: 'failed',
};

/** Such as "gate: ok, 1517 of 1517 tests". */
export function gateSummary({ state, tests, expected }: Evidence): string {
  const answer = `gate: ${ANSWERS[state]}`;
  if (!tests) return state === 'passed' ? `${answer}, no test count in its output` : answer;
  return [
    answer,
    `${tests.passed} of ${expected ?? tests.passed + tests.failed} tests`,
    tests.failed > 0 && `${tests.failed} failed`,
    tests.skipped > 0 && `${tests.skipped} skipped`,
  ]
    .filter(Boolean)
    .join(', ');
}

/** A task's last gate. The setting's gate is the same one whether or not a plan was named to run it. */
export function gateRecord({ project, path, plan }: Gated): Evidence | undefined {
  const own = project.store.read(path).gate;
  const shared = plan && !gateOf(plan) ? project.store.read('').gate : undefined;
  return shared && shared.commands[0]?.text === project.settings.gate && (!own || own.at < shared.at) ? shared : own;
}

/** The files that have changed since a gate passed; nothing if it has not passed. The log and the plan do not count. */
export async function changedSinceGate(task: Gated, gate = gateRecord(task)): Promise<string[] | undefined> {
  const { project, path, plan } = task;
  if (!isSettled(gate?.state) || !gate?.files) return undefined;
  const changed = await changedSince(gate.files, project.disk, project.git).catch(() => undefined);
  const log = plan && logPath(plan);
  return changed?.filter((file) => file !== path && file !== log);
}
