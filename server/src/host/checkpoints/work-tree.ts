import { copyFileSync, existsSync, mkdirSync, renameSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { stampOf } from '../disk';
import { Git, gitFailure, joinWithNul } from '../git';
import { hashText } from '../hash';
import { commonDirectoryOf, gitDirectoryOf } from '../root';
import { scratchName } from './prune';

/** Nothing is written beside the user's index, no hook runs, and every object is a loose file that can be pruned. */
export const NO_TRACE = [
  'core.splitIndex=false',
  'core.hooksPath=/dev/null',
  'core.safecrlf=false',
  'core.sparseCheckout=false',
  'core.ignoreStat=false',
  'core.bigFileThreshold=2047m',
  'core.looseCompression=1',
  'core.sharedRepository=false',
].flatMap((setting) => ['-c', setting]);

/** What `git add` cannot take and no commit could hold: a file that cannot be read, a repository with no commit. */
const CANNOT_BE_ADDED =
  /^error: (?:open\(.*Permission denied|unable to index file|.* does not have a commit checked out|invalid path|unable to add .* to index|.*can only add regular files)/;

/** What the user's index says that `git add` alone would miss. */
interface IndexFacts {
  submodules: string[];
  /** Marked assume-unchanged or skip-worktree. */
  unwatched: string[];
  hasAttributes: boolean;
}

/** One work tree, the user's or a submodule's, whose files are written as git objects to a private folder. */
export class WorkTree {
  /** Reads the user's objects and the private ones, and writes only the latter. */
  readonly git: Git;
  private readonly gitDirectory: string;
  private readonly commonDirectory: string;
  private known?: { stamp: string; facts: Promise<IndexFacts> };

  constructor(
    readonly top: string,
    private readonly store: string,
  ) {
    this.gitDirectory = gitDirectoryOf(top)!;
    this.commonDirectory = commonDirectoryOf(this.gitDirectory);
    this.git = new Git(top, {
      GIT_OBJECT_DIRECTORY: path.join(store, 'objects'),
      // Quoted, as a path may hold the list's separator.
      GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(path.join(this.commonDirectory, 'objects')),
      GIT_NO_LAZY_FETCH: '1',
      LC_ALL: 'C',
    });
  }

  async capture(withRaw: boolean): Promise<{ tree: string; raw?: string; submodules: string[] }> {
    return this.withCopyOf(path.join(this.gitDirectory, 'index'), async (index) => {
      const git = this.git.with({ GIT_INDEX_FILE: index });
      const [facts, isSetToConvert] = await allEnded(this.indexFacts(), withRaw && this.isSetToConvert(), addAll(git));
      await this.addUnwatched(git, facts.unwatched);
      const tree = await writeTree(git);
      const converts = withRaw && (isSetToConvert || facts.hasAttributes);
      return { tree, raw: converts ? await this.rawTree(git, tree) : undefined, submodules: facts.submodules };
    });
  }

  /** The tree that the index would hold after some calls of git, which are tried on a copy of it. */
  tryStaging(calls: { folder: string; args: string[] }[]): Promise<{ tree: string; allWorked: boolean }> {
    return this.withCopyOf(path.join(this.gitDirectory, 'index'), async (index) => {
      const git = this.git.with({ GIT_INDEX_FILE: index });
      let allWorked = true;
      for (const { folder, args } of calls)
        allWorked = (await git.call([...NO_TRACE, '-C', folder, ...args])).exit === 0 && allWorked;
      return { tree: await writeTree(git), allWorked };
    });
  }

  private async withCopyOf<Result>(index: string, work: (copy: string) => Promise<Result>): Promise<Result> {
    const copy = scratchName(this.store);
    try {
      const stats = statSync(index, { throwIfNoEntry: false });
      if (stats) {
        copyFileSync(index, copy);
        // Git reads again each file that is as young as the index. A younger copy would hide such a file's change.
        utimesSync(copy, stats.atime, Math.floor(stats.mtimeMs / 1000));
      }
      return await work(copy);
    } finally {
      rmSync(copy, { force: true });
    }
  }

  private indexFacts(): Promise<IndexFacts> {
    const stamp = stampOf(path.join(this.gitDirectory, 'index'));
    if (this.known?.stamp !== stamp) {
      const facts = this.git.run(...NO_TRACE, 'ls-files', '-z', '-v', '--stage').then(readIndexFacts);
      facts.catch(() => (this.known = undefined));
      this.known = { stamp, facts };
    }
    return this.known.facts;
  }

  /** Those that are absent stay as the index has them: a sparse checkout hides them. */
  private async addUnwatched(git: Git, unwatched: string[]): Promise<void> {
    const input = joinWithNul(unwatched.filter((file) => existsSync(path.join(this.top, file))));
    if (input === '') return;
    for (const flag of ['--no-assume-unchanged', '--no-skip-worktree'])
      await git.bytes([...NO_TRACE, 'update-index', flag, '-z', '--stdin'], { input });
    await addAll(git);
  }

  private async isSetToConvert(): Promise<boolean> {
    const attributes = [
      path.join(this.top, '.gitattributes'),
      path.join(this.commonDirectory, 'info', 'attributes'),
      path.join(process.env.XDG_CONFIG_HOME || path.join(homedir(), '.config'), 'git', 'attributes'),
    ];
    if (attributes.some((file) => existsSync(file))) return true;
    const settings = await this.git.ask('config', '--get-regexp', '^core\\.(autocrlf|attributesfile)$');
    return settings?.split('\n').some((setting) => setting !== 'core.autocrlf false') ?? false;
  }

  /**
   * The files' very bytes, by way of a git folder of our own in which every conversion is off. Its index is kept, so
   * that only changed files are read, and it may hold files that `tree` no longer does. Git LFS holds its own files.
   */
  private async rawTree(git: Git, tree: string): Promise<string> {
    const files = await git.bytes([...NO_TRACE, 'ls-files', '-z', '--', ':(exclude,attr:filter=lfs)']);
    const folder = path.join(this.store, 'raw', hashText(this.top));
    const index = path.join(folder, 'index');
    if (!existsSync(folder)) this.makeRawGitFolder(folder, tree.length === 64 ? 'sha256' : 'sha1');
    return this.withCopyOf(index, async (copy) => {
      const raw = this.git.with({ GIT_DIR: folder, GIT_WORK_TREE: this.top, GIT_INDEX_FILE: copy });
      const update = ['update-index', '--add', '--remove', '--replace', '-z', '--stdin'];
      await raw.bytes([...NO_TRACE, '-c', 'core.fsmonitor=false', ...update], { input: files });
      const written = await writeTree(raw);
      if (existsSync(copy)) renameSync(copy, index);
      return written;
    });
  }

  private makeRawGitFolder(folder: string, hash: string): void {
    const draft = scratchName(this.store);
    for (const name of ['refs', 'info']) mkdirSync(path.join(draft, name), { recursive: true });
    const files = {
      HEAD: 'ref: refs/heads/main\n',
      config: `[core]\nrepositoryformatversion = 1\n[extensions]\nobjectformat = ${hash}\n`,
      'info/attributes': '* -text -filter -ident -working-tree-encoding\n',
    };
    for (const [name, text] of Object.entries(files)) writeFileSync(path.join(draft, name), text);
    mkdirSync(path.dirname(folder), { recursive: true });
    renameSync(draft, folder);
  }
}

/** Like `Promise.all`, but no git is still writing when it rejects. */
async function allEnded<Work extends unknown[]>(...work: Work): Promise<{ [At in keyof Work]: Awaited<Work[At]> }> {
  await Promise.allSettled(work);
  return Promise.all(work);
}

async function addAll(git: Git): Promise<void> {
  const args = [...NO_TRACE, 'add', '--all', '--ignore-errors', '--no-warn-embedded-repo'];
  const { exit, stderr } = await git.call(args);
  const errors = stderr.split('\n').filter((line) => /^(?:error|fatal): /.test(line));
  if (exit > 1 || (exit === 1 && errors.some((line) => !CANNOT_BE_ADDED.test(line)))) throw gitFailure(args, stderr);
}

const writeTree = async (git: Git): Promise<string> =>
  (await git.run(...NO_TRACE, 'write-tree', '--missing-ok')).trim();

function readIndexFacts(listing: string): IndexFacts {
  const pathsOf = (entry: RegExp): string[] => [...`\0${listing}`.matchAll(entry)].map((match) => match[1]!);
  return {
    submodules: [...new Set(pathsOf(/\0. 160000 [^\t]*\t([^\0]*)/g))],
    unwatched: pathsOf(/\0[a-zS] [^\t]*\t([^\0]*)/g),
    hasAttributes: listing.includes('.gitattributes\0'),
  };
}
