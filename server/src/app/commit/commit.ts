import { Failure } from '../../core/failure';
import { logRow, openColumns, type LogFacts } from '../../core/log-row';
import { logChoice, logPath } from '../../core/plan/facts';
import { baseName, folderOf } from '../../core/text/paths';
import { listed } from '../../core/text/words';
import { rulesForPerson } from '../../core/plan/stop-rules';
import { textOf } from '../../core/workspace';
import { FileChanges } from '../edit/file-changes';
import { gateRecord } from '../project/track';
import type { Judged } from '../project/judge';

/** What a person should see before they ask for the commit. */
export interface CommitPreview {
  subject?: string;
  /** "Stop and report if" rules that only a person can judge. */
  stopRules: string[];
  /** Log columns that planstep cannot fill. */
  asks: string[];
}

function logFacts({ task: { project, path, plan } }: Judged, note?: string): LogFacts {
  const now = new Date();
  const date = new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
  const { logCells: cells, commitSubject: subject, branch } = plan.header;
  const task = [baseName(folderOf(path)), baseName(path).replace(/\.md$/i, '')].filter(Boolean).join('/');
  return { cells, task, date, tests: gateRecord(project, path, plan)?.tests?.passed, subject, branch, note };
}

export function previewCommit(judged: Judged): CommitPreview {
  const { project, plan } = judged.task;
  const log = logPath(plan);
  const text = log && textOf(project.workspace.read(log));
  return {
    subject: plan.header.commitSubject,
    stopRules: rulesForPerson(plan),
    asks: text ? openColumns(text, logFacts(judged)) : [],
  };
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
