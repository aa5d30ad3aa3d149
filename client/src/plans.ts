import { isDeepStrictEqual } from 'node:util';
import * as vscode from 'vscode';
import type { PlanSummary, PlanView } from '../../server/src/protocol';
import type { Candidates } from './candidates';
import type { Server } from './server';

const SETTLE_MS = 50;

export interface Running {
  uri: string;
  step?: number;
  label: string;
}

/** What the server last said of the workspace's plans, which one is active, and what is running. */
export class Plans implements vscode.Disposable {
  summaries: PlanSummary[] = [];
  /** The plan last looked at. It stays active while its targets are being edited. */
  active?: string;
  running?: Running;
  private views = new Map<string, Promise<PlanView | null>>();
  private loading = Promise.resolve();
  private timer?: NodeJS.Timeout;
  private readonly changed = new vscode.EventEmitter<void>();
  private readonly subscriptions: vscode.Disposable[];
  readonly onDidChange = this.changed.event;

  constructor(
    private readonly server: Server,
    private readonly candidates: Candidates,
  ) {
    const soon = (): void => {
      this.timer ??= setTimeout(() => void this.reload(), SETTLE_MS);
    };
    this.subscriptions = [
      server.on('planstep/changed', soon),
      candidates.onDidChange(soon),
      vscode.window.onDidChangeActiveTextEditor(() => this.followEditor()),
    ];
  }

  view(uri: string): Promise<PlanView | null> {
    if (!this.views.has(uri)) this.views.set(uri, this.fetchView(uri));
    return this.views.get(uri)!;
  }

  reload(): Promise<void> {
    return (this.loading = this.loading.then(() => this.load()));
  }

  setRunning(running: Running | undefined): void {
    this.running = running;
    void vscode.commands.executeCommand('setContext', 'planstep.running', running !== undefined);
    this.changed.fire();
  }

  activate(uri: string | undefined): void {
    if (uri === this.active) return;
    this.active = uri;
    this.changed.fire();
  }

  dispose(): void {
    clearTimeout(this.timer);
    for (const subscription of this.subscriptions) subscription.dispose();
  }

  private fetchView(uri: string): Promise<PlanView | null> {
    return this.server.request('planstep/plan', { uri }).catch(() => null);
  }

  private async load(): Promise<void> {
    clearTimeout(this.timer);
    this.timer = undefined;
    const candidates = this.candidates.all;
    // If the server has died, what it last said stands until it is back.
    const summaries =
      candidates.length === 0
        ? []
        : await this.server.request('planstep/plans', { candidates }).catch(() => this.summaries);
    // VS Code loses a click on a tree that is being redrawn, so have everything ready, and redraw only for news.
    const shown = summaries.map(({ uri }) => uri).filter((uri) => this.views.has(uri));
    const views = new Map(shown.map((uri) => [uri, this.fetchView(uri)]));
    const [before, after] = await Promise.all([
      Promise.all(shown.map((uri) => this.view(uri))),
      Promise.all(views.values()),
    ]);
    const isNews = shown.length !== this.views.size || !isDeepStrictEqual([this.summaries, before], [summaries, after]);
    [this.summaries, this.views] = [summaries, views];
    if (this.candidates.isScanned || summaries.length > 0)
      void vscode.commands.executeCommand('setContext', 'planstep.state', summaries.length > 0 ? 'plans' : 'empty');
    if (isNews) this.changed.fire();
    this.followEditor();
  }

  private followEditor(): void {
    const shown = vscode.window.activeTextEditor?.document.uri.toString();
    const isPlan = (uri?: string): boolean => this.summaries.some((summary) => summary.uri === uri);
    void vscode.commands.executeCommand('setContext', 'planstep.editorIsPlan', isPlan(shown));
    const open = this.summaries.filter(({ state }) => state !== 'done');
    const obvious = open.filter(({ state }) => state !== 'waiting');
    this.activate([shown, this.active].find(isPlan) ?? (obvious.length === 1 ? obvious[0]!.uri : undefined));
  }
}
