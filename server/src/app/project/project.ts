import { realpathSync, statSync } from 'node:fs';
import path from 'node:path';
import picomatch from 'picomatch/posix';
import type { GivenFolders } from '../../core/edits/base-folder';
import { FileSimulations } from '../../core/edits/file-simulations';
import { Failure } from '../../core/failure';
import { LIMITS } from '../../core/limits';
import { MarkdownParser } from '../../core/markdown/parser';
import { hasWork } from '../../core/plan/facts';
import { looksLikePlan } from '../../core/plan/looks-like-plan';
import { isMarkdown } from '../../core/plan/markdown-file';
import { parsePlan, tooLarge } from '../../core/plan/parse';
import type { Plan } from '../../core/plan/plan';
import { DEFAULT_SETTINGS, parseSettings, SETTINGS_FILE, type Settings } from '../../core/settings';
import { oncePer } from '../../core/text/memo';
import { baseName, folderOf, isAbsolute, tidyPath } from '../../core/text/paths';
import { textOf, type Content, type Workspace } from '../../core/workspace';
import { Checkpoints } from '../../host/checkpoints/checkpoints';
import { Disk } from '../../host/disk';
import { DiskWriter, type Writer } from '../../host/file-writer';
import { FileVersions } from '../../host/file-versions';
import { Git } from '../../host/git';
import { History } from '../../host/history';
import { withLock } from '../../host/lock';
import { commonDirectoryOf, gitDirectoryOf, relativeTo, workTreeOf } from '../../host/root';
import { StagedDisk } from '../../host/staged-disk';
import { Records } from './records';

export interface ProjectOptions {
  warn(message: string): void;
  /** False in a workspace that the user has not trusted: no process is started, not even git. */
  trusted?: boolean;
  /** Reads the files as they are staged for the next commit. */
  staged?: boolean;
  /** The user named the root, so every plan's paths start there. */
  isRootGiven?: boolean;
  /** An editor's workspace folders, as absolute paths. */
  workspaceFolders?(): string[];
  /** An editor's own settings. The project's file overrides them. */
  fallback?(): Partial<Settings>;
  /** An editor's unsaved text for a file, by its absolute path. */
  buffer?(file: string): Content | undefined;
  writer?(disk: Disk, direct: Writer): Writer;
  /** In a throwaway clone: changes a script so that it stays there. */
  confine?(script: string): string;
}

const settingsOf = oncePer((content: Content) => {
  if (content.kind === 'unusable')
    throw new Failure('usage', `${SETTINGS_FILE} ${content.reason}, so it cannot be read.`);
  return content.kind === 'text' ? parseSettings(content.text) : {};
});
const matcherOf = oncePer((globs: string[]) => {
  const compile = (some: string[]): ((file: string) => boolean) => picomatch(some, { dot: true, nocase: true });
  const excluded = globs.filter((glob) => glob.startsWith('!')).map((glob) => glob.slice(1));
  return { includes: compile(globs.filter((glob) => !glob.startsWith('!'))), excludes: compile(excluded) };
});

/** One root, with everything that a task needs of the world. */
export class Project {
  readonly disk: Disk;
  /** The disk, seen through any unsaved buffers. */
  readonly workspace: Workspace;
  readonly git?: Git;
  readonly history?: History;
  readonly fileHistory?: FileVersions;
  readonly simulations?: FileSimulations;
  readonly store: Records;
  readonly writer: Writer;
  /** As it was when the project was opened. */
  readonly gitDirectory?: string;
  private readonly diskWriter: DiskWriter;
  private openCheckpoints?: Checkpoints;
  private readonly absolutes = new Map<string, string>();
  private readonly elsewhere = new Map<string, Disk>();
  private readonly markdown = new MarkdownParser();
  private readonly planOf = oncePer((content: Content): Plan => {
    const text = textOf(content) ?? '';
    const bytes = Buffer.byteLength(text);
    return bytes > LIMITS.planBytes ? tooLarge(bytes) : parsePlan(text, this.markdown);
  });
  private readonly verdicts = new WeakMap<Content, { globs: string[]; isPlan: boolean }>();

  constructor(
    readonly root: string,
    private readonly options: ProjectOptions,
  ) {
    const workTree = workTreeOf(root);
    const gitDirectory = (this.gitDirectory = workTree && gitDirectoryOf(workTree));
    if (gitDirectory && options.trusted !== false) {
      this.git = new Git(root);
      const history = (this.history = new History(this.git, gitDirectory));
      this.fileHistory = new FileVersions(this.git, () => history.stamp());
    }
    const disk = (this.disk = options.staged ? new StagedDisk(root) : new Disk(root, this.git !== undefined));
    const read = (name: string): Content => {
      const content = disk.read(name);
      return content.kind === 'text' ? (options.buffer?.(this.absolute(name)) ?? content) : content;
    };
    this.workspace = options.buffer ? { root: disk.root, read, list: () => disk.list() } : disk;
    this.simulations = options.buffer && new FileSimulations();
    this.store = new Records(this, workTree, gitDirectory);
    this.diskWriter = new DiskWriter(disk, this.store.folder);
    this.writer = options.writer?.(disk, this.diskWriter) ?? this.diskWriter;
  }

