// A rebase or a squash gives a commit another hash, so there it is known by what it changes.
import type { CommitRecord } from '../core/proof/records';
import { blobId } from './blobs';
import type { Git } from './git';
import { hashText } from './hash';

const MOST_FILES = 100;
const MOST_LINES = 200;
const PATCH = '-p -U0 --full-index --no-renames --relative --no-color --no-ext-diff --no-textconv'.split(' ');

interface LoggedCommit {
  hash: string;
  message: string;
  /** The blobs that it leaves. Undefined stands for a file that it deletes. */
  blobs: (string | undefined)[];
  /** For each line that it adds or removes: `+` or `-`, and a hash of the file's name and the line. */
  lines: string[];
}

/** What the commits since a commit's parent, up to `tip`, did to its files. */
async function logUpTo(git: Git, { parent, files }: CommitRecord, tip: string): Promise<LoggedCommit[]> {
  const range = [...(parent ? ['--ignore-missing', `^${parent}`] : []), tip];
  const paths = files.slice(0, MOST_FILES).map(({ path }) => path);
  const format = ['--no-show-signature', '--format=%x00%H%x00%B%x00', ...PATCH];
  const log = (await git.ask('--literal-pathspecs', 'log', ...format, ...range, '--', ...paths)) ?? '';
  return [...log.matchAll(/\0(\w+)\0([^\0]*)\0([^\0]*)/g)].map(([, hash = '', message = '', patch = '']) => ({
    hash,
    message,
    blobs: [...patch.matchAll(/^index \w+\.\.(\w+)/gm)].map(([, blob]) => blobId(blob)),
    lines: patch.split(/^diff --git /m).flatMap(changedLines),
  }));
}

/** A file with no lines to show, such as a picture, counts as one line that holds its blob. */
function changedLines(section: string): string[] {
  const [name] = section.split('\n', 1);
  const hunks = section.indexOf('\n@@');
  const lines =
    hunks < 0 ? section.match(/(?<=^index \w+\.)\.\w+|^new mode .*/gm) : section.slice(hunks).match(/^[-+].*/gm);
  return (lines ?? []).map((line) => `${line[0]}${hashText(`${name}\n${line.slice(1)}`).slice(0, 8)}`);
}

/** Lines from all over a commit, by which it is known after git has collected it. */
export async function sampleOfLines(git: Git, commit: CommitRecord): Promise<string[]> {
  const lines = (await logUpTo(git, commit, commit.hash)).flatMap((logged) => logged.lines);
  return lines.filter((_, at) => at % Math.ceil(lines.length / MOST_LINES) === 0);
}

/**
 * The commits of HEAD that make the change of a commit that HEAD lacks. A squash may have taken others of the
 * `recorded` commits too. It then leaves a file as the last of them did, and lacks the lines that one took back.
 */
export async function commitsWithChangeOf(git: Git, commit: CommitRecord, recorded: CommitRecord[]): Promise<string[]> {
  const opposite = (line: string): string => (line.startsWith('+') ? '-' : '+') + line.slice(1);
  const ofOthers = new Set(recorded.flatMap(({ hash, lines = [] }) => (hash === commit.hash ? [] : lines)));
  const fromItOn = withThoseOnTop(commit, recorded);
  const wanted = (commit.lines ?? []).filter((line) => !ofOthers.has(opposite(line)));
  const leavesSameFiles = ({ blobs }: LoggedCommit): boolean =>
    commit.files
      .slice(0, MOST_FILES)
      .every(({ path }) =>
        fromItOn.some(({ files }) => files.some((file) => file.path === path && blobs.includes(file.after?.blob))),
      );
  const changesSameLines = ({ message, lines }: LoggedCommit): boolean => {
    const own = new Set(lines);
    const found = wanted.filter((line) => own.has(line)).length;
    return found > 0 && found >= wanted.length * (saysItSquashes(message, commit.subject) ? 0.5 : 1);
  };
  const log = await logUpTo(git, commit, 'HEAD');
  return log.filter((logged) => leavesSameFiles(logged) || changesSameLines(logged)).map(({ hash }) => hash);
}

function withThoseOnTop(first: CommitRecord, all: CommitRecord[]): CommitRecord[] {
  const found = new Set([first]);
  for (const { hash } of found) for (const commit of all) if (commit.parent === hash) found.add(commit);
  return [...found];
}

/** A squashed pull request names its commits, and also holds the fixes that its review asked for. */
function saysItSquashes(message: string, subject: string): boolean {
  const [first = '', ...body] = message.split('\n');
  return first.startsWith(`${subject} (#`) || body.some((line) => line.replace(/^[*\s]+/, '') === subject);
}
