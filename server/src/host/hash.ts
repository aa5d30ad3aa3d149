import { createHash } from 'node:crypto';
import { closeSync, lstatSync, openSync, readlinkSync, readSync } from 'node:fs';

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
