import { existsSync, statSync } from 'node:fs';
import path from 'node:path';

const isWorkTree = (folder: string): boolean => {
  const dotGit = path.join(folder, '.git');
  return existsSync(path.join(dotGit, 'HEAD')) || (existsSync(dotGit) && statSync(dotGit).isFile());
};

/** A plan's root, as the server will find it: the git work tree that holds it, else the workspace folder. */
export function rootOf(file: string, workspaceFolder?: string): string {
  for (let at = path.dirname(file); ; at = path.dirname(at)) {
    if (isWorkTree(at)) return at;
    if (path.dirname(at) === at) return workspaceFolder ?? path.dirname(file);
  }
}
