import type { Evidence } from '../../core/proof/records';
import type { GateStatus } from '../../core/proof/state';
import { isSettled } from '../../core/proof/step-state';
import { workFilter } from '../project/present';
import type { Project } from '../project/project';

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

/** The last run of the gate that no plan was named for. With no task to it, it holds for its own tree alone. */
export async function projectGateStatus(project: Project): Promise<GateStatus | undefined> {
  const evidence = project.store.read('').gate;
  if (!evidence?.checked || !project.isTrusted) return undefined;
  const changes = await project.checkpoints.changes(evidence.checked, await project.checkpoints.present());
  const changed = changes?.map(({ path }) => path).filter(workFilter(project, ''));
  const unchecked = changed?.filter((path) => !evidence.outputs?.includes(path));
  return unchecked && { evidence, stands: isSettled(evidence.state) && unchecked.length === 0, changed: unchecked };
}
