import { existsSync } from 'node:fs';
import path from 'node:path';
import picomatch from 'picomatch/posix';
import { shellWord } from '../../core/command-line';
import { filesOf } from '../../core/edits/simulate';
import type { Copy } from '../../core/edits/work-order';
import type { Command } from '../../core/expect/run';
import { Failure } from '../../core/failure';
import type { Step } from '../../core/plan/plan';
import { editsOf } from '../../core/proof/step-edits';
import { effectsOf } from '../../core/shell/effects';
import { baseName, folderOf, joinPath } from '../../core/text/paths';
import { listed, unique } from '../../core/text/words';
import { hashFile } from '../../host/hash';
import type { Judged } from '../project/judge';
import type { Project } from '../project/project';

/** The files that copies would replace although their content is held nowhere else: not by git, and not by the plan. */
export async function contentAtRisk(judged: Judged, step: Step, commands: Command[]): Promise<string[]> {
  const { project, records } = judged.task;
  const byPattern = copiesByPattern(judged, commands);
  const copies = [
    ...judged.copies.filter((copy) => copy.step.number === step.number && commands.includes(copy.command)),
    ...byPattern,
  ];
  const hashOf = (name: string): string => hashFile(project.absolute(name));
  const isGiven = (name: string): boolean =>
    [...judged.copies, ...byPattern].some(({ from, to }) => to === name && hashOf(from) === hashOf(name));
  const replaced = unique(copies.map(({ to }) => to)).filter(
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
  // What the implementer wrote in a turn is no more in the plan than in git.
  const byPlan = records.flatMap((record) => (record && !record.turn && !record.work ? record.changes : []));
  const madeBySteps = new Set(byPlan.map(({ after }) => after?.blob));
  return replaced.filter((name) => {
    const blob = (now.get(name) ?? kept[name])?.blob;
    return !blob || !(madeBySteps.has(blob) || blob === committed?.get(name)?.blob || staged.includes(blob));
  });
}

/** The files that a command such as `cp given/*.py tests/` would copy now. */
function copiesByPattern({ task: { project }, base }: Judged, commands: Command[]): Pick<Copy, 'from' | 'to'>[] {
  const fromRoot = (name: string): string => joinPath(base.commandsFolder, name);
  return commands
    .flatMap(({ text }) => effectsOf(text))
    .flatMap((effect) => {
      if (effect.kind !== 'writes' || !effect.copiesOf) return [];
      const [folder, matches] = [folderOf(fromRoot(effect.copiesOf)), picomatch(baseName(effect.copiesOf))];
      const names = project.disk.namesIn(folder).filter((name) => matches(name));
      return names.map((name) => ({ from: joinPath(folder, name), to: joinPath(fromRoot(effect.path), name) }));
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

/** The files that a step edits or copies to. */
export const targetsOf = (judged: Judged, step: Step): string[] => [
  ...editsOf(judged, step).flatMap(filesOf),
  ...judged.copies.filter((copy) => copy.step.number === step.number).map(({ to }) => to),
];

/** The other files that its commands are known to write or remove. */
export const writtenByCommands = ({ base }: Judged, step: Step): string[] =>
  [...(step.reading.effects?.values() ?? [])]
    .flat()
    .flatMap((effect) => (effect.kind === 'writes' ? joinPath(base.commandsFolder, effect.path) : []));
