import { addTo } from '../core/text/groups';
import { blobId } from './blobs';
import type { Git } from './git';

/** What a commit left of a file. */
export interface FileVersion {
  commit: string;
  /** How many commits lie between it and HEAD. */
  age: number;
  /** Absent when the commit deleted the file. */
  blob?: string;
  replaced?: string;
  isRevert: boolean;
}

export interface CommitLog {
  ageOf: ReadonlyMap<string, number>;
  /** Oldest first. */
  byPath: ReadonlyMap<string, FileVersion[]>;
}

/** Every version of every file in the history of HEAD after a commit, from one call. */
export async function logAfter(git: Git, commit: string | undefined): Promise<CommitLog> {
  const options = ['-z', '--raw', '--no-abbrev', '--no-renames', '--relative', '--topo-order', '--no-show-signature'];
  const log = await git.ask('log', ...options, '--format=%x01%H %s', 'HEAD', ...(commit ? [`^${commit}`] : []), '--');
  const entries = log?.split('\x01').slice(1) ?? [];
  const ageOf = new Map<string, number>();
  const byPath = new Map<string, FileVersion[]>();
  for (let age = entries.length - 1; age >= 0; age--) {
    const entry = entries[age]!;
    const hash = entry.slice(0, entry.indexOf(' '));
    ageOf.set(hash, age);
    const isRevert = /^\w+ Revert\b/.test(entry);
    for (const [, replaced, blob, path] of entry.matchAll(/:\d+ \d+ (\w+) (\w+) \w\0([^\0]+)/g))
      addTo(byPath, path!, { commit: hash, age, blob: blobId(blob), replaced: blobId(replaced), isRevert });
  }
  return { ageOf, byPath };
}
