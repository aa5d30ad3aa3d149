import { statSync } from 'node:fs';
import type { StoredFile } from '../../core/edits/applied/record';
import { spliced } from '../../core/edits/perform';
import { mixesLineEnds } from '../../core/text/lines';
import { lineEndsIn, spliceRaw } from '../../core/text/raw-text';
import { difference, shift, type Span, type Splice } from '../../core/text/span';
import { ABSENT, textOf, type Content } from '../../core/workspace';
import { contentOfBytes } from '../../host/disk';
import { render, type FileChange } from '../../host/file-writer';
import type { Project } from '../project/project';

/** A file as it stands so far. */
interface Changing extends Omit<FileChange, 'after'> {
  content: Content;
  /** Its text with its own line ends, if it mixes them. */
  mixed?: string;
}

const mixedTextOf = (content: Content): string | undefined =>
  content.kind === 'text' && mixesLineEnds(content.raw ?? '') ? content.raw : undefined;

/** Changes gathered in memory, to be written together. */
export class FileChanges {
  private readonly files = new Map<string, Changing>();

  constructor(private readonly project: Pick<Project, 'workspace' | 'disk'>) {}

  read(path: string): Content {
    return this.file(path).content;
  }

  splice(path: string, change: Splice): void {
    const file = this.file(path);
    // Lines that the two blocks share are left alone, so that they keep their own line ends.
    const least = difference(textOf(file.content)!.slice(change.start, change.end), change.text);
    const made = change.lineEnds ? change : { ...shift(least, change.start), text: least.text };
    file.splices.push(made);
    file.mixed &&= spliceRaw(file.mixed, made);
    file.content = spliced(file.content, change);
  }

  /** Nothing for a file whose line ends are all alike. */
  lineEndsIn(path: string, span: Span): string[] | undefined {
    const { mixed } = this.file(path);
    return mixed === undefined ? undefined : lineEndsIn(mixed, span);
  }

  create(path: string, text: string, executable?: boolean): void {
    this.restore(path, { base64: Buffer.from(text).toString('base64') });
    if (executable) this.setExecutable(path, true);
  }

  /** Puts a whole file where there is none. */
  restore(path: string, source: StoredFile): void {
    const content = contentOfBytes(Buffer.from(source.base64, 'base64'), source.mode);
    Object.assign(this.file(path), { content, source, splices: [], mixed: mixedTextOf(content) });
  }

  /** Gives the file's very bytes and mode, with the changes so far. */
  remove(path: string): StoredFile {
    const file = this.file(path);
    const { bytes, mode, real } = render(this.project.disk, asChange(file));
    Object.assign(file, { content: ABSENT, source: undefined, executable: undefined, splices: [], mixed: undefined });
    return { base64: bytes!.toString('base64'), mode: mode ?? statSync(real, { throwIfNoEntry: false })?.mode };
  }

  setExecutable(path: string, executable: boolean): void {
    const file = this.file(path);
    if (file.content.kind === 'text') Object.assign(file, { executable, content: { ...file.content, executable } });
  }

  get all(): FileChange[] {
    return [...this.files.values()]
      .map(asChange)
      .filter(({ before, after, executable }) => before !== after || executable !== undefined);
  }

  private file(path: string): Changing {
    const known = this.files.get(path);
    if (known) return known;
    const content = this.project.workspace.read(path);
    const file = { path, before: textOf(content), content, splices: [], mixed: mixedTextOf(content) };
    this.files.set(path, file);
    return file;
  }
}

function asChange({ path, before, content, splices, source, executable }: Changing): FileChange {
  return { path, before, after: textOf(content), splices, source, executable };
}
