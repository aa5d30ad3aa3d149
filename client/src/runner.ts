import * as vscode from 'vscode';
import type { CommandsAnswer } from '../../server/src/protocol';
import { confirm, Declined } from './messages';
import type { TaskPage } from './page/task-page';
import type { Plans } from './plans';
import type { Server } from './server';
import { RunTerminal } from './terminal';
import { requireTrust } from './trust';

type Send<Answer> = (approved: string[], token: vscode.CancellationToken) => Promise<Answer>;

/** Anything that runs commands goes through here: trust, saving, the terminal, progress, cancel and approval. */
export class Runner implements vscode.Disposable {
  /** Set from the moment that a run is asked for, so that two cannot both pass the questions before it. */
  private source?: vscode.CancellationTokenSource;
  private readonly terminal = new RunTerminal(() => this.cancel());
  private readonly subscription: vscode.Disposable;

  constructor(
    private readonly server: Server,
    private readonly plans: Plans,
    private readonly page: TaskPage,
  ) {
    this.subscription = server.on('planstep/terminal', ({ text }) => this.terminal.write(text));
  }

  /** Nothing is returned if the user called it off before it began. */
  async run<Answer extends CommandsAnswer>(
    uri: string,
    title: string,
    send: Send<Answer>,
  ): Promise<Answer | undefined> {
    requireTrust();
    if (this.source)
      throw new Declined('A run is under way. Wait for it, or cancel it.', [
        { name: 'cancel', label: 'Cancel Run', subject: { uri } },
      ]);
    const { token } = (this.source = new vscode.CancellationTokenSource());
    try {
      const approved: string[] = [];
      while (await saveFirst()) {
        const answer = await this.watch(uri, title, () => send(approved, token));
        this.terminal.write(`\n\x1b[1m${answer.message}\x1b[0m\n`);
        if (!answer.dangers) return answer;
        if (!(await confirm('Run this command?', answer.dangers.map(({ question }) => question).join('\n\n'), 'Run')))
          break;
        approved.push(...answer.dangers.map(({ key }) => key));
      }
      return undefined;
    } finally {
      this.source.dispose();
      this.source = undefined;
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

  private async watch<Answer>(uri: string, title: string, send: () => Promise<Answer>): Promise<Answer> {
    const following = this.server.on('planstep/running', ({ label, step, root }) => {
      this.terminal.root = root;
      this.plans.setRunning({ uri, label, step });
    });
    this.page.clear();
    this.plans.setRunning({ uri, label: title });
    if (!this.page.isShowing(uri)) this.terminal.show();
    try {
      return await vscode.window.withProgress({ location: { viewId: 'planstep.plans' } }, send);
    } finally {
      following.dispose();
      // In this order, no surface shows the state from before the run as if it were the result.
      await this.plans.reload();
      this.plans.setRunning(undefined);
    }
  }
}

/** Commands read the disk, so unsaved work would be left out of what they prove. */
async function saveFirst(): Promise<boolean> {
  // A keystroke that came just before the click may still be on its way here. It arrives before this answer does.
  await vscode.commands.executeCommand('setContext', 'planstep.running', false);
  const unsaved = vscode.workspace.textDocuments.filter(({ isDirty, uri }) => isDirty && uri.scheme === 'file');
  if (unsaved.length === 0) return true;
  const names = unsaved.map(({ uri }) => vscode.workspace.asRelativePath(uri)).join('\n');
  return (
    (await confirm('Save before running?', `Commands see only what is saved:\n${names}`, 'Save All and Run')) !==
      undefined && vscode.workspace.saveAll(false)
  );
}
