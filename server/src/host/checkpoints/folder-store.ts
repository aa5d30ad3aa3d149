import { createHash } from 'node:crypto';
import { existsSync, lstatSync, readFileSync, renameSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { LIMITS } from '../../core/limits';
import { gitMode, isSameEntry, type Change, type Entry, type TreeId } from '../../core/proof/tree';
import { stampOf, type Disk } from '../disk';
import { errorCode } from '../root';
import { scratchName } from './prune';
import { contentOnDisk, makePrivateFolder, type TreeStore } from './store';

/** A file that was changed more lately than this could change again and keep its stamp. */
const SETTLED_MS = 2000;

const blobId = (bytes: Buffer): string =>
  createHash('sha1').update(`blob ${bytes.length}\0`).update(bytes).digest('hex');

/** Checkpoints where there is no repository: each content is a file named by its hash, and a tree is a list of them. */
export class FolderStore implements TreeStore {
  private readonly known = new Map<string, { stamp: string; entry: Entry }>();

  constructor(
    private readonly disk: Disk,
    private readonly folder: string,
  ) {}

  async capture(): Promise<{ tree: TreeId }> {
    // The store may itself lie under the root, as it does in a home folder.
    const isOwn = (name: string): boolean => path.join(this.disk.folder, name).startsWith(path.dirname(this.folder));
    const names = this.disk.walk('').filter((name) => !isOwn(name));
    const listing: [string, Entry][] = [];
    for (const name of names.sort()) {
      const entry = this.captureFile(path.join(this.disk.folder, name));
      if (entry) listing.push([name, entry]);
      // The language server must be able to answer a keystroke meanwhile.
      await setImmediate();
    }
    return { tree: this.write(Buffer.from(JSON.stringify(listing))) };
  }

  changes(from: TreeId, to: TreeId): Promise<Change[] | undefined> {
    const [before, after] = [this.listing(from), this.listing(to)];
    if (!before || !after) return Promise.resolve(undefined);
    const names = [...new Set([...before.keys(), ...after.keys()])].sort();
    const all = names.map((name) => ({ path: name, before: before.get(name), after: after.get(name) }));
    return Promise.resolve(all.filter((change) => !isSameEntry(change.before, change.after)));
  }

  entries(tree: TreeId, paths: string[]): Promise<Map<string, Entry>> {
    const wanted = new Set(paths);
    return Promise.resolve(new Map([...(this.listing(tree) ?? [])].filter(([name]) => wanted.has(name))));
  }

  put(contents: Buffer[]): Promise<string[]> {
    return Promise.resolve(contents.map((bytes) => this.write(bytes)));
  }

  get(files: { blob: string }[]): Promise<(Buffer | undefined)[]> {
    return Promise.resolve(files.map(({ blob }) => this.read(blob)));
  }

  /** This store borrows nothing. */
  secure(): Promise<void> {
    return Promise.resolve();
  }

  private captureFile(file: string): Entry | undefined {
    const stamp = stampOf(file);
    const known = this.known.get(file);
    if (known?.stamp === stamp && this.freshen(known.entry.blob)) return known.entry;
    let stats, content;
    try {
      stats = lstatSync(file);
      // A change to so large a file is noticed, but cannot be undone.
      if (stats.size > LIMITS.targetBytes) return { blob: blobId(Buffer.from(stamp)), mode: '100644' };
      content = contentOnDisk(file);
    } catch (error) {
      if (errorCode(error) !== 'ENOENT' && errorCode(error) !== 'EACCES') throw error;
    }
    if (!stats || !content) return undefined;
    const entry = { blob: this.write(content.bytes), mode: gitMode(content.mode) };
    if (stats.isFile() && Date.now() - stats.ctimeMs > SETTLED_MS) this.known.set(file, { stamp, entry });
    return entry;
  }

  private listing(tree: TreeId): Map<string, Entry> | undefined {
    const bytes = this.read(tree);
    return bytes && new Map(JSON.parse(bytes.toString()) as [string, Entry][]);
  }

  private fileOf(id: string): string {
    return path.join(this.folder, 'objects', id.slice(0, 2), id.slice(2));
  }

  /** Pruning goes by the time of last use. False when the content is not held. */
  private freshen(id: string): boolean {
    const isHeld = existsSync(this.fileOf(id));
    if (isHeld) utimesSync(this.fileOf(id), new Date(), new Date());
    return isHeld;
  }

  private read(id: string): Buffer | undefined {
    const bytes = existsSync(this.fileOf(id)) ? readFileSync(this.fileOf(id)) : undefined;
    return bytes && blobId(bytes) === id ? bytes : undefined;
  }

  private write(bytes: Buffer): string {
    const id = blobId(bytes);
    if (this.freshen(id)) return id;
    const scratch = scratchName(this.folder);
    try {
      writeFileSync(scratch, bytes);
      makePrivateFolder(path.dirname(this.fileOf(id)));
      renameSync(scratch, this.fileOf(id));
    } finally {
      rmSync(scratch, { force: true });
    }
    return id;
  }
}
