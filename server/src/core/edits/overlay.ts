import type { Edit } from '../plan/plan';
import { baseName, folderOf } from '../text/paths';
import type { Content, Workspace } from '../workspace';

/** Something that a task has yet to do to a file. */
export interface Pending {
  task: string;
  /** As a reader would say it: "L1", "the copy in step 1". */
  name: string;
  edit?: Edit;
}

/** Pending work as a reader of the task at `from` would name it. */
export const nameOf = ({ task, name }: Pending, from: string): string =>
  task === from || task === '' ? name : `${name} of ${baseName(task)}`;

const FOLDER: Content = { kind: 'folder' };

/** A workspace as it will be once some pending work is done. */
export class Overlay implements Workspace {
  readonly root: string;
  private readonly files = new Map<string, Content>();
  private readonly created = new Set<string>();
  private readonly folders = new Set<string>();
  private readonly history = new Map<string, Pending[]>();
  private readonly opaque = new Map<string, Pending>();
  private listing?: readonly string[];
  readonly pending: Workspace['pending'];

  constructor(readonly base: Workspace) {
    this.root = base.root;
    this.pending = { over: base, added: this.created };
  }

  read(path: string): Content {
    return this.files.get(path) ?? (this.folders.has(path) ? FOLDER : this.base.read(path));
  }

  list(): readonly string[] {
    if (this.listing) return this.listing;
    return (this.listing = this.created.size === 0 ? this.base.list() : [...this.base.list(), ...this.created]);
  }

  write(path: string, content: Content, by: Pending[]): void {
    if (this.read(path).kind === 'absent') {
      this.listing = undefined;
      this.created.add(path);
      for (let folder = folderOf(path); folder !== ''; folder = folderOf(folder)) this.folders.add(folder);
    }
    this.files.set(path, content);
    this.history.set(path, [...this.pendingIn(path), ...by]);
  }

  pendingIn(path: string): Pending[] {
    return this.history.get(path) ?? [];
  }

  /** Notes that a file or folder will change in a way that cannot be simulated. */
  obscure(path: string, by: Pending): void {
    this.opaque.set(path, by);
  }

  obscuredBy(path: string): Pending | undefined {
    for (let at = path; at !== '' && this.opaque.size > 0; at = folderOf(at)) {
      const pending = this.opaque.get(at);
      if (pending) return pending;
    }
    return undefined;
  }
}
