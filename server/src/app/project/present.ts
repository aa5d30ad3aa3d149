// Looks at the files and the history for what a plan's records need to know of them.
import { logPath } from '../../core/plan/facts';
import { isGate } from '../../core/plan/gate-part';
import type { Plan } from '../../core/plan/plan';
import { closingChecks, isCommitted } from '../../core/proof/closing-checks';
import type { Present, RecordedTask } from '../../core/proof/recorded-task';
import type { Evidence, Fingerprint, Progress } from '../../core/proof/records';
import { taskOf } from '../../core/proof/tasks';
import type { Change, TreeId } from '../../core/proof/tree';
import { endsWithPath } from '../../core/text/paths';
import { unique } from '../../core/text/words';
import { fingerprintAgainst } from '../../host/progress-migration';
import { standingCommits } from './commits';
import type { Project } from './project';

const MOST_HANDED_OVER = 20;

/** Plans and the log are no part of the work: ticking a box or adding a row changes nothing that was checked. */
export function workFilter(project: Project, path: string, plan?: Plan): (file: string) => boolean {
  const log = plan && logPath(plan);
  return (file) => file !== path && !(log && endsWithPath(file, log)) && !project.isOrWasPlan(file);
}

export const needsPresent = ({ progress, gate }: RecordedTask): boolean =>
  progress.steps.length > 0 || gate !== undefined || progress.doneWhen !== undefined;

/** The files as they are at one moment. Plans that are looked at together share its checkpoint and its answers. */
export class Survey {
  private readonly diffs = new Map<TreeId, Promise<Change[] | undefined>>();

  private constructor(
    private readonly project: Project,
    readonly tree: TreeId,
  ) {}

  /** `tree` spares the checkpoint, where one has just been taken. */
  static async take(project: Project, tree?: TreeId): Promise<Survey> {
    return new Survey(project, tree ?? (await project.checkpoints.present()));
  }

  async presentsOf(tasks: RecordedTask[]): Promise<Present[]> {
    const paths = unique(tasks.flatMap(({ progress }) => changesIn(progress).map(({ path }) => path)));
    const entries = paths.length > 0 ? this.project.checkpoints.entries(this.tree, paths) : Promise.resolve(new Map());
    return Promise.all(tasks.map((task) => this.presentOf(task, entries)));
  }

  /** Undefined if that tree has been pruned. */
  changesSince(tree: TreeId): Promise<Change[] | undefined> {
    if (!this.diffs.has(tree)) this.diffs.set(tree, this.project.checkpoints.changes(tree, this.tree));
    return this.diffs.get(tree)!;
  }

  private async presentOf(task: RecordedTask, allEntries: Promise<Present['entries']>): Promise<Present> {
    const { project } = this;
    const { history, store } = project;
    const isWork = workFilter(project, task.path, task.plan);
    const [head, branch, entries, standing] = await Promise.all([
      history?.head(),
      history?.branch(),
      allEntries,
      standingCommits(project, task.progress),
    ]);
    const hasChanges = task.records.some((record) => record?.changes.length || record?.edits.length);
    const uncommitted = head && hasChanges ? await this.changesSince(head) : [];
    const present: Present = {
      tree: this.tree,
      head,
      branch,
      worktree: store.worktree,
      entries,
      uncommitted: new Set(uncommitted?.map(({ path }) => path)),
      standingCommits: standing,
      changesOfOtherPlans: store
        .all()
        .filter(({ plan }) => plan !== task.progress.plan)
        .flatMap((other) => changesIn(other).map((change) => ({ ...change, plan: other.plan }))),
      changesSince: new Map(),
      changedOnOtherBranches: await this.changedOnOtherBranches(task, branch, standing),
      handedOver: await this.handedOver(task),
      fingerprints: await this.fingerprints(task, isWork),
    };
    const changesSince = new Map<TreeId, Change[]>();
    for (const tree of treesToCompare({ ...task, present })) {
      const changes = await this.changesSince(tree);
      if (changes)
        changesSince.set(
          tree,
          changes.filter(({ path }) => isWork(path)),
        );
    }
    return { ...present, changesSince };
  }

  private async changedOnOtherBranches(
    { records }: RecordedTask,
    current: string | undefined,
    standing: Set<string>,
  ): Promise<Set<string>> {
    const uncommitted = records.slice(records.findLastIndex((record) => standing.has(record?.commit?.hash ?? '')) + 1);
    const branches = unique(uncommitted.flatMap((record) => (record?.changes.length ? (record.branch ?? []) : [])));
    const logs = branches
      .filter((branch) => branch !== current)
      .map(async (branch) =>
        this.project.git?.ask(
          'log',
          '--format=',
          '--name-only',
          '-z',
          '--relative',
          `HEAD..refs/heads/${branch}`,
          '--',
        ),
      );
    return new Set((await Promise.all(logs)).flatMap((log) => log?.split(/\0\n?/) ?? []));
  }

  /** Only a file that has changed since can hold the code, so the others are as they are now. */
  private async handedOver(task: RecordedTask): Promise<Map<string, string>> {
    const texts = new Map<string, string>();
    for (const tree of task.records.flatMap((record) => record?.turn?.tree ?? [])) {
      const changes = (await this.changesSince(tree)) ?? [];
      for (const { path, before } of changes.slice(0, MOST_HANDED_OVER)) {
        const [bytes] = before ? await this.project.checkpoints.contents([{ path, blob: before.blob }]) : [''];
        if (bytes !== undefined) texts.set(path, bytes.toString().replaceAll('\r\n', '\n'));
      }
    }
    return texts;
  }

  private async fingerprints(task: RecordedTask, isWork: (file: string) => boolean): Promise<Present['fingerprints']> {
    const { disk, git } = this.project;
    const old = [...task.records, task.gate].flatMap((evidence) => evidence?.fingerprints?.after ?? []);
    const now = new Map<string | undefined, Fingerprint['files']>();
    for (const commit of unique(old.map((fingerprint) => fingerprint.commit))) {
      const files = await fingerprintAgainst(disk, git, commit).catch(() => undefined);
      if (files) now.set(commit, files);
    }
    const others = unique([...old.map(({ files }) => files), ...now.values()].flatMap((files) => Object.keys(files)));
    return { now, plansAndLog: new Set(others.filter((file) => !isWork(file))) };
  }
}

const changesIn = ({ steps }: Progress): Progress['steps'][number]['changes'] =>
  steps.flatMap(({ changes }) => changes);

/** A check whose commit stands needs no comparing, so a finished plan costs next to nothing. */
function treesToCompare(task: RecordedTask): TreeId[] {
  const { plan, records } = task;
  const last = plan.steps.at(-1);
  const treeOf = (check: Evidence | undefined, step = last): TreeId[] =>
    check?.checked && !isCommitted(task, check, step && taskOf(plan, step).commit) ? [check.checked] : [];
  return unique([
    ...[...closingChecks(task)].flatMap((step) => treeOf(records[step.number - 1], step)),
    // A gate guards its commit even where a later step changes files.
    ...plan.steps.flatMap((step) => (isGate(step) ? treeOf(records[step.number - 1], step) : [])),
    ...treeOf(task.gate),
    ...treeOf(task.doneWhen),
    ...records.flatMap((record) => record?.turn?.tree ?? []),
  ]);
}
