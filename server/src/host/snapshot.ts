import { createHash } from 'node:crypto';
import { closeSync, lstatSync, openSync, readlinkSync, readSync } from 'node:fs';
import path from 'node:path';
import type { Disk } from './disk';
import type { Git } from './git';

/** A fingerprint of the files: a commit, and the hash of each file that differs from it. Without git, of every file. */
export interface Snapshot {
  commit?: string;
  files: Record<string, string>;
}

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

async function snapshotAgainst(disk: Disk, git: Git | undefined, commit: string | undefined): Promise<Snapshot> {
  const names = git ? await git.changedSince(commit) : disk.walk('');
  return { commit, files: Object.fromEntries(names.map((name) => [name, hashFile(path.join(disk.folder, name))])) };
}

export const takeSnapshot = async (disk: Disk, git: Git | undefined): Promise<Snapshot> =>
  snapshotAgainst(disk, git, await git?.head());

/** The files whose content differs from the snapshot. Staging and committing change none. */
export async function changedSince(snapshot: Snapshot, disk: Disk, git: Git | undefined): Promise<string[]> {
  const { files } = await snapshotAgainst(disk, git, snapshot.commit);
  return [...new Set([...Object.keys(files), ...Object.keys(snapshot.files)])]
    .filter((name) => files[name] !== snapshot.files[name])
    .sort();
}
