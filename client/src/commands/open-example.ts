import { execFile } from 'node:child_process';
import { cp, mkdtemp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';
import * as vscode from 'vscode';
import example from '../../../examples/receipt.json';

const JUST_OPENED = 'justOpenedExample';

/** Copies the example to a temporary git repository, and opens that. */
export async function openExample({ extensionUri, globalState }: vscode.ExtensionContext): Promise<void> {
  const folder = path.join(await mkdtemp(path.join(tmpdir(), 'planstep-')), 'receipt');
  await cp(vscode.Uri.joinPath(extensionUri, 'examples', 'receipt').fsPath, folder, { recursive: true });
  for (const args of example.gitSetUp) await promisify(execFile)('git', args, { cwd: folder });
  await globalState.update(JUST_OPENED, vscode.Uri.file(folder).fsPath);
  await vscode.commands.executeCommand('vscode.openFolder', vscode.Uri.file(folder), {
    forceNewWindow: vscode.workspace.workspaceFolders !== undefined,
  });
}

/** In the window that `openExample` opened, starts at the first task's page, beside its plan. */
export async function welcomeToExample({ globalState }: vscode.ExtensionContext): Promise<void> {
  const folder = vscode.workspace.workspaceFolders?.[0]?.uri;
  if (!folder || globalState.get(JUST_OPENED) !== folder.fsPath) return;
  await globalState.update(JUST_OPENED, undefined);
  await vscode.commands.executeCommand('planstep.plans.focus');
  const plan = vscode.Uri.joinPath(folder, example.firstTask);
  await vscode.window.showTextDocument(plan, { preview: false });
  await vscode.commands.executeCommand('planstep.openTask', { uri: plan.toString() });
}
