import { existsSync } from 'node:fs';
import path from 'node:path';
import { shellWord } from '../../core/command-line';
import { Failure } from '../../core/failure';
import type { Step } from '../../core/plan/plan';
import { folderOf } from '../../core/text/paths';
import { listed, unique } from '../../core/text/words';
import { hashFile } from '../../host/snapshot';
import type { Judged } from '../project/judge';
import type { Project } from '../project/project';

/**
 * The files that a step would copy over although their content is held nowhere else: not by git, and not by the
 * plan, whose steps wrote the blobs in `madeBySteps`.
 */
export async function contentAtRisk(judged: Judged, step: Step, madeBySteps: ReadonlySet<string>): Promise<string[]> {
  const { project } = judged.task;
  const hashOf = (name: string): string => hashFile(project.absolute(name));
  const isGiven = (name: string): boolean =>
    judged.copies.some(({ from, to }) => to === name && hashOf(from) === hashOf(name));
  const replaced = unique(judged.copies.filter((copy) => copy.step.number === step.number).map(({ to }) => to)).filter(
    (name) => !['absent', 'folder'].includes(project.disk.read(name).kind) && !isGiven(name),
  );
  if (replaced.length === 0) return [];
  const { checkpoints, git } = project;
  const { tree, kept } = await checkpoints.take(replaced);
  const [now, committed] = await Promise.all([
    checkpoints.entries(tree, replaced),
    git && checkpoints.entries('HEAD', replaced),
  ]);
  const staged = (await git?.ask('--literal-pathspecs', 'ls-files', '--stage', '--', ...replaced)) ?? '';
  return replaced.filter((name) => {
    const blob = (now.get(name) ?? kept[name])?.blob;
    return !blob || !(madeBySteps.has(blob) || blob === committed?.get(name)?.blob || staged.includes(blob));
  });
}

/** A file that a sparse checkout hides looks absent. One created in its place would replace it in the next commit. */
export async function guardHiddenFiles({ git, gitDirectory, disk }: Project, toWrite: string[]): Promise<void> {
  if (!git || !existsSync(path.join(gitDirectory!, 'info', 'sparse-checkout'))) return;
  const absent = toWrite.filter((name) => disk.read(name).kind === 'absent');
  if (absent.length === 0) return;
  const entries = await git.paths('--literal-pathspecs', 'ls-files', '-z', '-t', '--', ...absent);
  const hidden = absent.filter((name) => entries.includes(`S ${name}`));
  if (hidden.length === 0) return;
  throw new Failure(
    'paused',
    `The repository has ${listed(hidden)}, which the sparse checkout hides, and this would write a new file in its place. Check it out first.`,
    [
      `git sparse-checkout add -- ${unique(hidden.map((name) => folderOf(name) || name))
        .map(shellWord)
        .join(' ')}`,
    ],
  );
}
