import type { Edit, Plan, Step } from '../plan/plan';
import type { Command } from '../expect/run';
import type { Effect } from '../shell/effects';
import { baseName, folderOf, isWithin, joinPath } from '../text/paths';
import type { Workspace } from '../workspace';

export interface Copy {
  from: string;
  to: string;
  step: Step;
  command: Command;
}

/** Something that a plan does to files. */
export type Work = { edit: Edit } | { copy: Copy } | { writes: string; step: Step };

/** The plan's edits, copies and other writes, in the order in which carrying it out would make them. */
export function workOrder(plan: Plan, workspace: Workspace, commandsFolder: string): Work[] {
  const fromRoot = (path: string): string => joinPath(commandsFolder, path);
  const placed: { at: number; work: Work }[] = [];
  const unmade = new Set(plan.edits);
  for (const step of plan.steps) {
    for (const action of step.actions) {
      if (action.kind === 'edit' && unmade.delete(action.edit)) placed.push({ at: step.start, work: action });
      if (action.kind !== 'run' || !step.reading.effects) continue;
      for (const command of action.commands) {
        for (const effect of step.reading.effects.get(command) ?? []) {
          if (effect.kind === 'writes') placed.push({ at: step.start, work: { writes: fromRoot(effect.path), step } });
          else
            for (const copy of filesCopied(
              { ...effect, from: fromRoot(effect.from), to: fromRoot(effect.to) },
              workspace,
            ))
              placed.push({ at: step.start, work: { copy: { ...copy, step, command } } });
        }
      }
    }
  }
  for (const edit of unmade) placed.push({ at: edit.start, work: { edit } });
  return placed.sort((a, b) => a.at - b.at).map(({ work }) => work);
}

/** The folders that the plan's commands copy from and the paths that they copy to, as they write them. */
export function copiedPaths(plan: Plan): { sources: string[]; destinations: string[] } {
  const effects = plan.steps.flatMap(({ reading }) => [...(reading.effects?.values() ?? [])].flat());
  const copies = effects.filter((effect) => effect.kind === 'copy');
  return {
    sources: copies.map(({ from, recursive }) => (recursive ? from : folderOf(from))).filter((folder) => folder !== ''),
    destinations: copies.flatMap(({ from, to }) => [to, joinPath(to, baseName(from))]),
  };
}

function filesCopied(effect: Extract<Effect, { kind: 'copy' }>, workspace: Workspace): { from: string; to: string }[] {
  const { from } = effect;
  const isFolder = (path: string): boolean => path === '' || workspace.read(path).kind === 'folder';
  const intoFolder = !effect.contentsOnly && (effect.intoFolder || isFolder(effect.to));
  const to = intoFolder ? joinPath(effect.to, baseName(from)) : effect.to;
  if (!effect.recursive || !isFolder(from)) return [{ from, to }];
  const inside = workspace.list().filter((path) => isWithin(from, path));
  return inside.map((path) => ({ from: path, to: joinPath(to, path.slice(from.length + 1)) }));
}
