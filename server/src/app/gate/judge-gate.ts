import { Failure } from '../../core/failure';
import type { Step } from '../../core/plan/plan';
import type { Evidence } from '../../core/proof/records';
import { cannotJudge } from '../../core/proof/step-status';
import { listed } from '../../core/text/words';
import { workFilter } from '../project/present';
import type { Project } from '../project/project';
import { settle } from '../session/session';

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
    const unread = gate?.reading.unread.filter(({ kind }) => kind !== 'work' && kind !== 'before');
    return unread?.length ? [cannotJudge(unread.map(({ words }) => words))] : [];
  });

/** Keeps a judged gate as the task's own, with the tree that it ran on. */
export async function recordGate(project: Project, path: string, evidence: Evidence): Promise<Evidence> {
  const gate = { ...structuredClone(evidence), checked: evidence.checked ?? (await project.checkpoints.present()) };
  project.store.update(path, () => ({ gate }));
  return gate;
}

/**
 * Runs checks, and runs them again if the files changed meanwhile. An untracked file that changes both times is their
 * output. `perform` notes in the evidence the tree that they start on.
 */
export async function onOneTree(
  project: Project,
  path: string,
  evidence: Evidence,
  perform: () => Promise<void>,
): Promise<void> {
  const { checkpoints, history } = project;
  const isWork = workFilter(project, path);
  const start = structuredClone(evidence);
  const changedDuring = async (): Promise<string[]> => {
    await perform();
    const changes = evidence.checked && (await checkpoints.changes(evidence.checked, await checkpoints.present()));
    return (changes || []).map((change) => change.path).filter(isWork);
  };
  const first = await changedDuring();
  if (first.length === 0) return;
  Object.assign(evidence, { tests: undefined, expected: undefined }, start);
  const second = await changedDuring();
  const head = await history?.head();
  const tracked = head && second.length > 0 ? await checkpoints.entries(head, second) : new Map<string, unknown>();
  evidence.outputs = second.filter((file) => first.includes(file) && !tracked.has(file));
  const changed = second.filter((file) => !evidence.outputs!.includes(file));
  if (changed.length > 0)
    throw keepsChanging(`${listed(changed)} changed each time that the checks ran, so they prove nothing.`);
}

export const keepsChanging = (what: string): Failure =>
  new Failure(
    'precondition',
    `${what} Run again once the files are at rest. If the checks themselves write them, have git ignore them.`,
  );
