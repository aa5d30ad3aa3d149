import * as vscode from 'vscode';
import type { Action, Refusal } from '../../server/src/protocol';
import type { Notice } from './page/messages';

/** Something that the extension itself declines to do, with the buttons that clear the way. */
export class Declined extends Error {
  readonly data: Refusal;

  constructor(message: string, actions: Action[] = []) {
    super(message);
    this.data = { type: 'precondition', message, actions, commands: [] };
  }
}

/** A label would draw `$(name)` as an icon. */
export const asLabel = (text: string): string => text.replaceAll('$(', '$\u200a(');

/** A notification would turn `[text](command:…)` into a link. */
export const asMessage = (text: string): string => text.replaceAll('](', '] (');

export const refusalOf = (error: unknown): Refusal | undefined => (error as { data?: Refusal } | undefined)?.data;

export const noticeOf = ({ type, message, actions, commands }: Refusal): Notice => ({
  level: type === 'paused' ? 'warning' : 'error',
  text: message,
  actions,
  commands,
});

export function failureNotice(error: unknown): Notice {
  const refusal = refusalOf(error);
  const text = `Planstep: ${error instanceof Error ? error.message : String(error)}`;
  return refusal ? noticeOf(refusal) : { level: 'error', text };
}

export const perform = ({ name, subject }: Action, more?: object): Thenable<unknown> =>
  vscode.commands.executeCommand(`planstep.${name}`, { ...subject, ...more });

/** For what needs no answer and is plain to see anyway. */
export const mention = (text: string): unknown => vscode.window.setStatusBarMessage(asLabel(text), 5000);

/** Shows a message with buttons, and does what the chosen one stands for. The caller does not wait. */
export function offer(level: Notice['level'], text: string, buttons: Record<string, () => unknown> = {}): void {
  const show = {
    info: vscode.window.showInformationMessage,
    warning: vscode.window.showWarningMessage,
    error: vscode.window.showErrorMessage,
  }[level];
  // A window that is closing rejects every message, so reporting that with another would never end.
  show(asMessage(text), ...Object.keys(buttons)).then(
    (choice) => choice && buttons[choice]!(),
    () => undefined,
  );
}

export function confirm(question: string, detail: string, ...buttons: string[]): Thenable<string | undefined> {
  return vscode.window.showWarningMessage(question, { modal: true, detail }, ...buttons);
}
