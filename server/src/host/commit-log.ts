import { isMarkdown } from '../core/plan/markdown-file';
import { addTo, groupBy } from '../core/text/groups';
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
const CHANGE = /:\d+ \d+ (\w+) (\w+) \w\0([^\0]+)\0/g;

/**
 * Every version of every file in the history of HEAD, from one call. Few of them are ever asked for, so git's answer
 * is kept as text, with an index.
 */
export class CommitLog {
  /** By a path's last part: where its changes stand in the text. */
  private readonly offsets = new Map<string, number[]>();
  /** By blob: where the oldest markdown file with that content stands. */
  private readonly markdown = new Map<string, number>();
  private readonly files = new Map<string, Map<string, FileVersion[]>>();

  private constructor(private readonly text: string) {
    for (const change of text.matchAll(CHANGE)) {
      addTo(this.offsets, baseName(change[3]!), change.index);
      if (isMarkdown(change[3]!)) this.markdown.set(change[2]!, change.index);
    }
  }

  static async read(git: Git): Promise<CommitLog> {
    const options = ['-z', '--raw', '--no-abbrev', '--no-renames', '--relative', '--topo-order', '--no-show-signature'];
    // The answer is read whole, so git need not wake us for each commit.
    const buffered = git.with({ GIT_FLUSH: '0' });
    return new CommitLog(
      (await buffered.ask('log', ...options, '--root', '--format=%x01%H %at %f %P', 'HEAD', '--')) ?? '',
    );
  }

  /** The files that have ever had this name, in any folder, each with its versions, oldest first. */
  filesNamed(name: string): ReadonlyMap<string, FileVersion[]> {
    if (!this.files.has(name)) {
      const versions = (this.offsets.get(name) ?? []).map((offset) => this.versionAt(offset));
      this.files.set(
        name,
        groupBy(versions.reverse(), ({ path }) => path),
      );
    }
    return this.files.get(name)!;
  }

  versionsOf(path: string): FileVersion[] {
    return this.filesNamed(baseName(path)).get(path) ?? [];
  }

  oldestMarkdownWith(blob: string): FileVersion | undefined {
    const offset = this.markdown.get(blob);
    return offset === undefined ? undefined : this.versionAt(offset);
  }

  parentOf({ parent, age }: LoggedCommit): LoggedCommit | undefined {
    const at = parent ? this.text.indexOf(`${NEXT_COMMIT}${parent}`, age) : -1;
    return at < 0 ? undefined : this.commitAround(at);
  }

  changesOf(commit: LoggedCommit): FileVersion[] {
    const { age } = commit;
    const end = this.text.indexOf(NEXT_COMMIT, age) + 1 || undefined;
    return [...this.text.slice(age, end).matchAll(CHANGE)].map((change) => versionOf(commit, change));
  }

  private versionAt(offset: number): FileVersion {
    const [change] = this.text.slice(offset).matchAll(CHANGE);
    return versionOf(this.commitAround(offset), change!);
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
