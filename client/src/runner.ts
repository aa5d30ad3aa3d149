import * as vscode from 'vscode';
import { visible, type Danger } from '../../server/src/protocol';
import { confirm } from './messages';
import type { Plans } from './plans';
import type { Server } from './server';
import { RunTerminal } from './terminal';
import { requireTrust } from './trust';

type Send<Answer> = (approved: string[], token: vscode.CancellationToken) => Promise<Answer>;

/** Anything that runs commands goes through here: trust, saving, the terminal, progress, cancel and approval. */
export class Runner implements vscode.Disposable {
  private source?: vscode.CancellationTokenSource;
  private readonly terminal = new RunTerminal(() => this.cancel());
  private readonly subscription: vscode.Disposable;

  constructor(
    private readonly server: Server,
    private readonly plans: Plans,
  ) {
    this.subscription = server.on('planstep/terminal', ({ text }) => this.terminal.write(text));
  }

  /** Nothing is returned if the user called it off before it began. */
  async run<Answer extends { message: string; dangers?: Danger[] }>(
    uri: string,
    title: string,
    send: Send<Answer>,
  ): Promise<Answer | undefined> {
    requireTrust();
    if (this.source) throw new Error('a run is under way. Wait for it, or cancel it.');
    if (!(await saveFirst())) return undefined;
    const approved: string[] = [];
    for (;;) {
      const answer = await this.watch(uri, title, (token) => send(approved, token));
      this.terminal.write(`\n\x1b[1m${visible(answer.message)}\x1b[0m\n`);
      if (!answer.dangers) return answer;
      const detail = answer.dangers
        .map(({ command, reasons }) => `${command}\n\nIt ${reasons.join(', and ')}.`)
        .join('\n\n');
      if (!(await confirm('Run this command?', detail, 'Run'))) return undefined;
      approved.push(...answer.dangers.map(({ command }) => command));
    }
  }

  cancel(): void {
    this.source?.cancel();
  }

  dispose(): void {
    this.cancel();
    this.subscription.dispose();
    this.terminal.dispose();
  }

  private async watch<Answer>(
    uri: string,
    title: string,
    send: (token: vscode.CancellationToken) => Promise<Answer>,
  ): Promise<Answer> {
    const source = (this.source = new vscode.CancellationTokenSource());
    const following = this.server.on('planstep/running', ({ label, step, root }) => {
      this.terminal.root = root;
      this.plans.setRunning({ uri, label, step });
    });
    this.plans.setRunning({ uri, label: title });
    this.terminal.show();
    try {
      return await vscode.window.withProgress({ location: { viewId: 'planstep.plans' } }, () => send(source.token));
    } finally {
      following.dispose();
      source.dispose();
      this.source = undefined;
      this.plans.setRunning(undefined);
      await this.plans.reload();
    }
  }
}

/** Commands read the disk, so unsaved work would be left out of what they prove. */
async function saveFirst(): Promise<boolean> {
  const unsaved = vscode.workspace.textDocuments.filter(({ isDirty, uri }) => isDirty && uri.scheme === 'file');
  if (unsaved.length === 0) return true;
  const names = unsaved.map(({ uri }) => vscode.workspace.asRelativePath(uri)).join('\n');
  return (
    (await confirm('Save before running?', `Commands see only what is saved:\n${names}`, 'Save All and Run')) !==
      undefined && vscode.workspace.saveAll(false)
  );
}
