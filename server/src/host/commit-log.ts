import { addTo } from '../core/text/groups';
import { baseName } from '../core/text/paths';
import { blobId } from './blobs';
import type { Git } from './git';

export interface LoggedCommit {
  commit: string;
  /** None for a first commit, or where a shallow clone ends. */
  parent?: string;
  /** Author time, in seconds. */
  time: number;
  /** Its offset in the log, so it is higher for an older commit. */
  age: number;
  isRevert: boolean;
}

/** What a commit left of a file. */
export interface FileVersion extends LoggedCommit {
  path: string;
  /** Absent when the commit deleted the file. */
  blob?: string;
  /** Absent when the commit added it. */
  replaced?: string;
}

const NEXT_COMMIT = '\0\x01';
const HEADER = /(\w+) (\d+) (Revert\b)?\S* (\w+)?/;
const CHANGE = /:\d+ \d+ (\w+) (\w+) \w\0([^\0]+)\0/;

/**
 * Every version of every file in the history of HEAD, from one call. Few of them are ever asked for, so git's answer
 * is kept as text and searched.
 */
export class CommitLog {
  private readonly byBaseName = new Map<string, Map<string, FileVersion[]>>();

  private constructor(private readonly text: string) {}

  static async read(git: Git): Promise<CommitLog> {
    const options = ['-z', '--raw', '--no-abbrev', '--no-renames', '--relative', '--topo-order', '--no-show-signature'];
    return new CommitLog((await git.ask('log', ...options, '--root', '--format=%x01%H %at %f %P', 'HEAD', '--')) ?? '');
  }

  /** The files that have ever had this name, in any folder, each with its versions, oldest first. */
  filesNamed(name: string): ReadonlyMap<string, FileVersion[]> {
    const known = this.byBaseName.get(name);
    if (known) return known;
    const files = new Map<string, FileVersion[]>();
    for (const version of this.versionsWith(`${name}\0`))
      if (baseName(version.path) === name) addTo(files, version.path, version);
    this.byBaseName.set(name, files);
    return files;
  }

  versionsOf(path: string): FileVersion[] {
    return this.filesNamed(baseName(path)).get(path) ?? [];
  }

  /** The versions of any file that have this content or replace it, oldest first. */
  versionsWithBlob(blob: string): FileVersion[] {
    return this.versionsWith(` ${blob} `);
  }

  parentOf({ parent, age }: LoggedCommit): LoggedCommit | undefined {
    const at = parent ? this.text.indexOf(`${NEXT_COMMIT}${parent}`, age) : -1;
    return at < 0 ? undefined : this.commitAround(at + 1);
  }

  changesOf(commit: LoggedCommit): FileVersion[] {
    const end = this.text.indexOf(NEXT_COMMIT, commit.age) + 1;
    const changes = this.text.slice(commit.age, end || undefined).matchAll(new RegExp(CHANGE, 'g'));
    return [...changes].map((change) => versionOf(commit, change));
  }

  private versionsWith(words: string): FileVersion[] {
    const { text } = this;
    const versions: FileVersion[] = [];
    for (let at = text.indexOf(words); at >= 0; at = text.indexOf(words, at + words.length)) {
      const commit = this.commitAround(at);
      const start = Math.max(commit.age, text.lastIndexOf('\0:', at));
      const change = CHANGE.exec(text.slice(start));
      // The words may also stand in a commit's own line.
      if (change && start + change.index <= at && at < start + change.index + change[0].length)
        versions.push(versionOf(commit, change));
    }
    return versions.reverse();
  }

  private commitAround(offset: number): LoggedCommit {
    const age = this.text.lastIndexOf(NEXT_COMMIT, offset) + 1;
    const [, commit, time, revert, parent] = HEADER.exec(this.text.slice(age))!;
    return { commit: commit!, parent, time: Number(time), age, isRevert: revert !== undefined };
  }
}

const versionOf = (commit: LoggedCommit, [, replaced, blob, path]: string[]): FileVersion => ({
  ...commit,
  path: path!,
  blob: blobId(blob),
  replaced: blobId(replaced),
});
