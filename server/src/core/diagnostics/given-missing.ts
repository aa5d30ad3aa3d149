import { joinPath } from '../text/paths';
import { shift } from '../text/span';
import { isNative } from '../plan/facts';
import type { FileEntry } from '../plan/plan';
import { fileAfter } from './file-after';
import { diagnostic } from './diagnostic';
import type { Problem } from './finding';

function sourceOf({ path, doubtful, givenIn, source }: FileEntry): string | undefined {
  if (doubtful) return undefined;
  return givenIn && !(source ?? path).startsWith(givenIn) ? joinPath(givenIn, source ?? path) : source;
}

export const givenMissing = diagnostic({
  code: 'given-missing',
  cause: 'A file that the task copies does not exist.',
  fix: 'Add the file, or correct its path.',
  find: (judged, { workspace }) => {
    const {
      task: { plan },
      copies,
      paths,
    } = judged;
    const given = [
      ...plan.files.flatMap((entry) => {
        const path = sourceOf(entry);
        return path === undefined ? [] : [{ path, span: entry, to: entry.path }];
      }),
      ...copies.map(({ from, to, step, command }) => ({ path: from, span: shift(command, step.start), to })),
    ];
    // Where a command copies the file, its source is the one that counts.
    const sources = new Map(given.map((file) => [file.to, file]));
    return [...sources.values()].flatMap(({ path, span }): Problem[] => {
      const isGiven = paths.givenFolders.some((folder) => path.startsWith(`${folder}/`));
      if (
        fileAfter(judged, path, workspace).kind !== 'absent' ||
        !(isGiven || (isNative(plan) && paths.workspace.read(path).kind === 'absent' && /(?:^|\/)docs?\//.test(path)))
      )
        return [];
      return [
        {
          severity: 'error',
          span: { start: span.start, end: span.end },
          message: `The given file ${path} does not exist.`,
        },
      ];
    });
  },
});
