import { readdirSync, readFileSync, renameSync, rmSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { Failure, messageOf } from '../core/failure';
import type { Progress } from '../core/proof/records';
import { writeAtomically } from './atomic';
import { makePrivateFolder } from './checkpoints/store';
import { stampOf } from './disk';
import { hashText } from './hash';
import { readRecord } from './progress-format';
import { commonDirectoryOf, errorCode } from './root';

/** Outside the work tree, because a tick in a tracked file would break the task's own checks. */
export function stateFolderFor(
  root: string,
  workTree: string | undefined,
  gitDirectory: string | undefined,
  env = process.env,
): string {
  if (gitDirectory)
    return path.join(
      gitDirectory,
      'planstep',
      ...(root === workTree ? [] : ['roots', hashText(path.relative(workTree!, root))]),
    );
  return path.join(
    env.XDG_STATE_HOME || env.LOCALAPPDATA || path.join(homedir(), '.local', 'state'),
    'planstep',
    hashText(root),
  );
}

export interface RecordFolders {
  /** The state folder that the repository's worktrees share. */
  shared: string;
  /** The state folder that the root had before it was in a repository. A plan's first step may be `git init`. */
  beforeGit: string;
  /** For a linked worktree: a name that no later worktree gets, and the folder in which format 1 kept its records. */
  linked?: { name: string; former: string };
}

/** Records lie in the repository's own git folder, as that of a linked worktree goes with it. */
export function recordFoldersFor(root: string, workTree?: string, gitDirectory?: string): RecordFolders {
  const common = gitDirectory && commonDirectoryOf(gitDirectory);
  const shared = stateFolderFor(root, workTree, common);
  const beforeGit = stateFolderFor(root, undefined, undefined);
  if (!gitDirectory || common === gitDirectory) return { shared, beforeGit };
  const name = `${path.basename(gitDirectory)}-${Math.round(statSync(path.join(gitDirectory, 'commondir')).mtimeMs)}`;
  return {
    shared,
    beforeGit,
    linked: { name, former: path.join(stateFolderFor(root, workTree, gitDirectory), 'progress') },
  };
}

/** The files of one worktree's records, one for each plan. The gate of a project with no plan is under the empty path. */
export class ProgressStore {
  private readonly folder: string;
  private readonly cache = new Map<string, { stamp: string; progress?: Progress }>();

  constructor(
    private readonly folders: RecordFolders,
    private readonly warn: (message: string) => void,
  ) {
    this.folder = this.folderOf(folders.linked?.name);
  }

  /** Changes whenever a record of this worktree does. */
  stamp(): string {
    return stampOf(this.folder);
  }

  /** The same object, until the record changes. */
  read(plan: string): Progress | undefined {
    const { linked } = this.folders;
    const name = fileNameOf(plan);
    return (
      this.load(path.join(this.folder, name)) ?? (linked && this.load(path.join(linked.former, name), linked.name))
    );
  }

  /** The paths of the plans that have a record here. */
  plans(): string[] {
    return namesIn(this.folder)
      .filter((name) => name.endsWith('.json') && name !== fileNameOf(''))
      .flatMap((name) => this.planOf(name) ?? []);
  }

  /** The plan's records in the repository's other worktrees, those that are gone included, and from before it was made. */
  elsewhere(plan: string): Progress[] {
    const worktrees = [undefined, ...namesIn(path.join(this.folders.shared, 'worktrees'))];
    return [...worktrees.map((worktree) => this.folderOf(worktree)), path.join(this.folders.beforeGit, 'progress')]
      .filter((folder) => folder !== this.folder)
      .flatMap((folder) => this.load(path.join(folder, fileNameOf(plan))) ?? []);
  }

  write(progress: Progress): void {
    const file = path.join(this.folder, fileNameOf(progress.plan));
    try {
      makePrivateFolder(this.folder);
      writeAtomically(file, JSON.stringify(progress));
    } catch (error) {
      throw new Failure(
        'precondition',
        `Progress could not be saved in ${this.folder}: ${messageOf(error)}. What was saved before is intact.`,
      );
    }
    this.cache.set(file, { stamp: stampOf(file), progress });
  }

  remove(plan: string): void {
    rmSync(path.join(this.folder, fileNameOf(plan)), { force: true });
  }

  private folderOf(worktree: string | undefined): string {
    return path.join(this.folders.shared, ...(worktree === undefined ? ['progress'] : ['worktrees', worktree]));
  }

  private planOf(name: string): string | undefined {
    const isHashed = /^[0-9a-f]{20}\.json$/.test(name);
    return isHashed
      ? this.load(path.join(this.folder, name))?.plan
      : decodeURIComponent(name.slice(0, -'.json'.length));
  }

  private load(file: string, worktree?: string): Progress | undefined {
    const stamp = stampOf(file);
    if (this.cache.get(file)?.stamp !== stamp)
      this.cache.set(file, { stamp, progress: stamp === '' ? undefined : this.parse(file, worktree) });
    return this.cache.get(file)!.progress;
  }

  private parse(file: string, worktree?: string): Progress | undefined {
    let record: ReturnType<typeof readRecord> = 'damaged';
    try {
      record = readRecord(readFileSync(file, 'utf8'), worktree);
    } catch (error) {
      // Another process may have reset the task just now.
      if (errorCode(error) === 'ENOENT') return undefined;
      if (errorCode(error) !== 'EISDIR')
        throw new Failure('precondition', `Progress could not be read: ${messageOf(error)}`);
    }
    if (typeof record !== 'string') return record;
    if (record === 'newer')
      throw new Failure(
        'precondition',
        `The progress in ${file} was written by a newer planstep. Upgrade to read it; it has not been changed.`,
      );
    const aside = `${file}.damaged-${Date.now()}`;
    let fate = `It is set aside as ${aside}`;
    try {
      renameSync(file, aside);
    } catch (error) {
      fate = `It could not be set aside (${errorCode(error)})`;
    }
    this.warn(`A progress record was damaged. ${fate}, and its task starts afresh.`);
    return undefined;
  }
}

function fileNameOf(plan: string): string {
  // The path itself is the name where it can be: hashing would cost every `check` the crypto module.
  const name = encodeURIComponent(plan).replaceAll('*', '%2A');
  return `${name.length > 180 ? hashText(plan) : name || 'project'}.json`;
}

const namesIn = (folder: string): string[] => (stampOf(folder) === '' ? [] : readdirSync(folder));
