import type { Step } from '../../core/plan/plan';
import { recordOf } from '../../core/proof/recorded-task';
import type { StepRecord } from '../../core/proof/records';
import { greenStepOf, testFilesAmong } from '../../core/proof/red-green';
import { taskOf } from '../../core/proof/tasks';
import type { Change } from '../../core/proof/tree';
import type { Judged } from '../project/judge';
import { workFilter } from '../project/present';
import type { Project } from '../project/project';
import { saveSteps } from './save-steps';

/** Once a step's tests pass, an earlier step that saw them fail has passed too, if other code is all that changed. */
export async function turnGreen(judged: Judged, green: Step, record: StepRecord): Promise<void> {
  const { project, path, plan } = judged.task;
  if (record.turn || record.unfinished || record.verdicts.some(({ result }) => result !== 'held')) return;
  const isWork = workFilter(project, path, plan);
  const proved = new Map<number, StepRecord>();
  for (const red of taskOf(plan, green).steps) {
    const seen = recordOf(judged.task, red);
    if (seen?.state !== 'review' || !seen.after || seen.turn || greenStepOf(plan, red) !== green) continue;
    const changes = (await project.checkpoints.changes(seen.after, record.checked ?? record.after!)) ?? [];
    const own = changes.filter((change) => isWork(change.path));
    const paths = own.map((change) => change.path);
    if (own.length > 0 && testFilesAmong(red, paths).length === 0 && !(await changesInlineTests(project, own)))
      proved.set(red.number, { ...seen, turnedGreen: true });
  }
  if (proved.size > 0) saveSteps(judged, proved);
}

/** Rust keeps its unit tests at the end of the file that they test. */
async function changesInlineTests({ checkpoints }: Project, changes: Change[]): Promise<boolean> {
  for (const { path, before, after } of changes.filter((change) => change.path.endsWith('.rs'))) {
    const sides = await checkpoints.contents(
      [before, after].flatMap((entry) => (entry ? { path, blob: entry.blob } : [])),
    );
    const [old, now] = sides.map((bytes) => /#\[cfg\(test\)\][^]*?\n\}/.exec(bytes?.toString() ?? '')?.[0]);
    if (before && old !== undefined && old !== now) return true;
  }
  return false;
}
