import { existsSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';

/** The git work tree that holds a folder. Git is not started for this: `check` has no time for it. */
export function workTreeOf(folder: string): string | undefined {
  for (let at = folder; ; at = path.dirname(at)) {
    if (gitDirectoryOf(at)) return at;
    if (path.dirname(at) === at) return undefined;
  }
}

export function gitDirectoryOf(workTree: string): string | undefined {
  const dotGit = path.join(workTree, '.git');
  if (existsSync(path.join(dotGit, 'HEAD'))) return dotGit;
  if (!existsSync(dotGit) || !statSync(dotGit).isFile()) return undefined;
  const linked = /^gitdir: (.*?)\r?$/m.exec(readFileSync(dotGit, 'utf8'))?.[1];
  return linked && existsSync(path.resolve(workTree, linked)) ? path.resolve(workTree, linked) : undefined;
}

/** The folder of the objects and refs, which a linked work tree shares with the main one. */
export function commonDirectoryOf(gitDirectory: string): string {
  const link = path.join(gitDirectory, 'commondir');
  return existsSync(link) ? path.resolve(gitDirectory, readFileSync(link, 'utf8').trim()) : gitDirectory;
}

/** The engine's form of a path, or nothing if it lies outside the root. `platform` is for testing Windows paths. */
export function relativeTo(root: string, absolute: string, platform: typeof path.posix = path): string | undefined {
  const relative = platform.relative(root, absolute);
  const parts = relative.split(platform.sep);
  return parts[0] === '..' || platform.isAbsolute(relative) ? undefined : parts.join('/');
}

export const errorCode = (error: unknown): string | undefined => (error as NodeJS.ErrnoException | undefined)?.code;

/** Whether a relative path lies in git's folder, by any name that Windows takes for it too. */
export const isGitFolder = (relative: string): boolean => /(?:^|\/)(?:\.git|git~1)[. ]*(?:[/:]|$)/i.test(relative);
