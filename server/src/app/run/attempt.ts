import { lstatSync } from 'node:fs';
import type { Step } from '../../core/plan/plan';
import { landingOf } from '../../core/proof/hand-over';
import { lossOf } from '../../core/proof/lost-work';
import type { CommitRecord, Evidence, RecordedChange, RunRecord, StepRecord } from '../../core/proof/records';
import type { StepStatus } from '../../core/proof/state';
import { editsOf, isForPerson } from '../../core/proof/step-edits';
import { isSettled } from '../../core/proof/step-state';
import { statusesOf } from '../../core/proof/step-status';
import { hasEdits, taskOf } from '../../core/proof/tasks';
import { isSameEntry, type Change, type Checkpoint, type TreeId } from '../../core/proof/tree';
import { expectationsIn } from '../../core/steps/reading';
import { unique } from '../../core/text/words';
import { sampleOfLines } from '../../host/same-change';
import { judgeAgain, type Judged } from '../project/judge';
import { workFilter } from '../project/present';
import { editKey, keyOf } from '../project/step-records';
import { newEvidence } from '../session/session';
import { targetsOf, writtenByCommands } from './overwrites';
import { saveSteps } from './save-steps';

const MOST_RUNS = 500;
/** A build or a test run writes these once, and then leaves them as they are. */
const WRITTEN_ONCE = /(?:\.lock|-lock\.json|-lock\.yaml|(?:^|\/)go\.sum|\.snap|\.pyc|\.tsbuildinfo)$/;

/** How an attempt ended, beyond its evidence. */
export type Ending = Pick<StepRecord, 'unfinished' | 'work' | 'resumeAt'> & {
  /** Set when it is the implementer's turn. */
  handOver?: { checkFailed: boolean };
};

/** One run or tick of a step, between two checkpoints. What the step's earlier attempts changed stays its work. */
export class Attempt {
  readonly evidence: Evidence = newEvidence();
  /** The step's last record, unless what that stood for is gone. */
  readonly earlier?: StepRecord;
  private readonly step: Step;
  /** Its checkpoints hold these even if git ignores them. */
  private readonly filesToKeep: string[];
  private changes: RecordedChange[];
  private fixes: string[] = [];
  private head?: string;
  private before!: Checkpoint;

  private constructor(
    private readonly judged: Judged,
    { step, record, cause }: StepStatus,
  ) {
    const { task } = judged;
    const isVoid = cause === 'lost' || cause === 'cleared' || cause === 'elsewhere' || cause === 'earlier-step';
    this.step = step;
    this.filesToKeep = [
      ...targetsOf(judged, step),
      ...writtenByCommands(judged, step).filter((path) => task.exists(path)),
    ];
    this.earlier = isVoid ? undefined : record;
    this.changes = (record?.changes ?? []).filter(
      (change) => !task.present || !lossOf(task, step, change, task.present),
    );
  }

  /** The start is saved at once, so that a run that is killed can be undone, and is known to have been cut short. */
  static async begin(judged: Judged, status: StepStatus): Promise<Attempt> {
    const attempt = new Attempt(judged, status);
    await attempt.start();
    return attempt;
  }

  get startTree(): TreeId {
    return this.before.tree;
  }

  /** Counts what has changed since a tree as the step's work, as for a step that a person did unasked. */
  async claimChangesSince(tree: TreeId): Promise<void> {
    const changes = (await this.judged.task.project.checkpoints.changes(tree, this.before.tree)) ?? [];
    const ofOthers = this.judged.task.records.flatMap((record) => record?.changes ?? []);
    const isOfOther = ({ path, after }: Change): boolean =>
      ofOthers.some((other) => other.path === path && isSameEntry(other.after, after));
    this.changes = merged(this.changes, await this.asRecorded(changes.filter((change) => !isOfOther(change))));
  }

