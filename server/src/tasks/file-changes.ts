import { lineEndsIn, mixesLineEnds, spliceKeepingLineEnds } from '../core/text/lines';
import { difference, shift, splice, type Span, type Splice } from '../core/text/span';
import { textOf, type Content, type Workspace } from '../core/workspace';
import type { FileChange } from '../host/file-writer';

/** Changes gathered in memory, to be written together. */
export class FileChanges {
  private readonly changes = new Map<string, FileChange>();
  /** The files that mix line ends, each as it stands so far. */
  private readonly mixed = new Map<string, string | undefined>();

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
    const made = change.lineEnds ? change : { ...shift(least, change.start), text: least.text };
    entry.splices.push(made);
    entry.after = splice(text, change);
    const mixed = this.mixedText(path);
    if (mixed !== undefined) this.mixed.set(path, spliceKeepingLineEnds(mixed, made));
  }

  /** Nothing for a file whose line ends are all alike. */
  lineEndsIn(path: string, span: Span): string[] | undefined {
    const mixed = this.mixedText(path);
    return mixed === undefined ? undefined : lineEndsIn(mixed, span);
  }

  replaceWhole(path: string, text: string | undefined): void {
    this.entry(path).after = text;
  }

  get all(): FileChange[] {
    return [...this.changes.values()].filter(({ before, after }) => before !== after);
  }

  private mixedText(path: string): string | undefined {
    if (!this.mixed.has(path)) {
      const original = this.workspace.read(path);
      const raw = (original.kind === 'text' && original.raw) || '';
      this.mixed.set(path, mixesLineEnds(raw) ? raw : undefined);
    }
    return this.mixed.get(path);
  }

  private entry(path: string): FileChange {
    const before = textOf(this.workspace.read(path));
    if (!this.changes.has(path)) this.changes.set(path, { path, before, after: before, splices: [] });
    return this.changes.get(path)!;
  }
}
