import path from 'node:path';
import { DiagnosticSeverity, type Diagnostic } from 'vscode-languageserver';
import { URI } from 'vscode-uri';
import type { Finding } from '../../core/diagnostics/finding';
import { visible } from '../../core/text/visible';
import { findingsFor, withHistory } from '../../app/project/check';
import type { Judged } from '../../app/project/judge';
import type { Context } from '../context';
import { lineRange, rangeOf } from '../positions';

const SEVERITIES = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  information: DiagnosticSeverity.Information,
};
const REFERENCE = URI.file(path.join(__dirname, '..', 'docs', 'diagnostics.md')).toString();
const IDLE_BEFORE_GIT_MS = 400;

interface Shown {
  judged: Judged;
  version?: number;
  /** Messages with what git adds to them, kept so that they do not flicker as the plan is typed in. */
  fuller: Map<string, string>;
  timer?: NodeJS.Timeout;
}

/** Publishes the findings of open plans. */
export class Diagnostics {
  private readonly shown = new Map<string, Shown>();

  constructor(private readonly context: Context) {}

  /** Returns whether anything changed. */
  async update(uri: string): Promise<boolean> {
    const version = this.context.buffers.documents.get(uri)?.version;
    const judged = version === undefined ? undefined : await this.context.judgedAtOnce(uri);
    const previous = this.shown.get(uri);
    if (judged === previous?.judged && (!judged || version === previous?.version)) return false;
    clearTimeout(previous?.timer);
    if (!judged) {
      this.shown.delete(uri);
      void this.context.connection.sendDiagnostics({ uri, diagnostics: [] });
      return true;
    }
    const findings = findingsFor(judged);
    const shown: Shown = { judged, version, fuller: previous?.fuller ?? new Map<string, string>() };
    this.shown.set(uri, shown);
    this.send(uri, shown, findings);
    if (findings.some(({ severity }) => severity === 'error'))
      shown.timer = setTimeout(() => void this.addHistory(uri, shown, findings), IDLE_BEFORE_GIT_MS);
    return true;
  }

  private async addHistory(uri: string, shown: Shown, findings: Finding[]): Promise<void> {
    const fuller = await withHistory(shown.judged, findings).catch(() => findings);
    const differs = findings.some(({ message }, at) => fuller[at]!.message !== (shown.fuller.get(message) ?? message));
    shown.fuller = new Map(findings.map(({ message }, at) => [message, fuller[at]!.message]));
    if (differs && this.shown.get(uri) === shown) this.send(uri, shown, findings);
  }

  private send(uri: string, { judged, version, fuller }: Shown, findings: Finding[]): void {
    const { project, plan } = judged.task;
    const diagnostics = findings.map(({ code, severity, span, message, related }): Diagnostic => ({
      source: 'planstep',
      code,
      codeDescription: { href: `${REFERENCE}#${code}` },
      severity: SEVERITIES[severity],
      range: rangeOf(plan, span),
      message: visible(fuller.get(message) ?? message),
      relatedInformation: related?.map((other) => ({
        message: other.message,
        location: { uri: this.context.uriIn(project, other.path), range: lineRange(other.line) },
      })),
    }));
    const { connection, client } = this.context;
    void connection.sendDiagnostics({ uri, version, diagnostics: diagnostics.map((one) => client.diagnostic(one)) });
  }
}
