import * as vscode from 'vscode';
import type { CommandsAnswer } from '../../../server/src/protocol';
import { asLabel, Declined, mention, offer, perform, refusalOf } from '../messages';
import { acting } from './choose';
import type { Commands, Given, Services } from './services';

const ANOTHER = 'Another command…';

/** A plan or, with none, a folder. */
async function chooseGated({ plans }: Services, given: Given): Promise<string | undefined> {
  const plan = given.uri ?? plans.active;
  if (plan) return plan;
  const folders = vscode.workspace.workspaceFolders ?? [];
  if (folders.length === 0) throw new Declined('Open a folder to run its gate.');
  return (folders.length === 1 ? folders[0] : await vscode.window.showWorkspaceFolderPick())?.uri.toString();
}

const folderOf = (uri: string): string =>
  vscode.workspace.getWorkspaceFolder(vscode.Uri.parse(uri))?.uri.toString() ?? uri;

export function gateCommands(services: Services): Commands {
  const { server, plans, page, runner, memory } = services;

  const chooseCommand = async (uri: string): Promise<string | undefined> => {
    const candidates = plans.summaries.map((plan) => plan.uri);
    const choices = await server.request('planstep/gateChoices', { uri, candidates });
    const items = choices.map(({ command, source }) => ({
      label: asLabel(command),
      description: asLabel(source),
      command,
    }));
    const [title, question] = ['Choose the Gate', 'Which command proves the project sound?'];
    const picked =
      items.length === 0
        ? { command: '' }
        : await vscode.window.showQuickPick([...items, { label: ANOTHER, command: '' }], {
            title,
            placeHolder: question,
          });
    if (!picked) return undefined;
    const command =
      picked.command || (await vscode.window.showInputBox({ title, prompt: question, placeHolder: 'npm test' }));
    if (command) await memory.set('gates', { ...memory.get('gates'), [folderOf(uri)]: command });
    return command || undefined;
  };

  const report = (uri: string, { message, error, report }: CommandsAnswer): unknown => {
    if (error?.type === 'interrupted') return mention('Cancelled.');
    if (!error) return page.isShowing(uri) ? mention(message) : offer('info', message);
    const text = `${message}. ${error.message}`;
    const level = error.type === 'paused' ? 'warning' : 'error';
    const buttons = Object.fromEntries(error.actions.map((action) => [action.label, () => perform(action)]));
    return offer(level, text, {
      ...buttons,
      ...(report && { 'Copy Stop Report': () => vscode.env.clipboard.writeText(report) }),
    });
  };

  const runGate = async (uri: string, command?: string): Promise<unknown> => {
    if (!plans.summaryOf(uri)) await memory.set('gateFolder', uri);
    try {
      const answer = await runner.run(uri, 'Gate', (approved, token) =>
        server.request('planstep/gate', { uri, command, approved }, token),
      );
      if (answer) report(uri, answer);
      return answer;
    } catch (error) {
      if (refusalOf(error)?.type !== 'not_found' || command !== undefined) throw error;
      const chosen = memory.get('gates')?.[folderOf(uri)] ?? (await chooseCommand(uri));
      return chosen && runGate(uri, chosen);
    }
  };

  return {
    'planstep.runGate': acting(services, chooseGated, (uri) => runGate(uri)),
    'planstep.runActiveGate': () => vscode.commands.executeCommand('planstep.runGate', { isClick: true }),
    'planstep.chooseGate': acting(services, chooseGated, async (uri) => (await chooseCommand(uri)) && runGate(uri)),
    'planstep.tickGate': acting(services, chooseGated, (uri) => server.request('planstep/tick', { uri, step: 'gate' })),
  };
}
