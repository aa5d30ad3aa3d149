import type { Connection } from 'vscode-languageserver';
import { Failure, messageOf } from '../core/failure';
import { LineIndex, normalise } from '../core/text/lines';
import { difference } from '../core/text/span';
import { listed } from '../core/text/words';
import type { Disk } from '../host/disk';
import { decode } from '../host/encoding';
import { assertWritable, PartialWrite, RefusedWrite, render, type FileChange, type Writer } from '../host/file-writer';
import { WRITE_REQUEST, type BufferChange, type WriteAnswer } from '../protocol';
import type { Buffers } from './buffers';
import type { ClientSupport } from './client-support';

const LARGEST_BUFFER = 5_000_000;

export interface Editor {
  connection: Connection;
  buffers: Buffers;
  client: ClientSupport;
  isExtension: boolean;
  uriOf(file: string): string;
}

/** Saving from an editor evens out mixed line ends and corrupts legacy encodings. */
function survivesSaving(bytes: Buffer): boolean {
  const decoded = decode(bytes);
  if (!decoded || decoded.encoding === 'latin1' || bytes.length > LARGEST_BUFFER) return false;
  return !decoded.raw.includes('\r') || !/\r(?!\n)|(?<!\r)\n/.test(decoded.raw);
}

/** Writes through the editor, so that an edit is one undo step, wherever that keeps every other byte. */
export class EditorWriter implements Writer {
  constructor(
    private readonly editor: Editor,
    private readonly disk: Disk,
    private readonly direct: Writer,
  ) {}

  async write(changes: FileChange[]): Promise<void> {
    const routes = changes.map((change) => this.route(change));
    const buffered = routes.flatMap(({ buffer }) => buffer ?? []);
    const answer = buffered.length > 0 ? await this.send(buffered) : 'written';
    if (answer === 'unsaved')
      throw new PartialWrite('The edit was made in the editor, but the file could not be saved. Save it, then go on.');
    if (answer === 'changed' || (answer === 'lagging' && routes.some(({ isUnsaved }) => isUnsaved))) {
      throw new Failure('conflict', 'A file changed while the edit was being made. Nothing was written; try again.');
    }
    const made = answer === 'lagging' ? [] : changes.filter((_, at) => routes[at]!.buffer);
    try {
      await this.direct.write(changes.filter((change) => !made.includes(change)));
    } catch (error) {
      if (made.length === 0) throw error;
      const reason = error instanceof RefusedWrite ? `${error.reason}. Apply again to finish.` : messageOf(error);
      throw new PartialWrite(`The edit was made in ${listed(made.map(({ path }) => path))}, but ${reason}`);
    }
  }

  private route(change: FileChange): { buffer?: BufferChange; isUnsaved: boolean } {
    const { buffers, client, isExtension } = this.editor;
    const appliesEdits = isExtension || client.appliesEdits;
    const place = this.disk.locate(change.path);
    const file = 'real' in place ? place.real : '';
    const isUnsaved = buffers.unsaved(file) !== undefined;
    const shown = buffers.textOf(file);
    const { before, after } = change;
    const isTextOnly = after !== undefined && change.executable === undefined && !change.source;
    if (isUnsaved && (!isTextOnly || !appliesEdits))
      throw new Failure('conflict', `${change.path} has unsaved changes. Save or close it first.`);
    if (!isUnsaved) {
      const rendered = render(this.disk, change);
      assertWritable(rendered);
      // Another editor would change a hidden buffer that this server never hears of, or one that lags behind the disk.
      const isReachable = isExtension || (appliesEdits && shown !== undefined && normalise(shown) === before);
      if (!rendered.old || !isReachable || !survivesSaving(rendered.old)) return { isUnsaved };
    }
    if (before === undefined || !isTextOnly) return { isUnsaved };
    const { start, end, text } = difference(before, after);
    const index = new LineIndex(before);
    return {
      isUnsaved,
      buffer: {
        uri: this.editor.uriOf(file),
        expected: before,
        range: { start: index.position(start), end: index.position(end) },
        // VS Code gives new lines the buffer's ending by itself.
        text: !isExtension && shown?.includes('\r\n') ? text.replaceAll('\n', '\r\n') : text,
      },
    };
  }

  private async send(changes: BufferChange[]): Promise<WriteAnswer> {
    const { connection, isExtension } = this.editor;
    if (isExtension) return connection.sendRequest<WriteAnswer>(WRITE_REQUEST, { changes });
    const edits = Object.fromEntries(changes.map(({ uri, range, text }) => [uri, [{ range, newText: text }]]));
    return (await connection.workspace.applyEdit({ label: 'planstep', edit: { changes: edits } }))?.applied
      ? 'written'
      : 'changed';
  }
}
