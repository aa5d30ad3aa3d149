import path from 'node:path';
import { shellWord } from '../../core/command-line';
import { filesOf } from '../../core/edits/simulate';
import { Failure } from '../../core/failure';
import { commitSteps, logPath } from '../../core/plan/facts';
import type { Step } from '../../core/plan/plan';
import { taskRecord, type TaskRecord } from '../../core/proof/task-record';
import { isSameEntry, type Change, type TreeId } from '../../core/proof/tree';
import { stagingOf } from '../../core/shell/staging';
import { isWithin } from '../../core/text/paths';
import { listed } from '../../core/text/words';
import { WorkTree } from '../../host/checkpoints/work-tree';
import type { Git } from '../../host/git';
import { workTreeOf } from '../../host/root';
import type { Judged } from '../project/judge';
import type { Project } from '../project/project';
import { operationUnderWay, refusedCommit } from './guards';
import { covers, stagedBy, TaskFiles } from './task-files';
import { heldUsersChanges } from './users-changes';

const shellWords = (paths: string[]): string => paths.map(shellWord).join(' ');
const amend = (paths: string[]): string => `git add -- ${shellWords(paths)} && git commit --amend --no-edit`;
const pathsOf = (changes: Change[] = []): string[] => changes.map((change) => change.path);

const TAKE_APART = 'To take it apart: git reset HEAD~1';

/** HEAD, or the empty tree before the first commit. */
export const headOrEmpty = async (git: Git): Promise<TreeId> => (await git.head()) ?? git.emptyTree();

/** Watches over one commit step: what its commands are about to commit, and what they did. */
export class PendingCommit {
  readonly files: TaskFiles;
  private readonly project: Project;
  private readonly soFar: TaskRecord;
  /** HEAD and the files just before the command that commits. */
  private seen?: { head: TreeId; tree: TreeId; endsMerge: boolean };

  /** What changes after `startTree`, the files when the step began, is its own doing. */
  constructor(
    private readonly judged: Judged,
    private readonly step: Step,
    private readonly git: Git,
    private readonly startTree?: TreeId,
  ) {
    this.project = judged.task.project;
    this.soFar = taskRecord(judged, step);
    this.files = new TaskFiles(judged, step, this.soFar);
  }

  /** `scripts` are the step's commands that are still to run, each from the root. */
  async guardStaging(scripts: string[]): Promise<void> {
    const { checkpoints, root } = this.project;
    const { changes, commitsIn, isComplete } = stagingOf(scripts);
    const top = workTreeOf(root)!;
    const isHere = (place: string): boolean => workTreeOf(this.project.absolute(place)) === top;
    if (commitsIn === undefined || !isHere(commitsIn)) return;
    const calls = changes
      .filter((call) => isHere(call.folder))
      .map(({ folder: place, args }) => ({ folder: this.project.absolute(place), args }));
    const [head, tree, trial] = await Promise.all([
      headOrEmpty(this.git),
      checkpoints.present(),
      new WorkTree(top, checkpoints.folder).tryStaging(calls),
    ]);
    // A merge that the task itself began brings files that it cannot name.
    this.seen = { head, tree, endsMerge: operationUnderWay(this.project) !== undefined };
    const toCommit = (await checkpoints.changes(head, trial.tree)) ?? [];
    await this.refuseOthers(await this.notTheTasks(toCommit));
    if (!isComplete || !trial.allWorked) return;
    const differing = new Set(pathsOf(await checkpoints.changes(trial.tree, tree)));
    const behind = pathsOf(toCommit.filter(({ after }) => after)).filter(
      (file) => differing.has(file) && this.isWork(file),
    );
    if (behind.length > 0)
      throw refusedCommit(
        `what is staged of ${listed(behind)} is not what the checks saw. Stage the present content.`,
        `git add -- ${shellWords(behind)}`,
      );
  }

  /**
   * Warns of what the commit holds or lacks. A hook that changed the files has reopened the closing checks, but one
   * that changed only the commit has put there what no check can see.
   */
  async reviewOutcome(): Promise<void> {
    const { checkpoints } = this.project;
    const head = await headOrEmpty(this.git);
    if (!this.seen || head === this.seen.head) return;
    const committed = (await checkpoints.changes(this.seen.head, head)) ?? [];
    const [checked, uncommitted, mixed] = await Promise.all([
      checkpoints.entries(this.seen.tree, pathsOf(committed)),
      this.uncommitted(),
      this.holdingUsersChanges(committed),
    ]);
    const altered = new Set(
      pathsOf(committed.filter(({ path: file, after }) => after && !isSameEntry(after, checked.get(file)))),
    );
    const others = await this.notTheTasks(committed.filter((change) => !altered.has(change.path)));
    if (mixed.length > 0)
      this.project.warn(
        `${listed(mixed)} had changes from before the task began, and the commit holds them too. ${TAKE_APART}`,
      );
    if (others.length > 0)
      this.project.warn(`The commit also holds ${listed(others)}, which the task does not name. ${TAKE_APART}`);
    const unseen = uncommitted.filter((file) => altered.has(file) && this.isWork(file));
    this.warnOfLeftOut(uncommitted.filter((file) => !unseen.includes(file)));
    if (unseen.length > 0)
      throw new Failure(
        'precondition',
        `A hook changed ${listed(unseen)} in the commit, which now differs from the files, so no check can vouch for it. Take the commit's content, and run again.`,
        [`git restore -- ${shellWords(unseen)}`],
      );
  }

