import { execFile } from 'node:child_process';
import { cp, mkdtemp, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';
import * as vscode from 'vscode';

const SET_UP = [
  ['init', '--quiet', '--initial-branch=m1'],
  ['config', 'user.name', 'planstep example'],
  ['config', 'user.email', 'example@planstep.invalid'],
  ['config', 'commit.gpgsign', 'false'],
  ['add', '--all'],
  ['commit', '--quiet', '--no-verify', '-m', 'Add the receipt example and its plan'],
];

/** Copies the example to a temporary git repository, and opens that. */
export async function openExample(extensionUri: vscode.Uri): Promise<void> {
  const folder = path.join(await mkdtemp(path.join(tmpdir(), 'planstep-')), 'receipt');
  await cp(vscode.Uri.joinPath(extensionUri, 'examples', 'receipt').fsPath, folder, { recursive: true });
  await writeFile(path.join(folder, '.gitattributes'), '* -text\n');
  for (const args of SET_UP) await promisify(execFile)('git', args, { cwd: folder });
  await vscode.commands.executeCommand('vscode.openFolder', vscode.Uri.file(folder), {
    forceNewWindow: vscode.workspace.workspaceFolders !== undefined,
  });
}
