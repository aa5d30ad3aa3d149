import * as vscode from 'vscode';
import type { Subject } from '../../../server/src/protocol';
import { perform } from '../messages';
import { requireTrust } from '../trust';
import { openTarget } from './edit-commands';
import type { Services } from './services';

const offsetOf = (code: string, document: vscode.TextDocument): number =>
  document.getText().indexOf(document.eol === vscode.EndOfLine.CRLF ? code.replaceAll('\n', '\r\n') : code);

/** Gives the line that they start on, which is a new one past a last line that has no line end. */
async function insertLines(editor: vscode.TextEditor, line: number, code: string): Promise<number> {
  const at = editor.document.validatePosition(new vscode.Position(line, 0));
  await editor.edit((builder) => builder.insert(at, `${at.character > 0 ? '\n' : ''}${code}\n`));
  return at.character > 0 ? at.line + 1 : at.line;
}

/** Hands code to the user: in its file at the best line, selected and unsaved. Saving it goes on with the run. */
export class PutIn implements vscode.Disposable {
  private waiting?: vscode.Disposable;
  private last?: string;

  constructor(private readonly services: Services) {}

  async start(subject: Subject): Promise<void> {
    requireTrust();
    const { editor, code, line } = await openTarget(this.services, subject);
    const { document } = editor;
    const key = `${subject.uri} ${subject.id}`;
    // Asked again before the file is saved, it finds the code where the user has left it.
    const isIn = this.last === key && document.isDirty && offsetOf(code, document) >= 0;
    const at = isIn ? document.positionAt(offsetOf(code, document)).line : await insertLines(editor, line - 1, code);
    this.last = key;
    // With the cursor at its start, a long line does not scroll the file sideways.
    const start = new vscode.Position(at, 0);
    editor.selection = new vscode.Selection(document.lineAt(at + code.split('\n').length - 1).range.end, start);
    editor.revealRange(new vscode.Range(start, start), vscode.TextEditorRevealType.InCenterIfOutsideViewport);
    this.services.page.tell(subject.uri, {
      level: 'info',
      text: 'The code is selected, and not saved. Move it with Alt+Up and Alt+Down, or change it, then save to go on.',
    });
    this.goOnAfterSaving(document, subject.uri);
  }

  dispose(): void {
    this.waiting?.dispose();
  }

  private goOnAfterSaving(document: vscode.TextDocument, uri: string): void {
    const { plans, page } = this.services;
    let isByHand = false;
    const goOn = async (): Promise<unknown> => {
      this.dispose();
      page.clear();
      await plans.reload();
      const next = (await plans.view(uri))?.primary;
      return next?.name === 'runTask' && !plans.running && perform(next);
    };
    this.dispose();
    this.waiting = vscode.Disposable.from(
      // Auto Save comes while the user is still moving the code.
      vscode.workspace.onWillSaveTextDocument(
        ({ reason }) => (isByHand = reason === vscode.TextDocumentSaveReason.Manual),
      ),
      vscode.workspace.onDidSaveTextDocument((saved) => saved === document && isByHand && goOn()),
      plans.onDidChange(() => plans.running && this.dispose()),
    );
  }
}
