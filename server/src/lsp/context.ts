import path from 'node:path';
import type { Connection, InitializeParams, WorkspaceFoldersChangeEvent } from 'vscode-languageserver';
import { URI } from 'vscode-uri';
import { Failure, messageOf } from '../core/failure';
import { isMarkdown } from '../core/plan/markdown-file';
import { checkSettings, type Settings } from '../core/settings';
import { asMessage } from '../core/text/visible';
import { relativeTo } from '../host/root';
import type { InitializationOptions } from '../protocol';
import type { Judged } from '../app/project/judge';
import { Project, realPath, rootFor } from '../app/project/project';
import type { PlanRef } from '../app/project/select-plans';
import { fileOf, type Buffers } from './buffers';
import { ClientSupport } from './client-support';
import { EditorWriter } from './editor-writer';
import { Judgements } from './judgements';

/** What every feature needs: the projects, their plans, and how the client names files. */
export class Context {
  readonly judgements = new Judgements((plan) => this.connection.tracer.log(`Judged ${plan}`));
  client = new ClientSupport();
  isExtension = false;
  trusted = true;
  /** Documents that the user has said are not plans. */
  hidden = new Set<string>();
  private folders: { real: string; given: string }[] = [];
  private settings: Partial<Settings> = {};
  private readonly projects = new Map<string, Project>();
  private readonly refs = new Map<string, PlanRef | undefined>();
  private readonly warned = new Set<string>();

  constructor(
    readonly connection: Connection,
    readonly buffers: Buffers,
    private readonly root?: string,
  ) {}

  initialize({ capabilities, workspaceFolders, rootUri, initializationOptions }: InitializeParams): void {
    const {
      extension = false,
      trusted = true,
      settings,
      hidden,
    } = (initializationOptions ?? {}) as InitializationOptions;
    this.client = new ClientSupport(capabilities);
    [this.isExtension, this.trusted] = [extension, trusted];
    this.hidden = new Set(hidden);
    this.setFolders(workspaceFolders?.map(({ uri }) => uri) ?? (rootUri ? [rootUri] : []));
    this.configure(settings);
  }

  changeFolders({ added, removed }: WorkspaceFoldersChangeEvent): void {
    const gone = removed.map(({ uri }) => URI.parse(uri).fsPath);
    const kept = this.folders.filter(({ given }) => !gone.includes(given));
    this.setFolders([...kept.map(({ given }) => URI.file(given).toString()), ...added.map(({ uri }) => uri)]);
  }

  private setFolders(uris: string[]): void {
    const given = uris.filter((uri) => uri.startsWith('file:')).map((uri) => URI.parse(uri).fsPath);
    this.folders = given
      .map((folder) => ({ real: realPath(folder), given: folder }))
      .sort((a, b) => b.real.length - a.real.length);
    this.refs.clear();
  }

  /** Takes the editor's own settings. An empty one is one that the user has not set. */
  configure(values: unknown): void {
    const set = Object.entries(values ?? {}).filter(
      ([key, value]) => key !== 'trace' && value !== '' && value !== null,
    );
    try {
      this.settings = checkSettings(Object.fromEntries(set), 'The planstep settings');
    } catch (error) {
      this.warn(messageOf(error));
    }
    this.judgements.clear();
  }

  /** Says a thing once, however often it is met. */
  warn(message: string): void {
    if (!this.warned.has(message))
      void this.connection.sendNotification('window/showMessage', { type: 2, message: asMessage(message) });
    this.warned.add(message);
  }

  get allProjects(): Project[] {
    return [...this.projects.values()];
  }

  /** Files may have come or gone, and a repository with them. */
  forgetListings(): void {
    this.refs.clear();
    for (const project of this.projects.values()) project.disk.forgetListing();
  }

  refOf(uri: string): PlanRef | undefined {
    // No watcher reports a `git init`, so outside a repository the root is looked for each time.
    if (this.refs.get(uri)?.project.gitDirectory === undefined) {
      const file = fileOf(uri);
      const project = file === undefined ? undefined : this.projectFor(file);
      this.refs.set(uri, project && { project, path: project.nameOf(file!) });
    }
    return this.refs.get(uri);
  }

  requireRef(uri: string): PlanRef {
    const ref = this.refOf(uri);
    if (!ref) throw new Failure('not_found', 'This document is not a file. Save it first.');
    return ref;
  }

  /** Nothing for a document that is no plan. */
  planRef(uri: string): PlanRef | undefined {
    const ref = isMarkdown(uri) && !this.hidden.has(uri) ? this.refOf(uri) : undefined;
    try {
      return ref?.project.isPlan(ref.path) ? ref : undefined;
    } catch (error) {
      return this.warnOfFailure(error);
    }
  }

  /** For what is asked at each keystroke, which must not wait for a checkpoint. */
  async judgedAtOnce(uri: string): Promise<Judged | undefined> {
    const ref = this.planRef(uri);
    return ref && this.judgements.atOnce(ref).catch((error) => this.warnOfFailure(error));
  }

  async judged(uri: string): Promise<Judged | undefined> {
    const ref = this.planRef(uri);
    return ref && this.judgements.of(ref).catch((error) => this.warnOfFailure(error));
  }

  uriOf(file: string): string {
    const folder = this.folders.find(({ real }) => relativeTo(real, file) !== undefined);
    return (
      this.buffers.uriOf(file) ??
      URI.file(folder ? path.join(folder.given, path.relative(folder.real, file)) : file).toString()
    );
  }

  uriIn(project: Project, name: string): string {
    return this.uriOf(project.absolute(name));
  }

  private warnOfFailure(error: unknown): undefined {
    if (!(error instanceof Failure)) throw error;
    this.warn(error.message);
  }

  private projectFor(file: string): Project {
    const folder = this.folders.find(({ real }) => relativeTo(real, file) !== undefined)?.real;
    const root = this.root ? realPath(path.resolve(this.root)) : rootFor(file, folder ?? path.dirname(file));
    const known = this.projects.get(root);
    if (known?.isCurrent) return known;
    const project = new Project(root, {
      trusted: this.trusted,
      isRootGiven: this.root !== undefined,
      workspaceFolders: () => this.folders.map(({ real }) => real),
      warn: (message) => this.warn(message),
      fallback: () => this.settings,
      buffer: (absolute) => this.buffers.unsaved(absolute),
      writer: (disk, direct) => new EditorWriter(this, disk, direct),
    });
    this.projects.set(root, project);
    return project;
  }
}
