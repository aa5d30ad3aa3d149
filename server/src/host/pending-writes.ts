import {
  appendFileSync,
  chmodSync,
  chownSync,
  existsSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  type Stats,
} from 'node:fs';
import path from 'node:path';
import { writeWhole } from './atomic';
import { errorCode } from './root';

/** A file's next content, on the disk in full. Without `temporary`, the file is to be removed. */
export interface PendingWrite {
  target: string;
  temporary?: string;
  /** The file that it replaces, whose mode and owner it takes. */
  original?: Stats;
  /** The outermost folder that had to be made for it. */
  newFolder?: string;
}

const BESIDE = '.planstep-tmp';

/** Holds new files outside the work tree until a rename puts each in place. */
export class PendingWrites {
  private readonly journal: string;
  private count = 0;

  constructor(private readonly folder: string) {
    this.journal = path.join(folder, 'beside');
  }

  stage(
    target: string,
    bytes: Buffer | undefined,
    mode?: number,
    original = statSync(target, { throwIfNoEntry: false }),
  ): PendingWrite {
    if (!bytes) return { target, original };
    mkdirSync(this.folder, { recursive: true, mode: 0o700 });
    let near = path.dirname(target);
    while (!existsSync(near)) near = path.dirname(near);
    // A rename cannot cross file systems.
    const crosses = statSync(near).dev !== statSync(this.folder).dev;
    const temporary = crosses ? this.nameIn(near) : path.join(this.folder, String(this.count++));
    writeLike(original, temporary, bytes);
    if (mode !== undefined) chmodSync(temporary, mode);
    return { target, temporary, original };
  }

  commit(staged: PendingWrite): void {
    const { target, temporary } = staged;
    if (!temporary) return rmSync(target);
    staged.newFolder = mkdirSync(path.dirname(target), { recursive: true });
    try {
      renameSync(temporary, target);
    } catch (error) {
      // Two mounts of one file system, as in a container, look alike until now.
      if (errorCode(error) !== 'EXDEV') throw error;
      const beside = this.nameIn(path.dirname(target));
      writeLike(statSync(temporary), beside, readFileSync(temporary));
      renameSync(beside, target);
    }
  }

  clear(): void {
    const strays = existsSync(this.journal) ? readFileSync(this.journal, 'utf8').split('\0') : [];
    for (const stray of strays) if (stray.endsWith(BESIDE)) rmSync(stray, { force: true });
    rmSync(this.folder, { recursive: true, force: true });
  }

  /** A name in the work tree is noted before it is used, so that `clear` finds it after a kill. */
  private nameIn(folder: string): string {
    const name = path.join(folder, `.${this.count++}${BESIDE}`);
    appendFileSync(this.journal, `${name}\0`);
    return name;
  }
}

function writeLike(original: Stats | undefined, file: string, bytes: Buffer): void {
  writeWhole(file, bytes);
  if (!original) return;
  try {
    chownSync(file, process.getuid?.() === 0 ? original.uid : -1, original.gid);
  } catch {
    // Only a member of a group may give a file to it.
  }
  chmodSync(file, original.mode);
}
