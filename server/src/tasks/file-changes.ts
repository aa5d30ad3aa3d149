import { difference, splice, type Splice } from '../core/text/span';
import { textOf, type Content, type Workspace } from '../core/workspace';
import type { FileChange } from '../host/file-writer';

/** Changes gathered in memory, to be written together. */
export class FileChanges {
  private readonly changes = new Map<string, FileChange>();

  constructor(private readonly workspace: Pick<Workspace, 'read'>) {}

  read(path: string): Content {
    const change = this.changes.get(path);
    const original = this.workspace.read(path);
    if (!change) return original;
    return change.after === undefined
      ? { kind: 'absent' }
      : { kind: 'text', text: change.after, legacy: original.kind === 'text' && original.legacy };
  }

  splice(path: string, change: Splice): void {
    const entry = this.entry(path);
    const text = entry.after ?? '';
    // Lines that the two blocks share are left alone, so that they keep their own line ends.
    const least = difference(text.slice(change.start, change.end), change.text);
    entry.splices.push({ start: change.start + least.start, end: change.start + least.end, text: least.text });
    entry.after = splice(text, change);
  }

  replaceWhole(path: string, text: string | undefined): void {
    this.entry(path).after = text;
  }

  get all(): FileChange[] {
    return [...this.changes.values()].filter(({ before, after }) => before !== after);
  }

  private entry(path: string): FileChange {
    const before = textOf(this.workspace.read(path));
    if (!this.changes.has(path)) this.changes.set(path, { path, before, after: before, splices: [] });
    return this.changes.get(path)!;
  }
}
