import { Failure } from '../../core/failure';
import type { Step } from '../../core/plan/plan';
import type { Evidence } from '../../host/progress-record';
import { takeSnapshot } from '../../host/snapshot';
import type { Project } from '../project/project';
import { settle } from './session';
import { cannotJudge } from '../project/step-states';

/** Whatever its exit status, a gate that counts its tests must have run one, and failed none. */
function judgeTests({ tests, commands, verdicts }: Evidence): void {
  if (!tests || (tests.failed === 0 && tests.passed > 0)) return;
  const actual = tests.failed > 0 ? `${tests.failed} of its tests failed` : 'no test ran';
  const command = commands.at(-1)!.text;
  verdicts.push({ result: 'differs', command, expected: 'tests pass', actual, span: { start: 0, end: 1 } });
  throw new Failure('differs', `The gate exited 0, but ${actual}.`);
}

/** The one judgement of a gate, run alone or in a step. `perform` runs its commands into the evidence. */
export const judgeGate = (
  gate: Step | undefined,
  evidence: Evidence,
  perform: () => Promise<void>,
): Promise<Failure | undefined> =>
  settle(evidence, async () => {
    await perform();
    judgeTests(evidence);
    return gate?.reading.claims.map(({ words }) => cannotJudge(words)) ?? [];
  });

/** Keeps a judged gate as the task's own, with the files that it ran on. */
export async function recordGate(project: Project, path: string, evidence: Evidence): Promise<Evidence> {
  const gate = { ...structuredClone(evidence), files: await takeSnapshot(project.disk, project.git) };
  project.store.update(path, () => ({ gate }));
  return gate;
}
