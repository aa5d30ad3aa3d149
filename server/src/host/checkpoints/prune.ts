import { randomUUID } from 'node:crypto';
import { existsSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { isRunning, processTag } from '../lock';
import { makePrivateFolder } from './store';

const DAY_MS = 24 * 60 * 60 * 1000;
export const KEPT_DAYS = 30;
/** A store that is larger than this keeps fewer days, but always the last week. */
const LARGEST_BYTES = 2 ** 30;
const FEWEST_DAYS = 7;

/** A name for a file in the making. If its process is killed, a later `prune` removes it. */
export function scratchName(store: string): string {
  makePrivateFolder(path.join(store, 'scratch'));
  return path.join(store, 'scratch', `${processTag()}-${randomUUID()}`);
}

const filesIn = (folder: string): string[] =>
  existsSync(folder) ? readdirSync(folder).map((name) => path.join(folder, name)) : [];

const remove = (file: string): void => rmSync(file, { recursive: true, force: true });

/**
 * Removes what killed processes left and, once a day, the objects that no recent checkpoint uses. Storing an object
 * again renews its file's time, so that time is when a checkpoint last needed it.
 */
export function prune(store: string, now = Date.now()): void {
  for (const file of filesIn(path.join(store, 'scratch'))) if (!isRunning(path.basename(file))) remove(file);
  const marker = path.join(store, 'pruned');
  if (now - (statSync(marker, { throwIfNoEntry: false })?.mtimeMs ?? 0) < DAY_MS) return;
  // These indexes spare files from being stored again, so their objects would age while still in use.
  for (const folder of filesIn(path.join(store, 'raw'))) remove(path.join(folder, 'index'));
  const objects = filesIn(path.join(store, 'objects'))
    .flatMap(filesIn)
    .filter((file) => !/\.(?:idx|rev)$/.test(file))
    .flatMap((file) => {
      const stats = statSync(file, { throwIfNoEntry: false });
      return stats ? { file, size: stats.size, days: (now - stats.mtimeMs) / DAY_MS } : [];
    });
  let bytes = 0;
  for (const { file, size, days } of objects.sort((a, b) => a.days - b.days)) {
    bytes += size;
    if (days <= (bytes > LARGEST_BYTES ? FEWEST_DAYS : KEPT_DAYS)) continue;
    if (file.endsWith('.pack')) for (const ending of ['idx', 'rev']) remove(file.replace(/pack$/, ending));
    remove(file);
  }
  makePrivateFolder(store);
  writeFileSync(marker, '');
}
