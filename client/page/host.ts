import type { Action } from '../../server/src/protocol';
import type { FromPage, SavedPage } from '../src/page/messages';

declare function acquireVsCodeApi(): {
  postMessage(message: FromPage): void;
  getState(): SavedPage | undefined;
  setState(state: SavedPage): void;
};

const vscode = acquireVsCodeApi();

export const post = (message: FromPage): void => vscode.postMessage(message);

export const act = (action: Action, note?: string): void => post({ kind: 'act', action, note });

type SavedTask = SavedPage['tasks'][string];

export const savedTask = (uri: string): SavedTask => vscode.getState()?.tasks[uri] ?? { folds: {}, scroll: 0 };

export function saveTask(uri: string, change: Partial<SavedTask>): void {
  vscode.setState({ uri, tasks: { ...vscode.getState()?.tasks, [uri]: { ...savedTask(uri), ...change } } });
}
