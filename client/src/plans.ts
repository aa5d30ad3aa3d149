import { isDeepStrictEqual } from 'node:util';
import * as vscode from 'vscode';
import type { PlanSummary, TaskView } from '../../server/src/protocol';
import type { Discovery } from './discovery';
import type { Memory } from './memory';
import type { Running } from './page/messages';
import type { Server } from './server';

const SETTLE_MS = 50;

/** What the server last said of the workspace's plans, which one is active, and what is running. */
export class Plans implements vscode.Disposable {
  summaries: PlanSummary[] = [];
  /** The plan last looked at. It stays active while its targets are being edited. */
  active?: string;
  running?: Running;
  private views = new Map<string, Promise<TaskView | null>>();
  private loading = Promise.resolve();
  private timer?: NodeJS.Timeout;
  private readonly changed = new vscode.EventEmitter<void>();
  private readonly subscriptions: vscode.Disposable[];
  readonly onDidChange = this.changed.event;

  constructor(
    private readonly server: Server,
    private readonly discovery: Discovery,
    private readonly memory: Memory,
  ) {
    const soon = (): void => {
      this.timer ??= setTimeout(() => void this.reload(), SETTLE_MS);
    };
    this.subscriptions = [
      server.on('planstep/changed', soon),
      discovery.onDidChange(soon),
      vscode.window.onDidChangeActiveTextEditor(() => this.activate(this.planInEditor() ?? this.active)),
    ];
  }

  /** The plans that are begun and not finished, with the one last worked on first. */
  get inProgress(): PlanSummary[] {
    return this.summaries
      .filter(({ inProgressSince }) => inProgressSince)
      .sort((a, b) => b.inProgressSince!.localeCompare(a.inProgressSince!));
  }

  /** The plan whose count the status bar and the badge show. */
  get current(): PlanSummary | undefined {
    const active = this.summaryOf(this.active);
    return active?.inProgressSince ? active : (this.inProgress[0] ?? active);
  }

  summaryOf(uri: string | undefined): PlanSummary | undefined {
    return this.summaries.find((summary) => summary.uri === uri);
  }

  view(uri: string): Promise<TaskView | null> {
    if (!this.views.has(uri))
      this.views.set(
        uri,
        this.server.request('planstep/plan', { uri }).catch(() => null),
      );
    return this.views.get(uri)!;
  }

  reload(): Promise<void> {
    return (this.loading = this.loading.then(() => this.load()));
  }

  setRunning(running: Running | undefined): void {
    this.running = running;
    setContext('planstep.running', running !== undefined);
    this.changed.fire();
  }

  activate(uri: string | undefined): void {
    if (uri === this.active) return;
    this.active = uri;
    if (uri) void this.memory.set('active', uri);
    this.changed.fire();
  }

  dispose(): void {
    clearTimeout(this.timer);
    for (const subscription of this.subscriptions) subscription.dispose();
  }

  private async load(): Promise<void> {
    clearTimeout(this.timer);
    this.timer = undefined;
    const { all: candidates, isScanned } = this.discovery;
    // If the server has died, what it last said stands until it is back.
    const summaries =
      candidates.length === 0
        ? []
        : await this.server.request('planstep/plans', { candidates }).catch(() => this.summaries);
    // VS Code loses a click on a tree that is being redrawn, so have everything ready, and redraw only for news.
    const shown = summaries.map(({ uri }) => uri).filter((uri) => this.views.has(uri));
    const views = new Map(
      shown.map((uri) => [uri, this.server.request('planstep/plan', { uri }).catch(() => this.view(uri))]),
    );
    const [before, after] = await Promise.all([
      Promise.all(shown.map((uri) => this.view(uri))),
      Promise.all(views.values()),
    ]);
    const isNews = shown.length !== this.views.size || !isDeepStrictEqual([this.summaries, before], [summaries, after]);
    [this.summaries, this.views] = [summaries, views];
    if (isScanned || summaries.length > 0) setContext('planstep.state', summaries.length > 0 ? 'plans' : 'empty');
    if (isNews) this.changed.fire();
    this.activate(this.planInEditor() ?? this.summaryOf(this.active)?.uri ?? this.obviousPlan());
  }

  private planInEditor(): string | undefined {
    const plan = this.summaryOf(vscode.window.activeTextEditor?.document.uri.toString());
    setContext('planstep.editorIsPlan', plan !== undefined);
    return plan?.uri;
  }

  private obviousPlan(): string | undefined {
    const open = this.summaries.filter(({ isFinished, state }) => !isFinished && state !== 'waiting');
    const remembered = this.summaryOf(this.memory.get('active'));
    return (this.inProgress[0] ?? remembered ?? (open.length === 1 ? open[0] : undefined))?.uri;
  }
}

export function setContext(key: string, value: unknown): void {
  vscode.commands.executeCommand('setContext', key, value).then(undefined, () => undefined);
}
