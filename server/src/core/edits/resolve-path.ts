import { endsWithPath, folderOf, fromRoot, isAbsolute, isWithin, joinPath } from '../text/paths';
import { unique } from '../text/words';
import { filesEndingWith, type Workspace } from '../workspace';
import type { BaseFolder } from './base-folder';

/** What is needed to turn a name, as a plan writes it, into a path from the root. */
export interface PathContext {
  workspace: Workspace;
  base: BaseFolder;
  /** The paths that the plan spells out in full: its Files list, and what it creates or copies. */
  known: readonly string[];
  /** Folders of given files, whose copies must never pass for the files themselves. */
  givenFolders: readonly string[];
}

/** The way from a folder to a path, both under the root. */
export const relativePath = (folder: string, path: string): string =>
  isWithin(folder, path)
    ? path.slice(folder === '' ? 0 : folder.length + 1)
    : `../${relativePath(folderOf(folder), path)}`;

const firstFolderOf = (name: string): string => name.slice(0, Math.max(0, name.indexOf('/')));

/** The path that a name spells out, whether or not there is such a file. */
export function inBase(name: string, { workspace, base }: Pick<PathContext, 'workspace' | 'base'>): string {
  const checkout = base.checkouts.find((one) => isWithin(one, name));
  if (checkout !== undefined) return name.slice(checkout.length + 1);
  if (isAbsolute(name)) return fromRoot(workspace.root, name);
  const path = joinPath(base.folder, name);
  if (base.folder === '' || workspace.read(joinPath(base.folder, firstFolderOf(name))).kind !== 'absent') return path;
  // A plan may spell some of its paths from the root all the same.
  const start = name.split('/').slice(0, 2).join('/');
  return isWithin(base.folder, name) || workspace.read(start).kind !== 'absent' ? name : path;
}

/** The files that a name may mean: the plan's own list first, then the base folder, then a suffix below it. */
export function resolvePath(name: string, context: PathContext): string[] {
  const { workspace, base, known, givenFolders } = context;
  const path = inBase(name, context);
  const exists = workspace.read(path).kind !== 'absent';
  if (path !== joinPath(base.folder, name) || isAbsolute(name) || (exists && name.includes('/'))) return [path];
  const own = known.filter((other) => endsWithPath(other, name) && (other !== path || exists || name.includes('/')));
  if (own.length > 0) return own.includes(path) ? [path] : unique(own);
  if (exists) return [path];
  return filesEndingWith(workspace, name).filter(
    (other) => isWithin(base.folder, other) && !givenFolders.some((folder) => isWithin(folder, other)),
  );
}

/** Where a new file may be meant to go. It is several places if its first folder is not in the base, but elsewhere. */
export function placesToCreate(name: string, context: PathContext): string[] {
  const { workspace, base } = context;
  const [path, first] = [inBase(name, context), firstFolderOf(name)];
  const hasFirst = (folder: string): boolean => workspace.read(joinPath(folder, first)).kind !== 'absent';
  if (path !== joinPath(base.folder, name) || isAbsolute(name) || hasFirst(base.folder)) return [path];
  return [
    path,
    ...base
      .alternatives()
      .filter(hasFirst)
      .map((folder) => joinPath(folder, name)),
  ];
}
