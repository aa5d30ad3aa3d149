import { pathToFileURL } from 'node:url';
import { version } from '../../../../package.json';
import { CODES } from '../../core/diagnostics/codes';
import { visible } from '../../core/text/visible';
import type { Judged } from '../../app/project/judge';
import { repositoryPath, type Checked } from './report';

const LEVELS = { error: 'error', warning: 'warning', information: 'note' };

function artifact(judged: Judged, name: string): object {
  const path = repositoryPath(judged, name);
  if (path === undefined) return { uri: pathToFileURL(judged.task.project.absolute(name)).href };
  return { uri: path.split('/').map(encodeURIComponent).join('/'), uriBaseId: '%SRCROOT%' };
}

/** In SARIF's plain text, brackets make a link and braces a placeholder. */
const plain = (text: string): { text: string } => ({
  text: visible(text)
    .replace(/[\\[\]]/g, '\\$&')
    .replace(/[{}]/g, '$&$&'),
});

const RULES = Object.entries(CODES).map(([id, { cause, fix }]) => ({
  id,
  shortDescription: plain(cause),
  fullDescription: plain(`${cause} ${fix}`),
  help: plain(fix),
}));

const logOf = (results: object[], invocation: object): object => ({
  $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
  version: '2.1.0',
  runs: [
    {
      tool: { driver: { name: 'planstep', version, rules: RULES } },
      invocations: [invocation],
      columnKind: 'utf16CodeUnits',
      results,
    },
  ],
});

/** For a command that failed before it had findings. A job uploads its output all the same. */
export const sarifFailure = (message: string): object =>
  logOf([], { executionSuccessful: false, toolExecutionNotifications: [{ level: 'error', message: plain(message) }] });

export function sarifReport(checked: Checked[]): object {
  const results = checked.flatMap(({ judged, diagnostics }) =>
    diagnostics
      .filter(({ code }) => code !== 'task-finished')
      .map(({ code, severity, message, line, column, end_line, end_column, related }) => ({
        ruleId: code,
        ruleIndex: RULES.findIndex(({ id }) => id === code),
        level: LEVELS[severity],
        message: plain(message),
        locations: [
          {
            physicalLocation: {
              artifactLocation: artifact(judged, judged.task.path),
              region: { startLine: line, startColumn: column, endLine: end_line, endColumn: end_column },
            },
          },
        ],
        relatedLocations: related?.map((other, id) => ({
          id,
          message: plain(other.message),
          physicalLocation: { artifactLocation: artifact(judged, other.path), region: { startLine: other.line } },
        })),
      })),
  );
  return logOf(results, { executionSuccessful: true });
}
