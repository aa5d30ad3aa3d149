import * as vscode from 'vscode';
import type { GateView } from '../../server/src/protocol';
import type { Memory } from './memory';
import { asLabel } from './messages';
import { planName } from './names';
import type { Plans } from './plans';
import type { Server } from './server';

const GATE_DELAY_MS = 400;
const LONGEST_LABEL = 32;
const GATE_LOOKS: Record<GateView['status'], [icon: string, alarm?: 'warning' | 'error']> = {
  passed: ['pass'],
  stale: ['history'],
  paused: ['eye', 'warning'],
  failed: ['error', 'error'],
};

const cut = (text: string): string => (text.length > LONGEST_LABEL ? `${text.slice(0, LONGEST_LABEL - 1)}…` : text);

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
  target.tooltip = tooltip;
  target.accessibilityInformation = { label: `Planstep: ${text}`, role: 'button' };
  target.backgroundColor = alarm && new vscode.ThemeColor(`statusBarItem.${alarm}Background`);
  target.show();
}

/** The current plan's progress and stale edits, and the gate's last answer. */
export class StatusBar implements vscode.Disposable {
  private readonly progress = item('planstep.progress', 'Planstep Progress', 2);
  private readonly gate = item('planstep.gate', 'Planstep Gate', 1);
  private gateShown = Promise.resolve();
  private timer?: NodeJS.Timeout;
  private readonly subscriptions: vscode.Disposable[];

  constructor(
    private readonly server: Server,
    private readonly plans: Plans,
    private readonly memory: Memory,
  ) {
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
    soon();
  }

  dispose(): void {
    clearTimeout(this.timer);
    for (const subscription of this.subscriptions) subscription.dispose();
  }

  private showProgress(): void {
    const { running, current } = this.plans;
    const plan = this.plans.summaryOf(running?.uri) ?? current;
    this.progress.command = plan ? clickFor('planstep.openTask', plan.uri) : 'planstep.plans.focus';
    if (running) return show(this.progress, 'sync~spin', cut(running.label), 'Running. Click to watch or cancel it.');
    if (!plan) return this.progress.hide();
    const steps = plan.total > 0 ? ` ${plan.done}/${plan.total}` : '';
    const stale = plan.stale > 0 ? `, ${plan.stale} stale ${plan.stale === 1 ? 'edit' : 'edits'}` : '';
    show(
      this.progress,
      'checklist',
      cut(planName(plan)) + steps + stale,
      `${plan.title}\n${plan.detail}\n\nClick to open the task.`,
      plan.stale > 0 ? 'warning' : undefined,
    );
  }

  private async showGate(): Promise<void> {
    this.timer = undefined;
    const uri = this.plans.current?.uri ?? this.memory.get('gateFolder');
    const gate =
      uri && !this.plans.running ? await this.server.request('planstep/gateStatus', { uri }).catch(() => null) : null;
    if (!uri || !gate) return this.gate.hide();
    const { summary, status, changed } = gate;
    const [icon, alarm] = GATE_LOOKS[status];
    const since = changed.length > 0 ? `Changed since it passed:\n${changed.slice(0, 20).join('\n')}\n\n` : '';
    this.gate.command = clickFor('planstep.runGate', uri);
    show(this.gate, icon, summary, `${since}Click to run the gate again.`, alarm);
  }
}

const clickFor = (command: string, uri: string): vscode.Command => ({
  command,
  title: '',
  arguments: [{ uri, isClick: true }],
});
