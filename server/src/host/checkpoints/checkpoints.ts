import { lstatSync } from 'node:fs';
import path from 'node:path';
import { Failure, messageOf } from '../../core/failure';
import { LIMITS } from '../../core/limits';
import { isSameEntry, type Change, type Checkpoint, type Entry, type TreeId } from '../../core/proof/tree';
import type { Disk } from '../disk';
import { commonDirectoryOf, gitDirectoryOf, relativeTo, workTreeOf } from '../root';
import { FolderStore } from './folder-store';
import { GitStore } from './git-store';
import { prune } from './prune';
import { contentOnDisk, type FileContent, type TreeStore } from './store';

const NO_TREE = '0';

/** The files of a project at past moments, in a private store that the worktrees of one repository share. */
export class Checkpoints {
  readonly folder: string;
  private readonly trees: TreeStore;

  /** `stateFolder` holds the store where there is no repository. */
  constructor(
    private readonly disk: Disk,
    stateFolder: string,
  ) {
    const top = workTreeOf(disk.folder);
    const home = top ? path.join(commonDirectoryOf(gitDirectoryOf(top)!), 'planstep') : stateFolder;
    this.folder = path.join(home, 'checkpoints');
    this.trees = top ? new GitStore(disk.folder, top, this.folder) : new FolderStore(disk, this.folder);
  }

  /** The tree as it is now, to compare with others. */
  present(): Promise<TreeId> {
    return this.storing(async () => (await this.trees.capture(false)).tree);
  }

  /** The tree as it is now, to return to. The files that are named are kept even if git ignores them. */
  take(alsoKeep: string[] = []): Promise<Checkpoint> {
    return this.storing(async () => {
      prune(this.folder);
      const [captured, kept] = await Promise.all([this.trees.capture(true), this.keep(alsoKeep)]);
      return { ...captured, kept };
    });
  }

  /** A checkpoint of these files alone, for work that is known to change no other. It compares only with its like. */
  takeOnly(names: string[]): Promise<Checkpoint> {
    return this.storing(async () => ({ tree: NO_TREE, kept: await this.keep(names) }));
  }

  /** Undefined when either tree has been pruned. */
  changes(from: TreeId, to: TreeId): Promise<Change[] | undefined> {
    return from === to ? Promise.resolve([]) : this.trees.changes(from, to);
  }

  /** Those of the paths that the tree holds. */
  entries(tree: TreeId, paths: string[]): Promise<Map<string, Entry>> {
    return this.trees.entries(tree, paths);
  }

  async read(tree: TreeId, name: string): Promise<Buffer | undefined> {
    const entry = (await this.entries(tree, [name])).get(name);
    return entry && (await this.contents([{ path: name, blob: entry.blob }]))[0];
  }

  /** Keeps bytes as they are, and gives the blob of each. */
  store(contents: Buffer[]): Promise<string[]> {
    return this.storing(() => this.trees.put(contents));
  }

  /** The content of each blob, where it is still held. */
  contents(files: { path: string; blob: string }[]): Promise<(Buffer | undefined)[]> {
    return this.trees.get(files);
  }

  /**
   * What a run changed in the tree. From here on the store holds both sides of each change itself, whatever git
   * collects from the user's repository.
   */
  changesOfRun(before: Checkpoint, after: Checkpoint): Promise<Change[]> {
    return this.storing(async () => {
      const [changes] = await Promise.all([
        this.changes(before.tree, after.tree),
        this.trees.secure(before.tree, after.tree),
        before.raw && after.raw && this.trees.secure(before.raw, after.raw),
      ]);
      if (!changes) throw new Error('the earlier checkpoint is gone');
      return changes;
    });
  }

  /** As `changes`, but each blob holds the file's very bytes, and the files that both kept by name are included. */
  async exactChanges(before: Checkpoint, after: Checkpoint): Promise<Change[] | undefined> {
    const [inTree, inRaw] = await Promise.all([
      this.changes(before.tree, after.tree),
      before.raw && after.raw ? this.changes(before.raw, after.raw) : [],
    ]);
    if (!inTree || !inRaw) return undefined;
    const keptByBoth = Object.keys(before.kept).filter((name) => Object.hasOwn(after.kept, name));
    const names = [...new Set([...[...inTree, ...inRaw].map((change) => change.path), ...keptByBoth])].sort();
    const [old, now] = await Promise.all([this.exactEntries(before, names), this.exactEntries(after, names)]);
    return names
      .map((name) => ({ path: name, before: old.get(name), after: now.get(name) }))
      .filter((change) => !isSameEntry(change.before, change.after));
  }

  private async exactEntries({ tree, raw, kept }: Checkpoint, names: string[]): Promise<Map<string, Entry>> {
    const entries = await this.entries(tree, names);
    for (const [name, { blob }] of raw ? await this.entries(raw, [...entries.keys()]) : [])
      entries.set(name, { ...entries.get(name)!, blob });
    for (const [name, entry] of Object.entries(kept)) {
      if (entry) entries.set(name, entry);
      else entries.delete(name);
    }
    return entries;
  }

  /** A file is kept under its real path, as an edit writes through a link. */
  private async keep(names: string[]): Promise<Checkpoint['kept']> {
    const files = new Map<string, FileContent | undefined>();
    for (const name of names) {
      const place = this.disk.locate(name);
      if ('real' in place && isKeepable(place.real))
        files.set(relativeTo(this.disk.folder, place.real)!, contentOnDisk(place.real));
    }
    const blobs = await this.trees.put([...files.values()].flatMap((content) => (content ? [content.bytes] : [])));
    return Object.fromEntries(
      [...files].map(([name, content]) => [name, content ? { blob: blobs.shift()!, mode: content.mode } : null]),
    );
  }

  private async storing<Result>(work: () => Promise<Result>): Promise<Result> {
    try {
      return await work();
    } catch (error) {
      const reason = messageOf(error);
      const why = /ENOSPC|EDQUOT|No space left|quota exceeded|Out of diskspace/.test(reason)
        ? 'the disk is full'
        : reason;
      throw new Failure('precondition', `A checkpoint could not be stored in ${this.folder}: ${why}`);
    }
  }
}

/** A file of a size that planstep edits, or no file yet. */
function isKeepable(file: string): boolean {
  try {
    const stats = lstatSync(file, { throwIfNoEntry: false });
    return !stats || (stats.isFile() && stats.size <= LIMITS.targetBytes);
  } catch {
    return false;
  }
}