  get settings(): Settings {
    return { ...DEFAULT_SETTINGS, ...this.options.fallback?.(), ...settingsOf(this.disk.read(SETTINGS_FILE)) };
  }

  get folders(): GivenFolders {
    const workspaceFolders = this.options.workspaceFolders?.().flatMap((folder) => relativeTo(this.root, folder) ?? []);
    return { isRootGiven: this.options.isRootGiven, workspaceFolders };
  }

  /** In a linked worktree: the folder of the main one, in which the plan may have been written. */
  get mainCheckout(): string | undefined {
    const common = this.gitDirectory && commonDirectoryOf(this.gitDirectory);
    return common && common !== this.gitDirectory ? tidyPath(path.dirname(common)) : undefined;
  }

  get isTrusted(): boolean {
    return this.options.trusted !== false;
  }

  get checkpoints(): Checkpoints {
    this.assertTrusted();
    return (this.openCheckpoints ??= new Checkpoints(this.disk, this.store.folder));
  }

  /** False once a repository has been made around the root, or taken away. */
  get isCurrent(): boolean {
    const workTree = workTreeOf(this.root);
    return this.gitDirectory === (workTree && gitDirectoryOf(workTree));
  }

  absolute(name: string): string {
    const known = this.absolutes.get(name);
    return known ?? this.absolutes.set(name, path.resolve(this.root, name)).get(name)!;
  }

  /** A plan outside the root keeps its absolute path. */
  nameOf(file: string): string {
    return relativeTo(this.root, file) ?? file.replaceAll(path.sep, '/');
  }

  planSource(name: string): Content {
    const buffered = this.options.buffer?.(this.absolute(name));
    if (buffered || !isAbsolute(name)) return buffered ?? this.disk.read(name);
    const folder = folderOf(name);
    if (!this.elsewhere.has(folder)) this.elsewhere.set(folder, new Disk(path.resolve(folder), false));
    return this.elsewhere.get(folder)!.read(baseName(name));
  }

  plan(name: string): Plan {
    const content = this.planSource(name);
    if (content.kind === 'text') return this.planOf(content);
    if (content.kind === 'unusable')
      throw new Failure('invalid', `${name} ${content.reason}, so it cannot be read as a plan.`);
    throw new Failure(
      'not_found',
      content.kind === 'folder' ? `${name || '.'} is a folder. Name one plan in it.` : `There is no plan at ${name}.`,
      ['planstep status'],
    );
  }

  /** Whether a file counts as a plan without being named as one. */
  isPlan(name: string): boolean {
    if (!isMarkdown(name)) return false;
    const content = this.planSource(name);
    const globs = this.settings.plans;
    const known = this.verdicts.get(content);
    if (content.kind !== 'text' || known?.globs === globs) return known?.isPlan ?? false;
    const { includes, excludes } = matcherOf(globs);
    const matches = includes(name);
    const isPlan =
      !excludes(name) &&
      looksLikePlan(name, content.text, matches) &&
      (this.planOf(content).refusal !== undefined || hasWork(this.planOf(content)));
    this.verdicts.set(content, { globs, isPlan });
    return isPlan;
  }

  /** A plan that was deleted or renamed is known only by its place. */
  isOrWasPlan(name: string): boolean {
    if (!isMarkdown(name) || this.planSource(name).kind !== 'absent') return this.isPlan(name);
    const { includes, excludes } = matcherOf(this.settings.plans);
    return includes(name) && !excludes(name);
  }

  /** This project, with one plan's text as it is being drafted. */
  withDraft(name: string, draft: () => Content): Project {
    return new Project(this.root, {
      ...this.options,
      buffer: (file) => (file === this.absolute(name) ? draft() : this.options.buffer?.(file)),
    });
  }

  confine(script: string): string {
    return this.options.confine?.(script) ?? script;
  }

  warn(message: string): void {
    this.options.warn(message);
  }

  assertTrusted(): void {
    if (!this.isTrusted)
      throw new Failure(
        'precondition',
        'Nothing is run or written in an untrusted workspace. Trust the workspace first.',
      );
  }

  /** Runs work that changes files or starts commands, unless other such work is under way in this tree. */
  exclusively<Result>(work: () => Promise<Result>): Promise<Result> {
    this.assertTrusted();
    return withLock(this.store.folder, () => {
      this.diskWriter.tidy();
      return work();
    });
  }
}

/** The git work tree that holds a file or folder, else the fallback folder. */
export function rootFor(file: string, fallback: string): string {
  const isFolder = statSync(file, { throwIfNoEntry: false })?.isDirectory() ?? false;
  return workTreeOf(isFolder ? file : path.dirname(file)) ?? fallback;
}

/** Resolves links where the file exists, so that one file has one name. */
export function realPath(file: string): string {
  try {
    return realpathSync.native(file);
  } catch {
    return path.dirname(file) === file ? file : path.join(realPath(path.dirname(file)), path.basename(file));
  }
}
