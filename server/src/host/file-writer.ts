import {
  accessSync,
  chmodSync,
  chownSync,
  constants,
  existsSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
} from 'node:fs';
import path from 'node:path';
import { Failure, messageOf } from '../core/failure';
import { normalise, spliceKeepingLineEnds } from '../core/text/lines';
import type { Splice } from '../core/text/span';
import { writeAtomically, writeWhole } from './atomic';
import type { Disk } from './disk';
import { decode, encode } from './encoding';
import { errorCode } from './root';

export interface FileChange {
  path: string;
  /** The text that was judged, and the text that results. Undefined is no file. */
  before?: string;
  after?: string;
  /** How one becomes the other, each applied to the result of the last. */
  splices: Splice[];
}

export interface Writer {
  /** Makes every change or none. */
  write(changes: FileChange[]): Promise<void>;
}

export interface Rendered {
  path: string;
  real: string;
  old?: Buffer;
  bytes?: Buffer;
}

const refuse = (file: string, reason: string): Failure =>
  new Failure('conflict', `${file} ${reason}. Nothing was written.`);

/** The bytes that a change gives. Every byte outside its splices stays as it is. */
export function render(disk: Disk, change: FileChange): Rendered {
  const place = disk.locate(change.path);
  if ('refusal' in place) throw refuse(change.path, place.refusal);
  const old = existsSync(place.real) ? readFileSync(place.real) : undefined;
  const decoded = old && decode(old);
  if ((decoded && normalise(`\uFEFF${decoded.raw}`)) !== change.before || (old && !decoded))
    throw refuse(change.path, 'changed while the edit was being made; try again');
  const edited = decoded && { ...decoded, raw: change.splices.reduce(spliceKeepingLineEnds, decoded.raw) };
  const bytes = change.after === undefined ? undefined : edited ? encode(edited) : Buffer.from(change.after);
  return { path: change.path, real: place.real, old, bytes };
}

export function assertWritable({ path: name, real, old }: Rendered): void {
  if (!old) return;
  try {
    accessSync(real, constants.W_OK);
    // The superuser may write anything, but a file marked read-only is still meant to be left alone.
    if ((statSync(real).mode & 0o222) !== 0) return;
  } catch {
    // Refused below.
  }
  throw refuse(name, 'is read-only; make it writable first');
}

/** Writes every new file in full first, then renames each into place, so that a kill leaves no file half written. */
export class DiskWriter implements Writer {
  private readonly staging: string;

  constructor(
    private readonly disk: Disk,
    stateFolder: string,
  ) {
    this.staging = path.join(stateFolder, 'staging');
  }

  write(changes: FileChange[]): Promise<void> {
    return new Promise((done) => done(this.writeRendered(changes.map((change) => render(this.disk, change)))));
  }

  /** Removes what a write that was killed left behind. The caller holds the lock. */
  tidy(): void {
    const journal = path.join(this.staging, 'beside');
    const strays = existsSync(journal) ? readFileSync(journal, 'utf8').split('\0') : [];
    for (const stray of strays) if (stray.endsWith('.planstep-tmp')) rmSync(stray, { force: true });
    rmSync(this.staging, { recursive: true, force: true });
  }

  private writeRendered(files: Rendered[]): void {
    const twin = files.find((file, at) => files.findIndex(({ real }) => real === file.real) !== at);
    if (twin) throw refuse(twin.path, 'is the same file as another target; use one path for both');
    files.forEach(assertWritable);
    const replaced: Rendered[] = [];
    let current = files[0];
    try {
      const staged = files.map((file, at) => (current = file).bytes && this.stage(file, file.bytes!, at, files));
      files.forEach((file, at) => {
        current = file;
        if (staged[at]) mkdirSync(path.dirname(file.real), { recursive: true });
        if (staged[at]) renameSync(staged[at], file.real);
        else rmSync(file.real);
        replaced.push(file);
      });
    } catch (error) {
      for (const file of replaced) {
        if (file.old) renameSync(this.stage(file, file.old, 0, files), file.real);
        else rmSync(file.real);
      }
      throw refuse(
        current!.path,
        errorCode(error) === 'ENOSPC'
          ? 'cannot be written: the disk is full'
          : `cannot be written (${messageOf(error)})`,
      );
    } finally {
      this.tidy();
    }
  }

  private stage({ real }: Rendered, bytes: Buffer, index: number, all: Rendered[]): string {
    mkdirSync(this.staging, { recursive: true });
    let folder = path.dirname(real);
    while (!existsSync(folder)) folder = path.dirname(folder);
    let temporary = path.join(this.staging, String(index));
    // A rename cannot cross file systems. A file beside the target is noted first, so that `tidy` finds it.
    if (statSync(folder).dev !== statSync(this.staging).dev) {
      writeAtomically(path.join(this.staging, 'beside'), all.map((file) => `${file.real}.planstep-tmp`).join('\0'));
      temporary = `${real}.planstep-tmp`;
    }
    writeWhole(temporary, bytes);
    const stats = statSync(real, { throwIfNoEntry: false });
    if (stats && process.getuid?.() === 0) chownSync(temporary, stats.uid, stats.gid);
    if (stats) chmodSync(temporary, stats.mode);
    return temporary;
  }
}
