import { closeSync, fsyncSync, mkdirSync, openSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';

/** Writes a new file through to the disk, or leaves none. */
export function writeWhole(file: string, data: string | Buffer): void {
  mkdirSync(path.dirname(file), { recursive: true });
  const descriptor = openSync(file, 'w');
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

/** A reader sees the old content or the new, never a part. */
export function writeAtomically(file: string, data: string): void {
  const temporary = `${file}.${process.pid}.tmp`;
  writeWhole(temporary, data);
  renameSync(temporary, file);
}
