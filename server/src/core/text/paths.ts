/** Paths inside the engine are relative to the root and use `/`. */
export const baseName = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

export const folderOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf('/')));

export const isAbsolute = (path: string): boolean => /^(?:[A-Za-z]:|~)?[/\\]/.test(path);

export const LONGEST_PATH = 4096;

const UNTIDY = /\\|(?:^|\/)\.{0,2}(?:\/|$)/;

/** Resolves `.`, `..` and backslashes without touching the disk. A path that climbs out keeps its leading `..`. */
export function tidyPath(path: string): string {
  if (!UNTIDY.test(path)) return path;
  const slashed = path.replaceAll('\\', '/');
  const top = /^(?:[A-Za-z]:)?\//.exec(slashed)?.[0] ?? '';
  const parts: string[] = [];
  for (const part of slashed.slice(top.length).split('/')) {
    if (part === '..' && parts.length > 0 && parts.at(-1) !== '..') parts.pop();
    else if (part !== '' && part !== '.' && !(part === '..' && top)) parts.push(part);
  }
  return top + parts.join('/');
}

export const joinPath = (folder: string, path: string): string =>
  tidyPath(folder === '' || isAbsolute(path) ? path : `${folder}/${path}`);

export const isWithin = (folder: string, path: string): boolean =>
  folder === '' || path === folder || path.startsWith(`${folder}/`);

/** An absolute path in the root as a relative one; any other as it is. Editors and shells spell a drive differently. */
export function fromRoot(root: string, path: string): string {
  const spelled = (one: string): string => one.replace(/^[a-z]:/, (drive) => drive.toUpperCase());
  return isWithin(spelled(root), spelled(path)) ? path.slice(root.length + 1) : path;
}

/** Whether `name` is the path itself or its last parts, as `tests/a.rs` is of `crate/tests/a.rs`. */
export const endsWithPath = (path: string, name: string): boolean => path === name || path.endsWith(`/${name}`);

/** The folders that a path lies in, innermost first, without the root. */
export const foldersAbove = (path: string): string[] =>
  folderOf(path) === '' ? [] : [folderOf(path), ...foldersAbove(folderOf(path))];
