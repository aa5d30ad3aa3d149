import { existsSync } from 'node:fs';
import path from 'node:path';
import { shellWord, suggest } from '../../core/command-line';
import { Failure } from '../../core/failure';
import { commitSteps, logPath } from '../../core/plan/facts';
import type { Step } from '../../core/plan/plan';
import { isSameEntry, type Change, type TreeId } from '../../core/proof/tree';
import { gitCalls } from '../../core/shell/git-command';
import { stagingOf } from '../../core/shell/staging';
import { commandsIn } from '../../core/steps/reading';
import { isWithin } from '../../core/text/paths';
import { listed } from '../../core/text/words';
import { WorkTree } from '../../host/checkpoints/work-tree';
import type { Git } from '../../host/git';
import { workTreeOf } from '../../host/root';
import type { Judged } from '../project/judge';
import type { Project } from '../project/project';
import { guardGivenFiles } from './given-files';
import { covers, stagedBy, TaskFiles } from './task-files';
import { heldUsersChanges } from './users-changes';

/** What the records say of the task that a commit step ends. */
export interface TaskSoFar {
  /** The files when it began, and HEAD then. */
  before?: TreeId;
  head?: string;
  /** Where its latest step ran. */
  branch?: string;
  changed: string[];
}

/** By the file that git keeps while each is under way. */
const OPERATIONS = {
  'rebase-merge': 'rebase',
  'rebase-apply/applying': 'am',
  'rebase-apply': 'rebase',
  MERGE_HEAD: 'merge',
  CHERRY_PICK_HEAD: 'cherry-pick',
  REVERT_HEAD: 'revert',
};

const shellWords = (paths: string[]): string => paths.map(shellWord).join(' ');
const pathsOf = (changes: Change[] = []): string[] => changes.map((change) => change.path);

const refuse = (why: string, ...commands: string[]): Failure =>
  new Failure('precondition', `Nothing was committed: ${why}`, commands);

/** HEAD, or the empty tree before the first commit. */
export const headOrEmpty = async (git: Git): Promise<TreeId> =>
  (await git.head()) ?? (await git.run('hash-object', '-t', 'tree', '--stdin')).trim();

/** Watches over one commit step: what its commands are about to commit, and what they did. */
export class PendingCommit {
  readonly files: TaskFiles;
  private readonly project: Project;
  /** HEAD and the files just before the last command that staged or committed. */
  private seen?: { head: TreeId; tree: TreeId };

  constructor(
    private readonly judged: Judged,
    private readonly step: Step,
    private readonly soFar: TaskSoFar,
    private readonly git: Git,
  ) {
    this.project = judged.task.project;
    this.files = new TaskFiles(judged, step, soFar.changed);
  }

  /** The refusals that no command of the step could clear, so that they come before anything is run or written. */
  async guardStart(): Promise<void> {
    const operation = this.operationUnderWay();
    if (operation && !this.planCalls(operation, 'pull'))
      throw refuse(
        `git's ${operation} is under way, and the commit would become part of it. Finish it or give it up first.`,
        `git ${operation} --continue`,
        `git ${operation} --abort`,
      );
    const { branch } = this.soFar;
    const current = await this.git.branch();
    if (branch && branch !== current && !this.planCalls('switch', 'checkout', 'branch'))
      throw refuse(
        `the task's steps ran on the branch ${branch}, and ${current ? `this is ${current}` : 'HEAD is detached'}. Switch back, or run the task's last step here first.`,
        `git switch ${shellWord(branch)}`,
        suggest('run', this.judged.task.path, '--step', Math.max(1, this.step.number - 1)),
      );
    guardGivenFiles(this.judged, this.step);
  }

  /** Before a command that stages or commits. `scripts` are that command and the rest of the step's. */
  async guardStaging(scripts: string[], folder: string): Promise<void> {
    const { checkpoints, root } = this.project;
    const { changes, commitsIn, isComplete } = stagingOf(scripts, folder);
    const top = workTreeOf(root)!;
    const isHere = (place: string): boolean => workTreeOf(this.project.absolute(place)) === top;
    if (commitsIn === undefined || !isHere(commitsIn)) return;
    const calls = changes
      .filter((call) => isHere(call.folder))
      .map((call) => ({ ...call, folder: this.project.absolute(call.folder) }));
    const [head, tree, trial] = await Promise.all([
      headOrEmpty(this.git),
      checkpoints.present(),
      new WorkTree(top, checkpoints.folder).tryStaging(calls),
    ]);
    this.seen = { head, tree };
    const toCommit = (await checkpoints.changes(head, trial.tree)) ?? [];
    if (!this.operationUnderWay()) await this.refuseOthers(await this.notTheTasks(toCommit, tree));
    if (!isComplete || !trial.allWorked) return;
    const differing = new Set(pathsOf(await checkpoints.changes(trial.tree, tree)));
    const behind = pathsOf(toCommit.filter(({ after }) => after)).filter(
      (file) => differing.has(file) && this.isEvidence(file),
    );
    if (behind.length > 0)
      throw refuse(
        `what is staged of ${listed(behind)} is not what the checks saw. Stage the present content.`,
        `git add -- ${shellWords(behind)}`,
      );
  }

