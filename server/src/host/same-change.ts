// A rebase or a squash gives a commit another hash, so there it is known by what it changes.
import type { CommitRecord } from '../core/proof/records';
import type { Git } from './git';

const MOST_FILES = 100;
const PATCH = [
  '-p',
  '-U0',
  '--full-index',
  '--no-renames',
  '--relative',
  '--no-color',
  '--no-ext-diff',
  '--no-textconv',
];

interface FilePatch {
  /** The blob that it leaves, which is all zeros for none. */
  blob?: string;
  /** With their `+` or `-`. */
  lines: Set<string>;
}

/** By each file's `diff --git` line. */
function filesOf(patch: string): Map<string, FilePatch> {
  const sections = patch.split(/^diff --git /m).slice(1);
  return new Map(
    sections.map((section) => {
      const hunks = section.includes('\n@@') ? section.slice(section.indexOf('\n@@')) : '';
      const blob = /^index \w+\.\.(\w+)/m.exec(section)?.[1];
      return [section.slice(0, section.indexOf('\n')), { blob, lines: new Set(hunks.match(/^[-+].*/gm)) }];
    }),
  );
}

/**
 * The commits of HEAD that make the change of a commit that HEAD lacks. `later` are the commits made on top of it: a
 * squash that takes them too leaves a file as the last of them did.
 */
export async function commitsWithChangeOf(git: Git, commit: CommitRecord, later: CommitRecord[]): Promise<string[]> {
  const files = commit.files.slice(0, MOST_FILES);
  const paths = ['--', ...files.map(({ path }) => path)];
  const ask = (...args: string[]): Promise<string | undefined> =>
    git.ask('--literal-pathspecs', 'log', '--no-show-signature', '--format=commit %H', ...PATCH, ...args, ...paths);
  const since = commit.parent ? ['--ignore-missing', `^${commit.parent}`] : [];
  const [log = '', original = ''] = await Promise.all([ask(...since, 'HEAD'), ask(...since, commit.hash)]);
  const wanted = [...filesOf(original)];
  const blobsOf = (path: string): (string | undefined)[] =>
    [commit, ...later].flatMap((one) => one.files.filter((file) => file.path === path).map(({ after }) => after?.blob));

  const leavesSameFiles = (patches: FilePatch[]): boolean =>
    files.every(({ path }) =>
      patches.some(({ blob = '' }) => blobsOf(path).includes(/^0+$/.test(blob) ? undefined : blob)),
    );
  const changesSameLines = (patches: Map<string, FilePatch>): boolean =>
    wanted.length > 0 &&
    wanted.every(([file, { blob, lines }]) => {
      const other = patches.get(file);
      return other && (lines.size > 0 ? [...lines].every((line) => other.lines.has(line)) : other.blob === blob);
    });
  return log
    .split(/^commit /m)
    .slice(1)
    .flatMap((entry) => {
      const patches = filesOf(entry);
      return leavesSameFiles([...patches.values()]) || changesSameLines(patches)
        ? entry.slice(0, entry.indexOf('\n'))
        : [];
    });
}
