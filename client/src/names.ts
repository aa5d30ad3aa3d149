// How plans and their folders are named in lists, where room is short.
import { posix } from 'node:path';
import * as vscode from 'vscode';
import type { PlanSummary } from '../../server/src/protocol';

const NAMED_BY_FOLDER = /^(?:tasks|plan)$/i;
const DATE = /^\d{4}-\d\d-\d\d[-_ ](?=.)/;

export const STATE_ICONS: Record<PlanSummary['state'], [icon: string, colour?: string]> = {
  started: ['play-circle', 'textLink.foreground'],
  next: ['circle-large-outline'],
  waiting: ['clock'],
  stale: ['warning', 'list.warningForeground'],
  done: ['pass-filled', 'testing.iconPassed'],
  'carried-out': ['pass'],
  abandoned: ['circle-slash'],
};

export const STATE_WORDS: Record<PlanSummary['state'], string> = {
  started: 'in progress',
  next: 'not started',
  waiting: 'waiting',
  stale: 'stale',
  done: 'done',
  'carried-out': 'carried out',
  abandoned: 'abandoned',
};

/** The file or, for a `tasks.md` below the top, the folder that stands for the plan. */
function namesake(uri: string): vscode.Uri {
  const file = vscode.Uri.parse(uri);
  const folder = vscode.Uri.joinPath(file, '..');
  const isTop = vscode.workspace.getWorkspaceFolder(file)?.uri.path === folder.path;
  return NAMED_BY_FOLDER.test(posix.parse(file.path).name) && !isTop ? folder : file;
}

export const planName = ({ uri }: PlanSummary): string =>
  posix
    .basename(namesake(uri).path)
    .replace(/\.(?:md|markdown)$/i, '')
    .replace(DATE, '');

export const folderOf = ({ uri }: PlanSummary): vscode.Uri => vscode.Uri.joinPath(namesake(uri), '..');

/** Its path in the workspace, after the name that the workspace gives its root if there are several. */
export function folderName(folder: vscode.Uri): string {
  const root = vscode.workspace.getWorkspaceFolder(folder);
  if (!root) return folder.fsPath;
  const within = posix.relative(root.uri.path, folder.path);
  return vscode.workspace.workspaceFolders?.length === 1 && within !== '' ? within : posix.join(root.name, within);
}
