import { createHash } from 'node:crypto';
import { closeSync, lstatSync, openSync, readlinkSync, readSync } from 'node:fs';
import path from 'node:path';
import type { Disk } from './disk';
import type { Git } from './git';

export const hashText = (text: string): string => createHash('sha256').update(text).digest('hex').slice(0, 20);

export const NO_FILE = 'absent';

export function hashFile(file: string): string {
  try {
    const stats = lstatSync(file);
    if (!stats.isFile()) return stats.isSymbolicLink() ? hashText(readlinkSync(file)) : 'folder';
    const hash = createHash('sha256');
    const buffer = Buffer.allocUnsafe(Math.min(stats.size + 1, 1 << 20));
    const descriptor = openSync(file, 'r');
    try {
      for (let size; (size = readSync(descriptor, buffer)) > 0;) hash.update(buffer.subarray(0, size));
    } finally {
      closeSync(descriptor);
    }
    return hash.digest('hex').slice(0, 20);
  } catch {
    return NO_FILE;
  }
}

/** The hash of each file that differs from a commit, or without git of every file, as format 1 of the records kept it. */
export async function fingerprintAgainst(
  disk: Disk,
  git: Git | undefined,
  commit: string | undefined,
): Promise<Record<string, string>> {
  const names = git ? await git.changedSince(commit) : disk.walk('');
  return Object.fromEntries(names.map((name) => [name, hashFile(path.join(disk.folder, name))]));
}
