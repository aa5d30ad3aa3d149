import { cpSync, existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { Failure } from '../../core/failure';
import { SETTINGS_FILE } from '../../core/settings';
import { folderOf, isAbsolute, isWithin } from '../../core/text/paths';
import { listed } from '../../core/text/words';
import { textOf } from '../../core/workspace';
import { Clone } from '../../host/clone';
import { hashFile } from '../../host/hash';
import type { Judged } from '../project/judge';
import { Project } from '../project/project';
import { Reference } from './reference';

/** Where a rehearsal takes place: a clone on the task's branch, holding the plans as they are now. */
export interface Stage {
  clone: Clone;
  project: Project;
  reference?: Reference;
}

export async function onStage<Result>(
  tasks: Judged[],
  referenceName: string | undefined,
  work: (stage: Stage) => Promise<Result>,
): Promise<Result> {
  const { project: source, plan } = tasks[0]!.task;
  const { git, settings } = source;
  const head = await git?.head();
  if (!git || !head)
    throw new Failure(
      'precondition',
      `A rehearsal clones the repository, and ${source.root} is not one with a commit.`,
    );
  const outside = tasks.find(({ task }) => isAbsolute(task.path));
  if (outside)
    throw new Failure('precondition', `${outside.task.path} is outside the repository. Move it inside to rehearse it.`);
  const { branch } = plan.header;
  const tip = branch && (await git.ask('rev-parse', '--verify', '--quiet', `refs/heads/${branch}^{commit}`));
  const reference = referenceName === undefined ? undefined : await Reference.named(referenceName, source, tip || head);
  return Clone.during(git, tip || head, async (clone) => {
    copyPlans(tasks, clone.root);
    const project = new Project(clone.root, {
      warn: () => undefined,
      confine: (script) => clone.confine(script),
      fallback: () => settings,
    });
    await clone.switchTo(branch ?? ((await git.branch()) || 'rehearsal'));
    await clone.commitLeftovers('The plan as it is now');
    await warnOfChangesLeftBehind(source, project, head);
    return work({ clone, project, reference });
  });
}

/** An author who forgot to commit would otherwise wonder why the rehearsal differs from the tree. */
async function warnOfChangesLeftBehind(source: Project, clone: Project, head: string): Promise<void> {
  const differs = (name: string): boolean => hashFile(source.absolute(name)) !== hashFile(clone.absolute(name));
  const behind = (await source.git!.changedSince(head)).filter((name) => !source.isPlan(name) && differs(name));
  if (behind.length > 0) source.warn(`The rehearsal leaves out what is not committed: ${listed(behind)}.`);
}

/** The plans, their given files and the settings, whether or not they are committed. */
function copyPlans(tasks: Judged[], root: string): void {
  const source = tasks[0]!.task.project;
  const target = new Project(root, { warn: () => undefined }).disk;
  const isGiven = (judged: Judged, file: string): boolean =>
    [...judged.paths.givenFolders, folderOf(judged.task.path)].some(
      (folder) => folder !== '' && isWithin(folder, file),
    );
  const given = tasks.flatMap((judged) => [
    ...judged.paths.givenFolders.flatMap((folder) =>
      folder === '' || 'refusal' in source.disk.locate(folder) ? [] : source.disk.walk(folder),
    ),
    ...judged.copies.map(({ from }) => from).filter((from) => isGiven(judged, from)),
  ]);
  for (const name of new Set([...given, SETTINGS_FILE])) {
    const [from, to] = [source.disk.locate(name), target.locate(name)];
    if (!('real' in from && 'real' in to)) continue;
    if (existsSync(from.real)) cpSync(from.real, to.real, { recursive: true });
    else rmSync(to.real, { force: true });
  }
  for (const { task } of tasks) {
    const to = target.locate(task.path);
    if (!('real' in to) || textOf(target.read(task.path)) === task.plan.text) continue;
    mkdirSync(path.dirname(to.real), { recursive: true });
    writeFileSync(to.real, task.plan.text);
  }
}
