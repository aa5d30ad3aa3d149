import { dateInName, isMarkdown } from '../core/plan/markdown-file';
import type { CommitLog, FileVersion, LoggedCommit } from './commit-log';
import type { History } from './history';
import { renamesIn } from './renames';

/** A plan as the commit that added it left it, under this name or an earlier one. */
export type Origin = FileVersion;

const SECONDS_A_DAY = 86_400;

const isAddition = ({ replaced }: FileVersion): boolean => replaced === undefined;

/** With `age`, of the file that stood at the path before that commit. */
export async function originOf(history: History, log: CommitLog, path: string, age = -1): Promise<Origin | undefined> {
  const added = log.versionsOf(path).findLast((version) => isAddition(version) && version.age > age);
  const earlierName = added && (await nameBefore(history, log, added));
  return (earlierName && (await originOf(history, log, earlierName, added.age))) || added;
}

/** Git is asked only about a file that may have been renamed and changed in one commit. */
async function nameBefore(history: History, log: CommitLog, added: FileVersion): Promise<string | undefined> {
  const deleted = log.changesOf(added).filter(({ blob, path }) => !blob && isMarkdown(path));
  const same = deleted.find(({ replaced }) => replaced === added.blob);
  if (same || deleted.length === 0) return same?.path;
  const renames = await history.once(`markdown renames in ${added.commit}`, (git) =>
    renamesIn(git, [added.parent!, added.commit], ['*.md', '*.markdown']),
  );
  return [...renames].find(([, to]) => to === added.path)?.[0];
}

/**
 * The first commit that may hold work on a plan. It comes before the plan's origin if the plan is an exact copy of
 * another, as in an archive, or if it was committed after the date in its name.
 */
export async function startOfWork(history: History, log: CommitLog, origin: Origin): Promise<LoggedCommit> {
  const source = log.oldestMarkdownWith(origin.blob!);
  const first =
    (source && source.age > origin.age && (await originOf(history, log, source.path, source.age - 1))) || origin;
  const written = dateInName(first.path);
  if (written === undefined || first.time < written + SECONDS_A_DAY) return first;
  for (let start: LoggedCommit = first, parent; (parent = log.parentOf(start)); start = parent)
    if (parent.time < written) return start;
  // A date from before the repository says nothing.
  return first;
}
