import { Failure } from '../../core/failure';
import { logRow, type LogFacts } from '../../core/log-row';
import { logChoice, logPath } from '../../core/plan/facts';
import { baseName, folderOf } from '../../core/text/paths';
import { listed } from '../../core/text/words';
import { textOf } from '../../core/workspace';
import { FileChanges } from '../edit/file-changes';
import type { Judged } from '../project/judge';
import { gateRecord } from '../project/track';

export function logFacts({ task: { project, path, plan } }: Judged, note?: string): LogFacts {
  const now = new Date();
  const date = new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
  const { logCells: cells, commitSubject: subject, branch } = plan.header;
  const task = [baseName(folderOf(path)), baseName(path).replace(/\.md$/i, '')].filter(Boolean).join('/');
  return { cells, task, date, tests: gateRecord(project, path, plan)?.tests?.passed, subject, branch, note };
}

export async function addLogRow(judged: Judged, note?: string): Promise<void> {
  const { project, plan } = judged.task;
  const log = logPath(plan);
  if (!log) {
    const { candidates, isWanted } = logChoice(plan);
    if (!isWanted && candidates.length === 0) return;
    const why =
      candidates.length > 0 ? `${listed(candidates)} could each be the log` : 'Files and `git add` name no log';
    throw new Failure(
      'paused',
      `the task wants a log row, but ${why}. List the file and say "add the log row to \`FILE\`" in the step, or commit by hand.`,
    );
  }
  const text = textOf(project.workspace.read(log));
  const isUncommitted =
    (await project.git?.ask('--literal-pathspecs', 'status', '--porcelain', '--', log)) !== undefined;
  const row = text === undefined ? undefined : logRow(text, logFacts(judged, note), isUncommitted);
  if (!row && isUncommitted) return;
  if (!row)
    throw new Failure(
      'paused',
      `${log} has no markdown table to add a row to. Write the entry yourself, then run the step again.`,
    );
  const files = new FileChanges(project);
  files.splice(log, row);
  await project.writer.write(files.all);
}
