import { existsSync } from 'node:fs';
import path from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import * as vscode from 'vscode';
import { ACTIONS } from '../../../server/src/protocol';
import { openAt, PAGE_TYPE } from '../columns';
import type { Findings } from '../findings';
import { locationsIn } from '../locations';
import { offer, perform } from '../messages';
import { planName } from '../names';
import type { Plans } from '../plans';
import type { Server } from '../server';
import { typeInTerminal } from '../terminal';
import { pageHtml } from './html';
import type { FromPage, Notice, SavedPage, ToPage, Wanted } from './messages';

const KEPT_OUTPUT = 16 * 1024;

/** The one task page of the window. It passes the server's view in, and the user's clicks out as commands. */
export class TaskPage implements vscode.WebviewPanelSerializer<SavedPage | undefined>, vscode.Disposable {
  private panel?: vscode.WebviewPanel;
  private uri?: string;
  private folder = '';
  private isReady = false;
  private wanted?: Wanted;
  private notice?: Notice;
  private printed = '';
  private drawing = Promise.resolve();
  private readonly subscriptions: vscode.Disposable[];

  constructor(
    private readonly extensionUri: vscode.Uri,
    server: Server,
    private readonly plans: Plans,
    private readonly findings: Findings,
  ) {
    this.subscriptions = [
      vscode.window.registerWebviewPanelSerializer(PAGE_TYPE, this),
      plans.onDidChange(() => this.draw()),
      findings.onDidChange(() => this.draw()),
      server.on('planstep/running', () => this.print('')),
      server.on('planstep/printed', ({ text }) => this.print(this.printed + text)),
    ];
  }

  isShowing(uri: string | undefined): boolean {
    return this.panel?.visible === true && this.uri === uri;
  }

  open(uri: string, { step, preserveFocus = false }: Wanted = {}): void {
    if (uri !== this.uri) this.notice = undefined;
    [this.uri, this.wanted] = [uri, { step, preserveFocus }];
    this.plans.activate(uri);
    const hasCode = vscode.window.tabGroups.activeTabGroup.tabs.length > 0;
    const viewColumn = hasCode ? vscode.ViewColumn.Beside : vscode.ViewColumn.Active;
    if (this.panel) this.panel.reveal(undefined, preserveFocus);
    else
      this.attach(
        vscode.window.createWebviewPanel(
          PAGE_TYPE,
          'Task',
          { viewColumn, preserveFocus },
          { retainContextWhenHidden: true, enableFindWidget: true },
        ),
      );
    this.draw();
  }

  deserializeWebviewPanel(panel: vscode.WebviewPanel, saved: SavedPage | undefined): Promise<void> {
    if (this.panel || !saved?.uri) panel.dispose();
    else {
      this.uri = saved.uri;
      this.attach(panel);
    }
    return Promise.resolve();
  }

  /** On the page if it shows that plan, else as a notification. */
  tell(uri: string | undefined, notice: Notice): void {
    if (this.isShowing(uri)) {
      this.notice = notice;
      return this.draw();
    }
    const { level, text, actions = [], commands = [] } = notice;
    const folder = this.plans.summaryOf(uri)?.root;
    offer(level, text, {
      ...Object.fromEntries(actions.map((action) => [action.label, () => perform(action)])),
      ...Object.fromEntries(commands.map((command) => [command, () => typeInTerminal('Shell', command, folder)])),
    });
  }

  /** What the last command printed, for one that has no card to show it. */
  get lastPrinted(): string {
    return stripVTControlCharacters(this.printed);
  }

  /** Takes away what was said of the action before. */
  clear(): void {
    this.notice = undefined;
    this.print('');
    this.draw();
  }

  dispose(): void {
    for (const subscription of this.subscriptions) subscription.dispose();
  }

  private attach(panel: vscode.WebviewPanel): void {
    const folder = vscode.Uri.joinPath(this.extensionUri, 'dist', 'page');
    [this.panel, this.isReady] = [panel, false];
    panel.iconPath = vscode.Uri.joinPath(this.extensionUri, 'media', 'icon.svg');
    panel.webview.options = { enableScripts: true, enableForms: false, localResourceRoots: [folder] };
    panel.webview.onDidReceiveMessage((message: FromPage) => this.receive(message));
    panel.webview.html = pageHtml(panel.webview, folder);
    panel.onDidChangeViewState(() => panel.active && this.plans.activate(this.uri));
    panel.onDidDispose(() => (this.panel = this.notice = undefined));
  }

  private receive(message: FromPage): unknown {
    switch (message.kind) {
      case 'ready':
        this.isReady = true;
        this.print(this.printed);
        return this.draw();
      case 'act':
        if (this.notice && message.action.name !== 'copyStopReport') this.clear();
        return ACTIONS.includes(message.action.name) && perform(message.action, { note: message.note });
      case 'open': {
        const { path: file, line, column } = message.location;
        return openAt(vscode.Uri.file(path.resolve(this.folder, file)), line, { column });
      }
      case 'type':
        return (
          this.notice?.commands?.includes(message.command) && typeInTerminal('Shell', message.command, this.folder)
        );
      case 'dismiss':
        return this.clear();
    }
  }

  private draw(): void {
    const draw = async (): Promise<void> => {
      const { uri } = this;
      if (!uri || !this.panel) return;
      const task = await this.plans.view(uri);
      if (task && this.panel) [this.panel.title, this.folder] = [`Task: ${planName(task)}`, task.folder];
      const { notice, wanted } = this;
      const content = { uri, task, notice, running: this.plans.running, verification: this.findings.of(uri) };
      const outputs = [...(task?.steps ?? []), task?.gate, notice].map((one) => one?.output ?? '');
      this.post({ kind: 'content', content, files: this.filesIn(outputs.join('\n')) });
      if (!wanted || !this.isReady || uri !== this.uri) return;
      this.post({ kind: 'show', ...wanted });
      this.wanted = undefined;
    };
    // The panel may be closed at any moment, which is all that can go wrong.
    this.drawing = this.drawing.then(draw).catch(() => undefined);
  }

  private print(text: string): void {
    this.printed = text.slice(-KEPT_OUTPUT);
    if (this.panel) this.post({ kind: 'printed', text: this.lastPrinted, files: this.filesIn(this.lastPrinted) });
  }

  private filesIn(output: string): string[] {
    const named = new Set(locationsIn(output).map(({ location }) => location.path));
    return [...named].filter((file) => existsSync(path.resolve(this.folder, file)));
  }

  private post(message: ToPage): void {
    if (this.isReady) this.panel?.webview.postMessage(message).then(undefined, () => undefined);
  }
}
