import { randomUUID } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import * as vscode from 'vscode';
import type { Preview } from '../../server/src/protocol';
import { codeColumn } from './columns';

const SCHEME = 'planstep';
const KEPT_CHARACTERS = 150_000_000;
const GROUP_NAMES = ['First', 'Second', 'Third', 'Fourth'];

/** Read-only documents: the two sides of a preview, a step's output, a report. */
export class Documents implements vscode.TextDocumentContentProvider, vscode.Disposable {
  /** A diff of many files, and a link in Problems, may ask for a text long after it was made. */
  private readonly texts = new LRUCache<string, string>({
    maxSize: KEPT_CHARACTERS,
    sizeCalculation: (text) => text.length + 1,
  });
  private readonly subscription = vscode.workspace.registerTextDocumentContentProvider(SCHEME, this);

  provideTextDocumentContent(uri: vscode.Uri): string {
    return this.texts.get(uri.query) ?? '';
  }

  async show(name: string, text: string): Promise<void> {
    await vscode.window.showTextDocument(this.add(name, text), { viewColumn: codeColumn() });
  }

  async compare({ path, before, after }: Preview, title: string): Promise<void> {
    await vscode.commands.executeCommand('vscode.diff', this.add(path, before), this.add(path, after), title, {
      viewColumn: codeColumn(),
    });
  }

  /** One diff of many files. */
  async compareAll(previews: Preview[], title: string): Promise<void> {
    const sides = previews.map(({ path, before, after }) => [
      vscode.Uri.from({ scheme: SCHEME, path: `/${path}` }),
      // A side that is left out marks the file as added or deleted.
      ...[before, after].map((text) => (text === '' ? undefined : this.add(path, text))),
    ]);
    // It opens in the active group, and takes no other.
    const group = GROUP_NAMES[codeColumn() - 1];
    if (group) await vscode.commands.executeCommand(`workbench.action.focus${group}EditorGroup`);
    await vscode.commands.executeCommand('vscode.changes', title, sides);
  }

  async close(title: RegExp): Promise<void> {
    const tabs = vscode.window.tabGroups.all.flatMap((group) => group.tabs);
    await vscode.window.tabGroups.close(tabs.filter(({ label }) => title.test(label)));
  }

  dispose(): void {
    this.subscription.dispose();
  }

  add(name: string, text: string): vscode.Uri {
    const query = randomUUID();
    this.texts.set(query, text);
    return vscode.Uri.from({ scheme: SCHEME, path: `/${name.replace(/^\/+/, '')}`, query });
  }
}
