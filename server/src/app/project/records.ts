import type { Plan } from '../../core/plan/plan';
import { emptyProgress, type Progress } from '../../core/proof/records';
import { textOf } from '../../core/workspace';
import { ProgressStore, recordFoldersFor, stateFolderFor } from '../../host/progress-store';
import type { Project } from './project';
import { isProgressOf, isRenamedTo, outlineOf } from './step-records';

/** The progress of a project's plans. It follows a plan to a new name and out of a worktree, and to no other plan. */
export class Records {
  /** Where this worktree keeps its lock and what it is about to write. */
  readonly folder: string;
  /** Undefined for the main worktree. */
  readonly worktree?: string;
  private readonly files: ProgressStore;
  private readonly known = new Map<string, { source?: Progress; isOwn: boolean; progress: Progress }>();
  private listing?: { stamp: string; plans: string[] };

  constructor(
    private readonly project: Project,
    workTree: string | undefined,
    gitDirectory: string | undefined,
  ) {
    const folders = recordFoldersFor(project.root, workTree, gitDirectory);
    this.folder = stateFolderFor(project.root, workTree, gitDirectory);
    this.worktree = folders.linked?.name;
    this.files = new ProgressStore(folders, (message) => project.warn(message));
  }

  /** Changes whenever a record does. */
  stamp(): string {
    return this.files.stamp();
  }

  /** The same object, until the record changes. */
  read(path: string): Progress {
    const plan = this.planAt(path);
    const stored = this.files.read(path);
    const source = stored ?? (plan && (this.renamed(plan) ?? this.fromOtherWorktree(path, plan)));
    const isOwn = !stored || !plan || stored.steps.length === 0 || isProgressOf(plan, stored);
    const known = this.known.get(path);
    if (known && known.source === source && known.isOwn === isOwn) return known.progress;
    let progress = source ?? emptyProgress(path);
    // An edit is known by its text, so its record can mislead no other plan, and it is what lets it be reverted.
    if (!isOwn) progress = { ...emptyProgress(path), edits: progress.edits };
    else if (!stored && source?.plan === path)
      progress = { ...source, runs: [], undone: undefined, pause: undefined, accepted: undefined };
    this.known.set(path, { source, isOwn, progress });
    return progress;
  }

  /** Every record that may bear on a plan, the shared gate's among them. Unlike `read`, it parses no plan. */
  sourcesOf(path: string): Progress[] {
    const here = [path, '', ...this.plansThatAreGone()].flatMap((plan) => this.files.read(plan) ?? []);
    return [...here, ...this.files.elsewhere(path)];
  }

  update(path: string, change: (progress: Progress) => Partial<Progress>): void {
    const [progress, plan] = [this.read(path), this.planAt(path)];
    const outline = plan && outlineOf(plan);
    this.files.write({ ...progress, ...change(progress), plan: path, outline });
    if (progress.plan !== path) this.files.remove(progress.plan);
  }

  /** An empty record takes its place, so that no other is taken up instead. */
  forget(path: string): void {
    const { plan } = this.read(path);
    this.files.write(emptyProgress(path));
    if (plan !== path) this.files.remove(plan);
  }

  /** The progress of every plan that has any in this worktree. */
  all(): Progress[] {
    return this.plans().flatMap((plan) => this.files.read(plan) ?? []);
  }

  private plans(): string[] {
    const stamp = this.stamp();
    if (this.listing?.stamp !== stamp) this.listing = { stamp, plans: this.files.plans() };
    return this.listing.plans;
  }

  private plansThatAreGone(): string[] {
    return this.plans().filter((path) => this.project.planSource(path).kind === 'absent');
  }

  private planAt(path: string): Plan | undefined {
    return textOf(this.project.planSource(path)) === undefined ? undefined : this.project.plan(path);
  }

  private renamed(plan: Plan): Progress | undefined {
    const fitting = this.plansThatAreGone()
      .flatMap((path) => this.files.read(path) ?? [])
      .filter((progress) => isRenamedTo(plan, progress));
    return fitting.length === 1 ? fitting[0] : undefined;
  }

  private fromOtherWorktree(path: string, plan: Plan): Progress | undefined {
    const lastRun = ({ steps }: Progress): number => Math.max(...steps.map(({ at }) => Date.parse(at)));
    return this.files
      .elsewhere(path)
      .filter((progress) => progress.steps.length > 0 && isProgressOf(plan, progress))
      .sort((a, b) => lastRun(b) - lastRun(a))[0];
  }
}
