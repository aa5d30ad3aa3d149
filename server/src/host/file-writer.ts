import { accessSync, constants, existsSync, readFileSync, rmdirSync, statSync } from 'node:fs';
import path from 'node:path';
import type { StoredFile } from '../core/edits/applied/record';
import { Failure, messageOf } from '../core/failure';
import { normalise } from '../core/text/lines';
import { spliceRaw } from '../core/text/raw-text';
import type { Splice } from '../core/text/span';
import { listed } from '../core/text/words';
import type { Disk } from './disk';
import { decode, encode } from './encoding';
import { PendingWrites, type PendingWrite } from './pending-writes';
import { errorCode } from './root';

export interface FileChange {
  path: string;
  /** The text that was judged, and the text that results. Undefined is no file. */
  before?: string;
  after?: string;
  /** How one becomes the other, each applied to the result of the last. */
  splices: Splice[];
  /** The file that the splices start from, where it is not the one at `path`: a new, renamed or restored one. */
  source?: StoredFile;
  /** Set where this changes. */
  executable?: boolean;
}

export interface Writer {
  /** Makes every change or none, or else throws a `PartialWrite`. */
  write(changes: FileChange[]): Promise<void>;
}

/** Some of the changes stand. */
export class PartialWrite extends Failure {
  constructor(message: string) {
    super('conflict', message);
  }
}

/** None of the changes stands. */
export class RefusedWrite extends Failure {
  constructor(readonly reason: string) {
    super('conflict', `${reason}. Nothing was written.`);
  }
}

export interface Rendered {
  path: string;
  real: string;
  old?: Buffer;
  bytes?: Buffer;
  /** Where it is not to be the old file's, or the default. */
  mode?: number;
}

const CHANGED = 'changed while the edit was being made; try again';

const bytesOf = (file: string): Buffer | undefined => (existsSync(file) ? readFileSync(file) : undefined);

const refuse = (file: string, reason: string): Failure => new RefusedWrite(`${file} ${reason}`);

/** The bytes that a change gives. Every byte outside its splices stays as it is. */
export function render(disk: Disk, change: FileChange): Rendered {
  const place = disk.locate(change.path);
  if ('refusal' in place) throw refuse(change.path, place.refusal);
  const old = bytesOf(place.real);
  const decoded = old && decode(old);
  if ((decoded && normalise(`\uFEFF${decoded.raw}`)) !== change.before || (old && !decoded))
    throw refuse(change.path, CHANGED);
  const start = change.source ? decode(Buffer.from(change.source.base64, 'base64')) : decoded;
  const edited = start && { ...start, raw: change.splices.reduce(spliceRaw, start.raw) };
  const bytes = change.after === undefined ? undefined : edited ? encode(edited) : Buffer.from(change.after);
  return { path: change.path, real: place.real, old, bytes, mode: modeAfter(change, place.real) };
}

/** As git does it, whoever may read a file may run it. */
function modeAfter({ source, executable }: FileChange, real: string): number | undefined {
  if (executable === undefined) return source?.mode;
  const mode = source?.mode ?? statSync(real, { throwIfNoEntry: false })?.mode ?? 0o644;
  return executable ? mode | ((mode & 0o444) >> 2) : mode & ~0o111;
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
  private readonly pending: PendingWrites;

  constructor(
    private readonly disk: Disk,
    stateFolder: string,
  ) {
    this.pending = new PendingWrites(path.join(stateFolder, 'staging'));
  }

  write(changes: FileChange[]): Promise<void> {
    return new Promise((done) => done(this.writeRendered(changes.map((change) => render(this.disk, change)))));
  }

  /** Removes what a write that was killed left behind. The caller holds the lock. */
  tidy(): void {
    this.pending.clear();
  }

  private writeRendered(files: Rendered[]): void {
    const reals = new Set<string>();
    const twin = files.find(({ real }) => reals.size === reals.add(real).size);
    if (twin) throw refuse(twin.path, 'is the same file as another target; use one path for both');
    files.forEach(assertWritable);
    // A kill in the middle of a rename leaves the file under both names, and never under none.
    files.sort((a, b) => Number(!a.bytes) - Number(!b.bytes));
    const replaced: [Rendered, PendingWrite][] = [];
    let current = files[0];
    try {
      const staged = files.map((file) => this.pending.stage((current = file).real, file.bytes, file.mode));
      // Flushing takes long enough for an editor or a formatter to have saved meanwhile.
      const changed = files.find(({ real, old }) => (old ? !bytesOf(real)?.equals(old) : existsSync(real)));
      if (changed) throw refuse(changed.path, CHANGED);
      files.forEach((file, at) => {
        current = file;
        this.pending.commit(staged[at]!);
        replaced.push([file, staged[at]!]);
      });
    } catch (error) {
      if (error instanceof Failure) throw error;
      const isFull = /^(?:ENOSPC|EDQUOT)$/.test(errorCode(error) ?? '');
      const reason = isFull ? 'cannot be written: the disk is full' : `cannot be written (${messageOf(error)})`;
      const stuck = replaced.reverse().flatMap(([file, staged]) => (this.putBack(file, staged) ? [] : file.path));
      if (stuck.length === 0) throw refuse(current!.path, reason);
      throw new PartialWrite(
        `${current!.path} ${reason}, and ${listed(stuck)} could not be put back. Apply again to finish.`,
      );
    } finally {
      this.tidy();
    }
  }

  private putBack({ real, old }: Rendered, { original, newFolder }: PendingWrite): boolean {
    try {
      this.pending.commit(this.pending.stage(real, old, undefined, original));
      for (let folder = path.dirname(real); newFolder && folder.startsWith(newFolder); folder = path.dirname(folder))
        rmdirSync(folder);
      return true;
    } catch {
      return false;
    }
  }
}
