import { chmodSync, lstatSync, mkdirSync, rmdirSync, rmSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { Failure, messageOf } from '../core/failure';
import { gitMode, LINK_MODE } from '../core/proof/tree';
import { contentOnDisk, type FileContent } from './checkpoints/store';
import { PendingWrites } from './pending-writes';
import { errorCode } from './root';

/** A file as it is now, and as it is to be. Undefined is no file. */
export interface Restoration {
  path: string;
  now?: FileContent;
  wanted?: FileContent;
}

export const isSameContent = (a: FileContent | undefined, b: FileContent | undefined): boolean =>
  a && b ? a.bytes.equals(b.bytes) && gitMode(a.mode) === gitMode(b.mode) : a === b;

/**
 * Gives files their bytes and modes. Every new content is on the disk before the first file changes, so a full disk
 * changes none, and a kill leaves each file whole.
 */
export function restoreFiles(root: string, stateFolder: string, files: Restoration[]): void {
  const pending = new PendingWrites(path.join(stateFolder, 'staging'));
  const at = (file: Restoration): string => path.resolve(root, file.path);
  try {
    const written = files.filter(({ wanted }) => wanted);
    const staged = written.map((file) => {
      const { bytes, mode } = file.wanted!;
      // A link or a file may still stand where the file or its folder is to be.
      const isPlain = file.now && file.now.mode !== LINK_MODE;
      const one = pending.stage(isPlain ? at(file) : path.join(root, '.planstep-new'), bytes);
      if (mode === LINK_MODE) {
        rmSync(one.temporary!);
        symlinkSync(bytes, one.temporary!);
      } else chmodSync(one.temporary!, permissionsOf(mode, lstatSync(one.temporary!).mode));
      return { ...one, target: at(file) };
    });
    const changed = files.find((file) => !isSameContent(contentOnDisk(at(file)), file.now));
    if (changed) throw new Failure('conflict', `${changed.path} changed just now. Nothing was written; try again.`);
    for (const file of files.filter(({ wanted }) => !wanted)) {
      rmSync(at(file));
      removeEmptyFolders(path.dirname(at(file)), root);
    }
    for (const one of staged) {
      mkdirSync(path.dirname(one.target), { recursive: true });
      removeEmptyFolders(one.target, path.dirname(one.target));
      pending.commit(one);
    }
  } catch (error) {
    if (error instanceof Failure) throw error;
    const reason = /^(?:ENOSPC|EDQUOT)$/.test(errorCode(error) ?? '') ? 'the disk is full' : messageOf(error);
    throw new Failure('conflict', `The files could not all be put back: ${reason}. Undo again to finish.`);
  } finally {
    pending.clear();
  }
}

/** Where only git's mode is known, it settles whether the file is executable, and the rest stays. */
function permissionsOf(mode: string, present: number): number {
  if (mode !== gitMode(mode)) return parseInt(mode, 8) & 0o777;
  if ((mode === '100755') === ((present & 0o100) !== 0)) return present & 0o7777;
  return mode === '100755' ? (present & 0o777) | ((present & 0o444) >> 2) : present & 0o666;
}

function removeEmptyFolders(folder: string, above: string): void {
  try {
    for (let at = folder; at.startsWith(above + path.sep) && at !== process.cwd(); at = path.dirname(at)) rmdirSync(at);
  } catch {
    // It holds something, or is no folder.
  }
}
