// The task page stays in view, so code opens in another editor group.
import * as vscode from 'vscode';

export const PAGE_TYPE = 'planstep.task';

/** Where code opens: in the active group, unless that would cover the task page. */
export function codeColumn(): vscode.ViewColumn {
  const { all, activeTabGroup } = vscode.window.tabGroups;
  const isFree = ({ activeTab }: vscode.TabGroup): boolean =>
    !(activeTab?.input instanceof vscode.TabInputWebview && activeTab.input.viewType.endsWith(PAGE_TYPE));
  return [activeTabGroup, ...all].find(isFree)?.viewColumn ?? all.length + 1;
}

export async function openAt(
  uri: vscode.Uri,
  line: number,
  { column = 1, preserveFocus = false } = {},
): Promise<vscode.TextEditor> {
  const position = new vscode.Position(Math.max(0, line - 1), Math.max(0, column - 1));
  const selection = new vscode.Range(position, position);
  return vscode.window.showTextDocument(uri, { selection, preserveFocus, viewColumn: codeColumn() });
}
