import * as vscode from 'vscode';

export class Untrusted extends Error {}

/** The manifest disables commands in Restricted Mode, but a lens or a quick fix calls them all the same. */
export function requireTrust(): void {
  if (!vscode.workspace.isTrusted) throw new Untrusted('nothing runs or is applied in Restricted Mode.');
}
