import * as vscode from 'vscode';
import { shorten, visible } from '../../server/src/protocol';
import { asLabel } from './messages';
import type { Plans } from './plans';
import type { Server } from './server';

const GATE_DELAY_MS = 400;

function item(id: string, name: string, priority: number): vscode.StatusBarItem {
  return Object.assign(vscode.window.createStatusBarItem(id, vscode.StatusBarAlignment.Left, priority), { name });
}

function show(
  target: vscode.StatusBarItem,
  icon: string,
  text: string,
  tooltip: string,
  alarm?: 'warning' | 'error',
): void {
  target.text = `$(${icon}) ${asLabel(text)}`;
  target.tooltip = visible(tooltip);
  target.accessibilityInformation = { label: visible(`Planstep: ${text}`), role: 'button' };
  target.backgroundColor = alarm && new vscode.ThemeColor(`statusBarItem.${alarm}Background`);
  target.show();
}

/** The active plan's progress and stale edits, and the gate's last answer. */
export class StatusBar implements vscode.Disposable {
  /** The folder whose gate was last run with no plan. */
  gateFolder?: string;
  private readonly progress = item('planstep.progress', 'Planstep Progress', 2);
  private readonly gate = item('planstep.gate', 'Planstep Gate', 1);
  private gateShown = Promise.resolve();
  private timer?: NodeJS.Timeout;
  private readonly subscriptions: vscode.Disposable[];

  constructor(
    private readonly server: Server,
    private readonly plans: Plans,
  ) {
    this.progress.command = 'planstep.plans.focus';
    this.gate.command = 'planstep.runGate';
    const files = vscode.workspace.createFileSystemWatcher('**/*');
    const soon = (): void => {
      this.timer ??= setTimeout(() => {
        this.gateShown = this.gateShown.then(() => this.showGate());
      }, GATE_DELAY_MS);
    };
    const onFile = ({ path }: vscode.Uri): unknown => path.includes('/.git/') || soon();
    const onPlans = (): void => {
      this.showProgress();
      soon();
    };
    this.subscriptions = [
      this.progress,
      this.gate,
      files,
      files.onDidChange(onFile),
      files.onDidCreate(onFile),
      files.onDidDelete(onFile),
      plans.onDidChange(onPlans),
      server.on('planstep/changed', soon),
    ];
  }

  dispose(): void {
    clearTimeout(this.timer);
    for (const subscription of this.subscriptions) subscription.dispose();
  }

  private showProgress(): void {
    const { running, summaries, active } = this.plans;
    const plan = summaries.find(({ uri }) => uri === active);
    if (running)
      return show(
        this.progress,
        'sync~spin',
        shorten(running.label, 40),
        'Running. Click for the checklist, which can cancel it.',
      );
    if (!plan) return this.progress.hide();
    const steps = plan.total > 0 ? `${plan.done}/${plan.total} steps` : plan.state === 'done' ? 'applied' : 'no steps';
    const stale = plan.stale > 0 ? `, ${plan.stale} stale ${plan.stale === 1 ? 'edit' : 'edits'}` : '';
    show(
      this.progress,
      'checklist',
      steps + stale,
      `${plan.path}\n${plan.detail}`,
      plan.stale > 0 ? 'warning' : undefined,
    );
  }

  private async showGate(): Promise<void> {
    this.timer = undefined;
    const uri = this.plans.active ?? this.gateFolder;
    const status =
      uri && this.server.isStarted && !this.plans.running
        ? await this.server.request('planstep/gateStatus', { uri }).catch(() => null)
        : null;
    if (!status) return this.gate.hide();
    const { summary, passed, changed } = status;
    if (changed.length > 0)
      show(
        this.gate,
        'history',
        `${summary}; files changed since`,
        `Changed since the gate passed:\n${changed.slice(0, 20).join('\n')}\n\nClick to run it again.`,
      );
    else
      show(this.gate, passed ? 'pass' : 'error', summary, 'Click to run the gate again.', passed ? undefined : 'error');
  }
}
