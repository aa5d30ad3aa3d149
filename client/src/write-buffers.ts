import * as vscode from 'vscode';
import type { BufferChange, WriteAnswer } from '../../server/src/protocol';
import { codeColumn } from './columns';

const REWRITES_ON_SAVE = [
  'editor.formatOnSave',
  'files.trimTrailingWhitespace',
  'files.insertFinalNewline',
  'files.trimFinalNewlines',
];

/** Makes the changes as one undo step, and saves each file that had no unsaved changes. */
export async function writeBuffers(changes: BufferChange[]): Promise<WriteAnswer> {
  const documents = await Promise.all(
    changes.map(({ uri }) => Promise.resolve(vscode.workspace.openTextDocument(vscode.Uri.parse(uri)))),
  );
  const differing = documents.filter(
    (document, at) => document.getText().replaceAll('\r\n', '\n') !== changes[at]!.expected,
  );
  if (differing.length > 0) return differing.some(({ isDirty }) => isDirty) ? 'changed' : 'lagging';

  const saved = documents.filter(({ isDirty }) => !isDirty);
  const edit = new vscode.WorkspaceEdit();
  changes.forEach(({ range: { start, end }, text }, at) => {
    edit.replace(documents[at]!.uri, new vscode.Range(start.line, start.character, end.line, end.character), text);
  });
  if (!(await vscode.workspace.applyEdit(edit))) return 'changed';
  for (const document of saved) await saveAsItIs(document);
  return saved.some(({ isDirty }) => isDirty) ? 'unsaved' : 'written';
}

/** A formatter on save would change bytes outside the edit. Only the active editor can be saved without one. */
async function saveAsItIs(document: vscode.TextDocument): Promise<void> {
  const settings = vscode.workspace.getConfiguration(undefined, document);
  const hasActions = Object.keys(settings.get<object>('editor.codeActionsOnSave') ?? {}).length > 0;
  const hasEditorConfig = vscode.extensions.getExtension('EditorConfig.EditorConfig') !== undefined;
  if (!hasActions && !hasEditorConfig && !REWRITES_ON_SAVE.some((key) => settings.get(key))) {
    await document.save();
    return;
  }
  const active = vscode.window.activeTextEditor;
  await vscode.window.showTextDocument(document, { preview: false, viewColumn: codeColumn() });
  await vscode.commands.executeCommand('workbench.action.files.saveWithoutFormatting');
  if (active) await vscode.window.showTextDocument(active.document, active.viewColumn);
}
