import { TextDocuments, type Connection } from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { URI } from 'vscode-uri';
import { readFileSync } from 'node:fs';
import { normalise } from '../core/text/lines';
import type { Content } from '../core/workspace';
import { decode } from '../host/encoding';
import type { ClientNotifications } from '../protocol';
import { realPath } from '../app/project/project';

export const fileOf = (uri: string): string | undefined =>
  uri.startsWith('file:') ? realPath(URI.parse(uri).fsPath) : undefined;

interface Open {
  document: TextDocument;
  /** The version that was last known to be on the disk. */
  savedVersion?: number;
  content?: { version: number; value: Content };
}

/** The documents that the client has open. Only unsaved text counts: a saved buffer can lag behind the disk. */
export class Buffers {
  readonly documents = new TextDocuments(TextDocument);
  private readonly byFile = new Map<string, Open>();
  private readonly files = new Map<string, string>();

  constructor(connection: Connection, onChange: (file: string, uri: string) => void) {
    const changed = (uri: string): void => {
      const file = this.files.get(uri);
      if (file !== undefined) onChange(file, uri);
    };
    const markSaved = ({ uri, version }: ClientNotifications['planstep/clean']): void => {
      const open = this.byFile.get(this.files.get(uri) ?? '');
      if (open) open.savedVersion = version;
      changed(uri);
    };
    this.documents.onDidOpen(({ document }) => {
      const file = fileOf(document.uri);
      if (file === undefined) return;
      this.files.set(document.uri, file);
      this.byFile.set(file, {
        document,
        savedVersion: isOnDisk(file, document.getText()) ? document.version : undefined,
      });
    });
    this.documents.onDidChangeContent(({ document }) => changed(document.uri));
    this.documents.onDidSave(({ document }) => markSaved(document));
    this.documents.onDidClose(({ document: { uri } }) => {
      this.byFile.delete(this.files.get(uri) ?? '');
      changed(uri);
      this.files.delete(uri);
    });
    connection.onNotification('planstep/clean', markSaved);
    this.documents.listen(connection);
  }

  /** The address by which the client knows a file, which may lead through a link. */
  uriOf(file: string): string | undefined {
    return this.byFile.get(file)?.document.uri;
  }

  /** A file's text as the client has it, saved or not, with its own line ends. */
  textOf(file: string): string | undefined {
    return this.byFile.get(file)?.document.getText();
  }

  unsaved(file: string): Content | undefined {
    const open = this.byFile.get(file);
    if (!open || open.savedVersion === open.document.version) return undefined;
    const { version } = open.document;
    if (open.content?.version !== version)
      open.content = { version, value: { kind: 'text', text: normalise(open.document.getText()) } };
    return open.content.value;
  }
}

function isOnDisk(file: string, text: string): boolean {
  try {
    const decoded = decode(readFileSync(file));
    // An editor shows a legacy encoding in its own way, so only the disk can be trusted for one.
    return decoded === undefined || decoded.encoding === 'latin1' || normalise(decoded.raw) === normalise(text);
  } catch {
    return false;
  }
}