  async end({ handOver, ...ending }: Ending): Promise<StepRecord> {
    const { judged, step, evidence, before } = this;
    const { checkpoints, history } = judged.task.project;
    const after = await checkpoints.take(this.filesToKeep);
    const all = await checkpoints.changesOfRun(before, after);
    const { checked } = evidence;
    const isSplit = checked !== undefined && checked !== after.tree;
    const own = isSplit ? ((await checkpoints.changes(before.tree, checked)) ?? []) : all;
    const whileChecking = await this.asRecorded(
      isSplit ? ((await checkpoints.changes(checked, after.tree)) ?? []) : [],
    );
    this.changes = merged(this.changes, await this.asRecorded(own));
    const lastTime = this.earlier?.changedWhileChecking ?? [];
    const now = judgeAgain(judged);
    const record = {
      ...this.record(),
      ...ending,
      after: after.tree,
      checked: checked ?? (this.onlyStatesResult() ? after.tree : undefined),
      head: await history?.head(),
      branch: await history?.branch(),
      edits: editsOf(now, step).flatMap((one) =>
        one.path !== null && (isForPerson(one) ? landingOf(now, step, one) === 'exact' : one.state === 'applied')
          ? editKey(one.edit, one.path)
          : [],
      ),
      changedWhileChecking: merged(lastTime, whileChecking),
      outputs: [...(this.earlier?.outputs ?? []), ...outputsAmong(judged, lastTime, whileChecking)],
      generated: unique([...(this.earlier?.generated ?? []), ...this.generatedAmong(lastTime, whileChecking)]),
      ignoredFiles: [...(this.earlier?.ignoredFiles ?? []), ...ignoredFilesMade(before, after, all)],
      commit: (await this.commitMade()) ?? this.earlier?.commit,
      turn: handOver && { tree: after.tree, ...handOver },
    };
    saveSteps(judged, new Map([[step.number, record]]), ({ runs }) => ({
      runs: [...this.closed(runs, after), ...(handOver ? [this.runFrom(after)] : [])],
    }));
    return record;
  }

  private async start(): Promise<void> {
    const { judged, step, earlier } = this;
    const { project, progress } = judged.task;
    [this.before, this.head] = await Promise.all([project.checkpoints.take(this.filesToKeep), project.history?.head()]);
    const open = progress.runs.findLast((run) => this.isOpen(run));
    const since = earlier?.turn?.tree ?? (earlier?.unfinished === 'interrupted' ? open?.before.tree : undefined);
    if (since) await this.claimChangesSince(since);
    const failedOn = earlier?.state === 'failed' && !step.reading.commits ? earlier.after : undefined;
    const fixes = (failedOn && (await project.checkpoints.changes(failedOn, this.before.tree))) || [];
    this.fixes = unique([...(earlier?.fixes ?? []), ...(await this.asRecorded(fixes)).map(({ path }) => path)]);
    if (open) await project.checkpoints.changesOfRun(open.before, this.before).catch(() => undefined);
    const started = { ...this.record(), ...resumption(earlier), unfinished: 'interrupted' as const };
    saveSteps(judged, new Map([[step.number, started]]), ({ runs }) => ({
      runs: [...this.closed(runs, this.before), this.runFrom(this.before)].slice(-MOST_RUNS),
      accepted: undefined,
    }));
  }

  private record(): StepRecord {
    const { judged, step, earlier } = this;
    const isOpenBefore = (other: StepStatus): boolean =>
      other.isRequired && other.step.number < step.number && !isSettled(other.state) && other.cause !== 'remark';
    const own = taskOf(judged.task.plan, step).steps.map(({ number }) => statusesOf(judged)[number - 1]!);
    return {
      ...this.evidence,
      twin: [1, 1, step.number],
      edits: earlier?.edits ?? [],
      before: earlier?.before ?? this.before.tree,
      head: this.head,
      branch: judged.task.present?.branch,
      worktree: judged.task.project.store.worktree,
      changes: this.changes,
      changedWhileChecking: earlier?.changedWhileChecking ?? [],
      fixes: this.fixes,
      outOfOrder: own.some(isOpenBefore) || undefined,
    };
  }

  /** A program that planstep does not know is a check if it changed nothing, and the plan says what it shows. */
  private onlyStatesResult(): boolean {
    const { step, evidence } = this;
    const ran = evidence.state !== 'ticked' && evidence.commands.length > 0;
    return ran && this.changes.length === 0 && !hasEdits(step) && expectationsIn(step).length > 0;
  }

