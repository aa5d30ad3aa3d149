import { addTo } from '../text/groups';
import { oncePer } from '../text/memo';
import { baseName, endsWithPath, fromRoot, isAbsolute, isWithin } from '../text/paths';
import { unique } from '../text/words';
import type { Workspace } from '../workspace';
import { Overlay } from './overlay';

const byBaseName = oncePer((paths: readonly string[]) => {
  const index = new Map<string, string[]>();
  for (const path of paths) addTo(index, baseName(path), path);
  return index;
});

export interface PathContext {
  workspace: Workspace;
  /** Paths that the plan spells out in full: its Files list, and what it creates or copies. */
  known: readonly string[];
  /** Folders of given files, whose copies must never pass for the files themselves. */
  givenFolders: readonly string[];
}

/** The files that a written name may mean: the plan's own list first, then the root, then a suffix in the tree. */
export function resolvePath(name: string, { workspace, known, givenFolders }: PathContext): string[] {
  if (isAbsolute(name)) return [fromRoot(workspace.root, name)];
  const exists = workspace.read(name).kind !== 'absent';
  if (exists && name.includes('/')) return [name];
  const named = (paths: readonly string[]): string[] =>
    (byBaseName(paths).get(baseName(name)) ?? []).filter((path) => endsWithPath(path, name));
  const own = named(known).filter((path) => path !== name || exists || name.includes('/'));
  if (own.length > 0) return own.includes(name) ? [name] : unique(own);
  if (exists) return [name];
  // The base's listing stays the same from one keystroke to the next, and so does its index.
  const listings = workspace instanceof Overlay ? [workspace.base.list(), workspace.added()] : [workspace.list()];
  return listings.flatMap(named).filter((path) => !givenFolders.some((folder) => isWithin(folder, path)));
}
