import * as vscode from 'vscode';
import { asMessage, visible, type FailureData } from '../../server/src/protocol';
import { Untrusted } from './trust';

/** A label would draw `$(name)` as an icon. */
export const asLabel = (text: string): string => visible(text).replaceAll('$(', '$\u200a(');

export const failureOf = (error: unknown): FailureData | undefined =>
  (error as { data?: FailureData } | undefined)?.data;

export function showFailure(error: unknown): void {
  const message = failureOf(error)?.message ?? `Planstep: ${error instanceof Error ? error.message : String(error)}`;
  const manage = (): unknown => vscode.commands.executeCommand('workbench.trust.manage');
  offer('error', message, error instanceof Untrusted ? { 'Manage Workspace Trust': manage } : {});
}

/** For what needs no answer and is plain to see anyway. */
export const mention = (text: string): unknown => vscode.window.setStatusBarMessage(asLabel(text), 5000);

/** Shows a message with buttons, and does what the chosen one stands for. The caller does not wait. */
export function offer(level: 'info' | 'warning' | 'error', text: string, actions: Record<string, () => unknown>): void {
  const show = {
    info: vscode.window.showInformationMessage,
    warning: vscode.window.showWarningMessage,
    error: vscode.window.showErrorMessage,
  }[level];
  show(asMessage(text), ...Object.keys(actions)).then((choice) => choice && actions[choice]!(), showFailure);
}

export async function confirm(question: string, detail: string, ...buttons: string[]): Promise<string | undefined> {
  return vscode.window.showWarningMessage(visible(question), { modal: true, detail: visible(detail) }, ...buttons);
}
