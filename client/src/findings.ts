import { createPatch } from 'diff';
import * as vscode from 'vscode';
import type { FindingView, Subject, Verification } from '../../server/src/protocol';
import type { Documents } from './documents';
import type { Plans } from './plans';

const SOURCE = 'planstep verify';
const SEVERITIES = {
  error: vscode.DiagnosticSeverity.Error,
  warning: vscode.DiagnosticSeverity.Warning,
  information: vscode.DiagnosticSeverity.Information,
};
const DIFF_LIMITS = { maxEditLength: 2000 };

/** What Verify Plan last found, in Problems. It goes once the plan is typed in or run, since it may no longer hold. */
export class Findings implements vscode.CodeActionProvider, vscode.Disposable {
  private readonly verifications = new Map<string, Verification>();
  private readonly problems = vscode.languages.createDiagnosticCollection(SOURCE);
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  private readonly subscriptions: vscode.Disposable[] = [
    this.problems,
    vscode.languages.registerCodeActionsProvider({ scheme: 'file', language: 'markdown' }, this),
    vscode.workspace.onDidChangeTextDocument(
      ({ document, contentChanges }) => contentChanges.length > 0 && this.forget(document.uri.toString()),
    ),
  ];

  constructor(
    private readonly documents: Documents,
    plans: Plans,
  ) {
    this.subscriptions.push(plans.onDidChange(() => plans.running && this.forget(plans.running.uri)));
  }

  of(uri: string): Verification | undefined {
    return this.verifications.get(uri);
  }

  show(uri: string, verification: Verification): void {
    this.verifications.set(uri, verification);
    this.problems.set(
      vscode.Uri.parse(uri),
      verification.findings.map((finding) => this.problemOf(finding)),
    );
    this.changed.fire();
  }

  forget(uri: string): void {
    if (!this.verifications.delete(uri)) return;
    this.problems.delete(vscode.Uri.parse(uri));
    this.changed.fire();
  }

  async compare({ uri, line, title }: Subject): Promise<void> {
    const finding = this.of(uri)?.findings.find((one) => one.line === line && one.message === title);
    if (finding?.comparison)
      await this.documents.compare(finding.comparison, `${finding.comparison.path} (planned ↔ actual)`);
  }

  provideCodeActions({ uri }: vscode.TextDocument, range: vscode.Range): vscode.CodeAction[] {
    const here = this.of(uri.toString())?.findings.filter(
      ({ line, comparison }) => comparison && line === range.start.line + 1,
    );
    return (here ?? []).map(({ line, message, comparison }) => {
      const title = `Compare with ${comparison!.path}`;
      const subject = { uri: uri.toString(), line, title: message };
      return {
        title,
        kind: vscode.CodeActionKind.QuickFix,
        command: { title, command: 'planstep.compareFinding', arguments: [subject] },
      };
    });
  }

  dispose(): void {
    for (const subscription of this.subscriptions) subscription.dispose();
  }

  private problemOf({ code, severity, message, line, place, comparison }: FindingView): vscode.Diagnostic {
    const link = (uri: vscode.Uri, at: number, words: string): vscode.DiagnosticRelatedInformation =>
      new vscode.DiagnosticRelatedInformation(new vscode.Location(uri, new vscode.Position(at - 1, 0)), words);
    const patch =
      comparison && createPatch(comparison.path, comparison.before, comparison.after, 'planned', 'actual', DIFF_LIMITS);
    return {
      source: SOURCE,
      code,
      message,
      severity: SEVERITIES[severity],
      range: new vscode.Range(line - 1, 0, line - 1, Number.MAX_SAFE_INTEGER),
      relatedInformation: [
        ...(patch ? [link(this.documents.add(`${comparison.path}.diff`, patch), 1, 'Planned beside actual')] : []),
        ...(place ? [link(vscode.Uri.parse(place.uri), place.line, 'In the code')] : []),
      ],
    };
  }
}
