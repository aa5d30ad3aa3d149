import path from 'node:path';
import { filesOf } from '../../core/edits/simulate';
import { Failure } from '../../core/failure';
import { filesToWorkOn } from '../../core/proof/hand-over';
import type { RunRecord } from '../../core/proof/records';
import { editsOf } from '../../core/proof/step-edits';
import type { Change, Checkpoint } from '../../core/proof/tree';
import { foldersAbove, joinPath } from '../../core/text/paths';
import { unique } from '../../core/text/words';
import { KEPT_DAYS } from '../../host/checkpoints/prune';
import { ignoredUnder } from '../../host/ignored';
import { relativeTo, workTreeOf } from '../../host/root';
import type { Judged } from '../project/judge';
import type { Project } from '../project/project';

/** What runs changed, oldest first. One that never ended lasts until the next one, or until now. */
export async function changesOfRuns(judged: Judged, runs: RunRecord[]): Promise<Change[]> {
  const { project, path: plan, progress } = judged.task;
  const { checkpoints } = project;
  const changes: Change[][] = [];
  for (const run of runs) {
    const { before, after, number } = run;
    const next = progress.runs[progress.runs.indexOf(run) + 1];
    const end = after ?? next?.before ?? (await checkpoints.take(Object.keys(before.kept)));
    const own = await checkpoints.exactChanges(before, end);
    if (!own)
      throw new Failure(
        'not_found',
        `The checkpoint before step ${number} is gone, so it cannot be undone. Checkpoints are kept for up to ${KEPT_DAYS} days.`,
      );
    const unseen = await mayHaveExisted(project, before, own);
    const isOwn = after ? () => true : filesOfUnended(judged, number);
    changes.push(own.filter(({ path: name }) => name !== plan && !unseen.has(name) && isOwn(name)));
  }
  return changes.flat();
}

/** Nobody has said yet that what changed in an open turn is the step's work, so only the files handed over count. */
function filesOfUnended(judged: Judged, number: number): (file: string) => boolean {
  const { project, plan, records } = judged.task;
  const step = plan.steps[number - 1];
  if (!step || !records[number - 1]?.turn) {
    project.warn(`Step ${number} did not end, so every change since it began counts as its own.`);
    return () => true;
  }
  const files = [...filesToWorkOn(judged, step), ...editsOf(judged, step).flatMap(filesOf)];
  project.warn(
    `Step ${number} is still the implementer's turn. Of what changed in it, only files that it names go back.`,
  );
  return (file) => files.includes(file);
}

/** A file that git ignored until a step said otherwise only seems new, and must not be removed. */
async function mayHaveExisted(project: Project, before: Checkpoint, changes: Change[]): Promise<Set<string>> {
  const created = changes.filter((change) => !change.before && !Object.hasOwn(before.kept, change.path));
  if (!project.gitDirectory || created.length === 0) return new Set();
  const top = workTreeOf(project.root)!;
  const names = new Map(created.map((change) => [relativeTo(top, project.absolute(change.path))!, change.path]));
  const folders = unique(['', ...[...names.keys()].flatMap(foldersAbove)]);
  const fromRoot = (name: string): string =>
    path.relative(project.root, path.join(top, name)).replaceAll(path.sep, '/');
  const ruleFiles = new Map(
    folders.map((folder) => joinPath(folder, '.gitignore')).map((name) => [fromRoot(name), name]),
  );
  const entries = [...(await project.checkpoints.entries(before.tree, [...ruleFiles.keys()]))];
  const texts = await project.checkpoints.contents(entries.map(([name, { blob }]) => ({ path: name, blob })));
  const rules = new Map(entries.map(([name], at) => [ruleFiles.get(name)!, texts[at] ?? Buffer.from('*')]));
  const ignored = await ignoredUnder(project.gitDirectory, rules, [...names.keys()]);
  return new Set([...ignored].map((name) => names.get(name)!));
}
