import path from 'node:path';
import { Failure } from '../core/failure';
import { baseName, folderOf, isWithin } from '../core/text/paths';
import { ABSENT, type Content } from '../core/workspace';
import { contentOfBytes, Disk } from './disk';
import { Git, splitAtNul } from './git';

/** The files as the next commit will have them. Those that git ignores or a submodule holds are read from the disk. */
export class StagedDisk extends Disk {
  private readonly git: Git;
  private readonly staged: string[];
  private readonly untracked: Set<string>;
  /** Files that differ from their staged form, with that form once it has been read. */
  private readonly differing: Map<string, Content | undefined>;

  constructor(folder: string) {
    super(folder, true);
    // `git commit --all` and `git commit FILE` give their hook an index of their own.
    const index = process.env.GIT_INDEX_FILE;
    this.git = new Git(folder, index ? { GIT_INDEX_FILE: path.resolve(index) } : {});
    this.staged = [...new Set(this.listFiles('--cached'))];
    this.untracked = new Set(this.listFiles('--others', '--exclude-standard'));
    this.differing = new Map(this.listFiles('--modified').map((name) => [name, undefined]));
  }

  override read(name: string): Content {
    if (this.untracked.has(name)) return ABSENT;
    if (!this.differing.has(name)) return super.read(name);
    const content = this.differing.get(name) ?? this.readStaged(name);
    this.differing.set(name, content);
    return content;
  }

  override list(): readonly string[] {
    return this.staged;
  }

  override walk(folder: string): string[] {
    return this.staged.filter((name) => isWithin(folder, name));
  }

  override namesIn(folder: string): string[] {
    return this.staged.filter((name) => folderOf(name) === folder).map(baseName);
  }

  private listFiles(...which: string[]): string[] {
    const listing = this.git.askSync('ls-files', '-z', ...which);
    if (listing === undefined)
      throw new Failure('usage', `--staged needs a git repository, and ${this.root} is in none.`);
    return splitAtNul(listing);
  }

  private readStaged(name: string): Content {
    const bytes = this.git.bytesSync('cat-file', '--filters', `:./${name}`);
    return bytes ? contentOfBytes(bytes) : super.read(name);
  }
}