  private runFrom(before: Checkpoint): RunRecord {
    return { step: keyOf(this.judged.task.plan, this.step), number: this.step.number, before };
  }

  private isOpen({ step, number, after }: RunRecord): boolean {
    return !after && number === this.step.number && step === keyOf(this.judged.task.plan, this.step);
  }

  private closed(runs: RunRecord[], after: Checkpoint): RunRecord[] {
    return runs.map((run) => (this.isOpen(run) ? { ...run, after } : run));
  }

  /** A person may save a file while a check runs, so it takes a second run that writes the file again to tell. */
  private generatedAmong(lastTime: Change[], thisTime: Change[]): string[] {
    const { project } = this.judged.task;
    const isWrittenAgain = ({ path }: Change): boolean =>
      (lstatSync(project.absolute(path), { throwIfNoEntry: false })?.ctimeMs ?? 0) >= Date.parse(this.evidence.at);
    return [...lastTime.filter(isWrittenAgain), ...thisTime.filter(({ path }) => WRITTEN_ONCE.test(path))].map(
      ({ path }) => path,
    );
  }

  private async asRecorded(changes: Change[]): Promise<RecordedChange[]> {
    const { project, path, plan } = this.judged.task;
    const isWork = workFilter(project, path, plan);
    const work = changes.filter((change) => isWork(change.path));
    const paths = work.map((change) => change.path);
    const committed = this.head && paths.length > 0 ? await project.checkpoints.entries(this.head, paths) : undefined;
    return work.map((change) => ({ ...change, at: this.evidence.at, committed: committed?.get(change.path) }));
  }

  private async commitMade(): Promise<CommitRecord | undefined> {
    const { project, path, plan } = this.judged.task;
    const hash = this.step.reading.commits ? await project.history?.head() : undefined;
    const parent = this.evidence.state === 'ticked' ? this.headOfEarlierSteps() : this.head;
    if (!hash || hash === parent || (!parent && this.evidence.state === 'ticked')) return undefined;
    const subject = (await project.git!.ask('log', '-1', '--no-show-signature', '--format=%s', hash, '--')) ?? '';
    const isWork = workFilter(project, path, plan);
    const files = (await project.checkpoints.changes(parent ?? (await project.git!.emptyTree()), hash)) ?? [];
    const commit = { hash, parent, subject, files: files.filter((file) => isWork(file.path)) };
    return { ...commit, lines: await sampleOfLines(project.git!, commit) };
  }

  /** A person who ticks a commit step has made the commit themselves, if HEAD has moved since the task's steps ran. */
  private headOfEarlierSteps(): string | undefined {
    return this.judged.task.records.slice(0, this.step.number - 1).findLast((record) => record)?.head;
  }
}

const resumption = (earlier?: StepRecord): Partial<StepRecord> => ({
  work: earlier?.work,
  resumeAt: earlier?.resumeAt,
  agreed: earlier?.agreed,
  commit: earlier?.commit,
});

/** One change for each file: from before the first attempt to after the last. */
function merged(earlier: RecordedChange[], later: RecordedChange[]): RecordedChange[] {
  const changes = new Map(earlier.map((change) => [change.path, change]));
  for (const change of later) {
    const first = changes.get(change.path) ?? change;
    changes.set(change.path, { ...change, before: first.before, committed: first.committed });
  }
  return [...changes.values()].filter(({ before, after }) => !isSameEntry(before, after));
}

/** What changes each time that a check runs is its output, unless it is a file of the repository's or of the task's. */
function outputsAmong({ task }: Judged, lastTime: Change[], thisTime: RecordedChange[]): string[] {
  const made = task.records.flatMap((record) => record?.changes.map(({ path }) => path) ?? []);
  return thisTime
    .filter(
      ({ path, committed }) => !committed && !made.includes(path) && lastTime.some((other) => other.path === path),
    )
    .map(({ path }) => path);
}

const ignoredFilesMade = (before: Checkpoint, after: Checkpoint, inTree: Change[]): string[] =>
  Object.keys(after.kept).filter(
    (path) => after.kept[path] && before.kept[path] === null && !inTree.some((change) => change.path === path),
  );
