import { isSameEntry, type Change, type TreeId } from '../../core/proof/tree';
import type { Judged } from '../project/judge';

const linesOf = (text = ''): Set<string> =>
  new Set(
    text
      .split('\n')
      .map((line) => line.trim())
      .filter(Boolean),
  );

/**
 * Of the files that a commit changes, those that already differed from HEAD when the task began. The plan's own edits,
 * applied ahead of its first step, are not the user's.
 */
export async function heldUsersChanges(
  judged: Judged,
  began: { before?: TreeId; head?: string },
  changes: Change[],
): Promise<string[]> {
  const { checkpoints } = judged.task.project;
  if (began.before === undefined || changes.length === 0) return [];
  const early = (await checkpoints.changes(began.head ?? 'HEAD', began.before)) ?? [];
  const toCommit = new Map(changes.map((change) => [change.path, change]));
  // The user may have committed such a change since.
  const mixed = early.filter(
    ({ path, after }) => toCommit.has(path) && !isSameEntry(after, toCommit.get(path)!.before),
  );
  const held: string[] = [];
  for (const { path, before, after } of mixed) {
    const textOf = async (blob?: string): Promise<string | undefined> =>
      blob && (await checkpoints.contents([{ path, blob }]))[0]?.toString();
    const [old, early] = [linesOf(await textOf(before?.blob)), linesOf(await textOf(after?.blob))];
    const edits = judged.edits.filter((one) => one.path === path).map(({ edit }) => edit);
    const sources = judged.copies
      .filter(({ to }) => to === path)
      .map(({ from }) => judged.task.project.disk.read(from));
    const added = [
      ...edits.map((edit) => edit.after),
      ...sources.map((source) => (source.kind === 'text' ? source.text : '')),
    ];
    const [planAdds, planRemoves] = [linesOf(added.join('\n')), linesOf(edits.map((edit) => edit.before).join('\n'))];
    const isPlans = (line: string, planned: Set<string>): boolean =>
      planned.has(line) || edits.some((edit) => isPartOf(line, edit, old, early));
    const gained = [...early].filter((line) => !old.has(line));
    const lost = [...old].filter((line) => !early.has(line));
    const isAllPlans =
      gained.length + lost.length > 0 &&
      gained.every((line) => isPlans(line, planAdds)) &&
      lost.every((line) => sources.length > 0 || isPlans(line, planRemoves));
    if (!isAllPlans) held.push(path);
  }
  return held;
}

/** An edit may change a part of a line. */
const isPartOf = (
  line: string,
  { before, after }: { before: string; after: string },
  old: Set<string>,
  early: Set<string>,
): boolean =>
  before !== '' &&
  ((line.includes(after) && old.has(line.replace(after, () => before))) ||
    (line.includes(before) && early.has(line.replace(before, () => after))));