  /** Warns of what the commit holds or lacks. Gives the files that a hook changed in it, which no check has seen. */
  async review(): Promise<string[]> {
    const { checkpoints } = this.project;
    const head = await headOrEmpty(this.git);
    if (!this.seen || head === this.seen.head) return [];
    const committed = (await checkpoints.changes(this.seen.head, head)) ?? [];
    const checked = await checkpoints.entries(this.seen.tree, pathsOf(committed));
    const altered = committed.filter(
      ({ path: file, after }) => after && !isSameEntry(after, checked.get(file)) && this.isEvidence(file),
    );
    const uncommitted = await this.uncommitted();
    const others = await this.notTheTasks(
      committed.filter((change) => !altered.includes(change)),
      this.seen.tree,
    );
    const warnings = [
      ...(await this.warningsFor(committed, 'held')),
      ...this.leftOut(uncommitted),
      ...(others.length > 0 && !this.planCalls('merge', 'cherry-pick', 'revert')
        ? [`The commit also holds ${listed(others)}, which the task does not name. To take it apart: git reset HEAD~1`]
        : []),
    ];
    for (const warning of warnings) this.project.warn(warning);
    const unseen = pathsOf(altered).filter((file) => uncommitted.includes(file));
    if (unseen.length > 0)
      throw new Failure(
        'precondition',
        `A hook changed ${listed(unseen)} in the commit, which now differs from the files, so no check can vouch for it. Take the commit's content, and run again.`,
        [`git restore -- ${shellWords(unseen)}`],
      );
    return pathsOf(altered);
  }

  /** The warning that a commit of these changes takes the user's own along. */
  async warningsFor(changes: Change[], tense: 'held' | 'to come'): Promise<string[]> {
    const mixed = await heldUsersChanges(
      this.judged,
      this.soFar,
      changes.filter((change) => this.isEvidence(change.path)),
    );
    if (mixed.length === 0) return [];
    const what = `${listed(mixed)} had changes from before the task began`;
    return [
      tense === 'held'
        ? `${what}, and the commit holds them too. To take it apart: git reset HEAD~1`
        : `${what}, which the commit will hold too.`,
    ];
  }

  /** The warning that files which the task made or changed stay behind, unless a later commit names them. */
  leftOut(uncommitted: string[]): string[] {
    const { plan } = this.judged.task;
    const later = stagedBy(
      this.judged,
      commitSteps(plan).filter(({ number }) => number > this.step.number),
    );
    const edited = this.judged.edits.flatMap(({ edit, path: file }) =>
      file && edit.start < this.step.end ? file : [],
    );
    const own = [...this.soFar.changed, ...edited].filter(
      (file) => this.isEvidence(file) && !later.some((spec) => covers(spec, file)),
    );
    const left = uncommitted.filter((file) => own.some((one) => isWithin(file, one)));
    if (left.length === 0) return [];
    const submodules = left.filter((file) => !own.includes(file));
    const inside = submodules.map((folder) => `git -C ${shellWord(folder)} commit --all && `).join('');
    return [
      `The task changed ${listed(left)}, which the commit leaves out. To add to it: ${inside}git add -- ${shellWords(left)} && git commit --amend --no-edit`,
    ];
  }

  /** What differs from HEAD, a submodule with changed files included. */
  async uncommitted(): Promise<string[]> {
    const status = await this.git.paths(
      'status',
      '--porcelain',
      '-z',
      '--no-renames',
      '--untracked-files=all',
      '--ignore-submodules=none',
    );
    return status.map((line) => this.fromTop(line.slice(3)));
  }

  private fromTop(name: string): string {
    const { root } = this.project;
    return path.relative(root, path.join(workTreeOf(root)!, name)).replaceAll(path.sep, '/');
  }

  /** Those of the changes that are the task's, when the files are as in `tree`. */
  async tasksAmong(changes: Change[], tree: TreeId): Promise<Change[]> {
    const { before } = this.soFar;
    const since = before === undefined ? undefined : await this.project.checkpoints.changes(before, tree);
    const changedSince = since && new Set(pathsOf(since));
    return changes.filter((change) => this.files.has(change.path, changedSince?.has(change.path) ?? true));
  }

  private async notTheTasks(changes: Change[], tree: TreeId): Promise<string[]> {
    const own = new Set(await this.tasksAmong(changes, tree));
    return pathsOf(changes.filter((change) => !own.has(change)));
  }

  private async refuseOthers(others: string[]): Promise<void> {
    if (others.length === 0) return;
    const inIndex = await this.git.paths('diff', '--cached', '--name-only', '-z', '--no-renames', '--no-relative');
    const staged = inIndex.map((name) => this.fromTop(name)).filter((file) => others.includes(file));
    const [are, they] = (staged.length || others.length) === 1 ? ['is', 'it'] : ['are', 'them'];
    if (staged.length > 0)
      throw refuse(
        `${listed(staged)} ${are} staged, and no part of this task. Unstage ${they}; the files stay as they are.`,
        `git reset --quiet -- ${shellWords(staged)}`,
      );
    throw refuse(
      `step ${this.step.number} would also commit ${listed(others)}, which ${are} no part of this task. Set ${they} aside, or name ${they} in the task's Files list.`,
      `git stash push --include-untracked -- ${shellWords(others)}`,
    );
  }

  /** The plan and the log change as a task goes on, and no check is about them. */
  private isEvidence(file: string): boolean {
    return file !== this.judged.task.path && file !== logPath(this.judged.task.plan);
  }

  private operationUnderWay(): string | undefined {
    return Object.entries(OPERATIONS).find(([file]) => existsSync(path.join(this.project.gitDirectory!, file)))?.[1];
  }

  /** Whether the task's own steps, up to this one, call one of these git commands. */
  private planCalls(...names: string[]): boolean {
    const earlier = this.judged.task.plan.steps.slice(0, this.step.number);
    const own = earlier.slice(
      earlier.findLastIndex((step) => step.number < this.step.number && step.reading.commits) + 1,
    );
    return own
      .flatMap((step) => commandsIn(step))
      .some(({ text }) => names.some((name) => gitCalls(text, name).length > 0));
  }
}
