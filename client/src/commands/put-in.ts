import * as vscode from 'vscode';
import type { Subject } from '../../../server/src/protocol';
import { openAt } from '../documents';
import { Declined, perform } from '../messages';
import { requireTrust } from '../trust';
import type { Services } from './services';

/** Hands code to the user: in its file at the best line, selected and unsaved. Saving it goes on with the run. */
export class PutIn implements vscode.Disposable {
  private waiting?: vscode.Disposable;

  constructor(private readonly services: Services) {}

  async start(subject: Subject): Promise<void> {
    requireTrust();
    const { server, page } = this.services;
    const { text, target } = await server.request('planstep/edit', subject);
    if (!target)
      throw new Declined(`The plan names no existing file for ${subject.id}.`, [
        { name: 'copyEdit', label: 'Copy the Code', subject },
      ]);
    const editor = await openAt(vscode.Uri.parse(target.uri), target.line);
    const { document } = editor;
    const at = document.validatePosition(new vscode.Position(target.line - 1, 0));
    await editor.edit((builder) => builder.insert(at, `${at.character > 0 ? '\n' : ''}${text}\n`));
    const first = at.character > 0 ? at.line + 1 : at.line;
    const last = document.lineAt(first + text.split('\n').length - 1);
    editor.selection = new vscode.Selection(new vscode.Position(first, 0), last.range.end);
    editor.revealRange(editor.selection, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
    page.tell(subject.uri, {
      level: 'info',
      text: 'The code is selected, and not saved. Move it with Alt+Up and Alt+Down, or change it, then save to go on.',
      actions: [],
      commands: [],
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
