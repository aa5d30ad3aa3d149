import type { Present } from '../core/proof/recorded-task';
import { SETTINGS_FILE } from '../core/settings';
import type { Content, Workspace } from '../core/workspace';
import { chainPaths, judgeTasks, type Judged } from '../app/project/judge';
import type { Project } from '../app/project/project';
import type { PlanRef } from '../app/project/select-plans';
import { Presents } from './presents';

interface Entry {
  chain: Judged[];
  /** Everything that the judgement rests on, by identity. */
  inputs: unknown[];
  reads: Map<string, Content>;
  listing?: readonly string[];
}

/** Remembers each chain's judgement and the files that it read, so that a change re-judges only what depends on it. */
export class Judgements {
  private entries = new WeakMap<Project, Map<string, Entry>>();

  private presents = new WeakMap<Project, Presents>();
  /** Called when a look at the files that nobody waited for has found them changed. */
  onChange = (): void => {};

  constructor(private readonly onJudged: (path: string) => void) {}

  /** The same object for as long as nothing that it rests on has changed. */
  async of(ref: PlanRef): Promise<Judged> {
    await this.presentsOf(ref.project).catchUp(chainPaths(ref));
    return this.atOnce(ref);
  }

  /** The same, but it never waits for a checkpoint: steps stand as the files were last seen. This is for typing. */
  async atOnce(ref: PlanRef): Promise<Judged> {
    const { project, path } = ref;
    const paths = chainPaths(ref);
    const presents = this.presentsOf(project).known(paths);
    const entries = this.entries.get(project) ?? new Map<string, Entry>();
    this.entries.set(project, entries);
    const inputs = [
      project.history?.stamp(),
      project.disk.read(SETTINGS_FILE),
      ...paths.flatMap((one) => [one, project.planSource(one), project.store.read(one), presents.get(one)]),
    ];
    let entry = entries.get(paths[0]!);
    if (!entry || !isCurrent(entry, inputs, project.workspace)) {
      entries.set(paths[0]!, (entry = await judge(project, paths, presents, inputs)));
      for (const one of paths) this.onJudged(one);
    }
    return entry.chain.find(({ task }) => task.path === path)!;
  }

  dependsOn(project: Project, path: string): boolean {
    return [...(this.entries.get(project)?.values() ?? [])].some(({ reads }) => reads.has(path));
  }

  clear(): void {
    this.entries = new WeakMap();
    this.presents = new WeakMap();
  }

  filesChanged(projects: Project[]): void {
    for (const project of projects) this.presents.get(project)?.filesChanged();
  }

  private presentsOf(project: Project): Presents {
    if (!this.presents.has(project)) this.presents.set(project, new Presents(project, () => this.onChange()));
    return this.presents.get(project)!;
  }
}

function isCurrent(entry: Entry, inputs: unknown[], workspace: Workspace): boolean {
  if (inputs.length !== entry.inputs.length || inputs.some((input, at) => input !== entry.inputs[at])) return false;
  for (const [path, content] of entry.reads) if (workspace.read(path) !== content) return false;
  return entry.listing === undefined || entry.listing === workspace.list();
}

async function judge(
  project: Project,
  paths: string[],
  presents: Map<string, Present>,
  inputs: unknown[],
): Promise<Entry> {
  const { workspace } = project;
  const entry: Entry = { chain: [], inputs, reads: new Map() };
  const read = (path: string): Content =>
    entry.reads.get(path) ?? entry.reads.set(path, workspace.read(path)).get(path)!;
  entry.chain = await judgeTasks(project, paths, presents, {
    root: workspace.root,
    read,
    list: () => (entry.listing = workspace.list()),
  });
  // Whether a copy still stands decides whether its step counts as done.
  for (const one of entry.chain.filter(({ task }) => task.finishedAs !== 'carried-out'))
    for (const { from, to } of one.copies) [from, to].forEach(read);
  return entry;
}
