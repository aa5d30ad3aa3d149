import { draftOf, spliced, textIn, type Draft } from '../../core/edits/draft';
import { mixesLineEnds } from '../../core/text/lines';
import { RawText } from '../../core/text/raw-text';
import { difference, shift, type Span, type Splice } from '../../core/text/span';
import { textOf, type Workspace } from '../../core/workspace';
import type { FileChange } from '../../host/file-writer';

/** A file as it stands so far. */
interface Changing {
  before?: string;
  draft: Draft;
  splices: Splice[];
  /** Only for a file that mixes line ends. */
  mixed?: RawText;
}

/** Changes gathered in memory, to be written together. */
export class FileChanges {
  private readonly files = new Map<string, Changing>();

  constructor(private readonly workspace: Pick<Workspace, 'read'>) {}

  read(path: string): Draft {
    return this.file(path).draft;
  }

  splice(path: string, change: Splice): void {
    const file = this.file(path);
    const { draft, splices, mixed } = file;
    const text = textIn(draft) ?? '';
    // Lines that the two blocks share are left alone, so that they keep their own line ends.
    const least = difference(text.slice(change.start, change.end), change.text);
    const made = change.lineEnds ? change : { ...shift(least, change.start), text: least.text };
    splices.push(made);
    mixed?.splice(made);
    const legacy = draft.kind === 'text' && draft.legacy;
    file.draft = draftOf({ kind: 'text', text: spliced(text, change), legacy }, splices.length);
  }

  /** Nothing for a file whose line ends are all alike. */
  lineEndsIn(path: string, span: Span): string[] | undefined {
    return this.file(path).mixed?.lineEndsIn(span);
  }

  replaceWhole(path: string, text: string | undefined): void {
    this.file(path).draft = text === undefined ? { kind: 'absent' } : { kind: 'text', text };
  }

  get all(): FileChange[] {
    return [...this.files]
      .map(([path, { before, draft, splices }]) => ({ path, before, after: textIn(draft)?.slice(), splices }))
      .filter(({ before, after }) => before !== after);
  }

  private file(path: string): Changing {
    const known = this.files.get(path);
    if (known) return known;
    const draft = this.workspace.read(path);
    const raw = (draft.kind === 'text' && draft.raw) || '';
    const file = {
      before: textOf(draft),
      draft,
      splices: [],
      mixed: mixesLineEnds(raw) ? new RawText(raw) : undefined,
    };
    this.files.set(path, file);
    return file;
  }
}
