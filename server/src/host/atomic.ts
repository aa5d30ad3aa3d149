import { closeSync, fsyncSync, mkdirSync, openSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { isRunning, processTag } from './lock';

/** Writes a new file through to the disk, or leaves none. */
export function writeWhole(file: string, data: string | Buffer, mode?: number): void {
  mkdirSync(path.dirname(file), { recursive: true });
  const descriptor = openSync(file, 'w', mode);
  try {
    writeFileSync(descriptor, data);
    fsyncSync(descriptor);
  } catch (error) {
    rmSync(file, { force: true });
    throw error;
  } finally {
    closeSync(descriptor);
  }
}

/**
 * Writes a file that only the user can read. A reader sees the old content or the new, never a part. What a killed
 * writer left in the folder is cleared.
 */
export function writeAtomically(file: string, data: string): void {
  const folder = path.dirname(file);
  const temporary = `${file}.${processTag()}.tmp`;
  writeWhole(temporary, data, 0o600);
  renameSync(temporary, file);
  for (const name of readdirSync(folder)) {
    const writer = /\.(\d+-\d+)\.tmp$/.exec(name)?.[1];
    if (writer && !isRunning(writer)) rmSync(path.join(folder, name), { force: true });
  }
}
