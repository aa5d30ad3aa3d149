import * as vscode from 'vscode';
import { Declined } from './messages';

/** The manifest disables commands in Restricted Mode, but a lens or a quick fix calls them all the same. */
export function requireTrust(): void {
  if (vscode.workspace.isTrusted) return;
  throw new Declined('Nothing runs or is applied in Restricted Mode.', [
    { name: 'trustWorkspace', label: 'Manage Workspace Trust', subject: { uri: '' } },
  ]);
}