  holdingUsersChanges(changes: Change[]): Promise<string[]> {
    return heldUsersChanges(
      this.judged,
      this.soFar,
      changes.filter((change) => this.isWork(change.path)),
    );
  }

  /** Those of the changes that are the task's, when the files are as in `tree`. */
  async tasksAmong(changes: Change[], tree: TreeId): Promise<Change[]> {
    const unnamed = changes.filter((change) => !this.files.has(change.path, false));
    if (unnamed.length === 0) return changes;
    const changedSince = async (start?: TreeId): Promise<Set<string> | undefined> => {
      const since = start === undefined ? undefined : await this.project.checkpoints.changes(start, tree);
      return since && new Set(pathsOf(since));
    };
    const [inTask, inStep] = await Promise.all([changedSince(this.soFar.before), changedSince(this.startTree)]);
    return changes.filter(({ path: file }) => inStep?.has(file) || this.files.has(file, inTask?.has(file) ?? true));
  }

  private async notTheTasks(changes: Change[]): Promise<string[]> {
    if (this.seen!.endsMerge) return [];
    const own = new Set(await this.tasksAmong(changes, this.seen!.tree));
    return pathsOf(changes.filter((change) => !own.has(change)));
  }

  private async refuseOthers(others: string[]): Promise<void> {
    if (others.length === 0) return;
    const inIndex = await this.git.paths('diff', '--cached', '--name-only', '-z', '--no-renames', '--no-relative');
    const staged = inIndex.map((name) => this.fromTop(name)).filter((file) => others.includes(file));
    const [are, them] = (staged.length || others.length) === 1 ? ['is', 'it'] : ['are', 'them'];
    if (staged.length > 0)
      throw refusedCommit(
        `${listed(staged)} ${are} staged, and no part of this task. Unstage ${them}; the files stay as they are.`,
        `git reset --quiet -- ${shellWords(staged)}`,
      );
    throw refusedCommit(
      `step ${this.step.number} would also commit ${listed(others)}, which ${are} no part of this task. Set ${them} aside, or name ${them} in the task's Files list.`,
      `git stash push --include-untracked -- ${shellWords(others)}`,
    );
  }

  /** A file that a later commit of the plan names is not left out. */
  private warnOfLeftOut(uncommitted: string[]): void {
    const { judged, step } = this;
    const later = stagedBy(
      judged,
      commitSteps(judged.task.plan).filter(({ number }) => number > step.number),
    );
    const isLeftOut = (file: string): boolean => this.isWork(file) && !later.some((pathspec) => covers(pathspec, file));
    const own = this.soFar.changed.filter(isLeftOut);
    const edited = judged.edits.filter(({ edit }) => edit.start < step.end && !later.length).flatMap(filesOf);
    const left = uncommitted.filter((file) => [...own, ...edited].some((one) => isWithin(file, one)));
    const fixes = uncommitted.filter(
      (file) => this.soFar.fixes.includes(file) && !left.includes(file) && isLeftOut(file),
    );
    if (fixes.length > 0)
      this.project.warn(
        `${listed(fixes)} changed while a step was failing, and the commit leaves that out. If it was the fix: ${amend(fixes)}`,
      );
    if (left.length === 0) return;
    const submodules = left.filter((file) => ![...own, ...edited].includes(file));
    const inside = submodules.map((folder) => `git -C ${shellWord(folder)} commit --all && `).join('');
    this.project.warn(
      `The task changed ${listed(left)}, which the commit leaves out. To add to it: ${inside}${amend(left)}`,
    );
  }

  /** What differs from HEAD, a submodule with changed files included. */
  private async uncommitted(): Promise<string[]> {
    const flags = ['--porcelain', '-z', '--no-renames', '--untracked-files=all', '--ignore-submodules=none'];
    return (await this.git.paths('status', ...flags)).map((line) => this.fromTop(line.slice(3)));
  }

  private fromTop(name: string): string {
    const { root } = this.project;
    return path.relative(root, path.join(workTreeOf(root)!, name)).replaceAll(path.sep, '/');
  }

  /** The plan and the log change as a task goes on, and no check is about them. */
  private isWork(file: string): boolean {
    return file !== this.judged.task.path && file !== logPath(this.judged.task.plan);
  }
}
