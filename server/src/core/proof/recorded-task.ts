// What the state of a plan is derived from: the plan, its records, and how the files and the history stand now.
import type { ChainTask, JudgedTask } from '../edits/chain';
import type { Edit, Step } from '../plan/plan';
import type { Evidence, Fingerprint, Place, Progress, RecordedChange, StepRecord } from './records';
import type { Change, Entry, TreeId } from './tree';

/** The files and the history now, as far as a plan's records bear on them. Plans and the log are left out. */
export interface Present extends Place {
  tree: TreeId;
  /** Each file that a step changed, if it exists. */
  entries: ReadonlyMap<string, Entry>;
  /** The files that are not as HEAD has them. */
  uncommitted: ReadonlySet<string>;
  /** For each tree that a closing check saw or that was handed over, unless it has been pruned. */
  changesSince: ReadonlyMap<TreeId, Change[]>;
  /** The recorded commits whose change HEAD holds. */
  standingCommits: ReadonlySet<string>;
  /** The files that another branch, on which a step ran, has commits to that HEAD lacks. */
  changedOnOtherBranches: ReadonlySet<string>;
  /** What the steps of other plans changed. */
  changesOfOtherPlans: (RecordedChange & { plan: string })[];
  /** The text of the implementer's files at the hand-over. */
  handedOver: ReadonlyMap<string, string>;
  /** For records of format 1: the files now, against each commit that they name. */
  fingerprints: { now: ReadonlyMap<string | undefined, Fingerprint['files']>; plansAndLog: ReadonlySet<string> };
}

export interface RecordedTask extends ChainTask {
  progress: Progress;
  /** By step, from 0. */
  records: (StepRecord | undefined)[];
  /** The last run of "Done when" as it now reads, and of the gate. */
  doneWhen?: Evidence;
  gate?: Evidence;
  /** The gate of a plan that names none. */
  gateSetting?: string;
  /** Absent for a plan with no record, and where the files may not be looked at: its records then count as they are. */
  present?: Present;
  /** For each of its commit subjects that was committed after the plan was written: that commit. */
  committedSubjects: ReadonlyMap<string, string>;
  /** Set if most of its code is in the files: how that shows. */
  landed?: string;
  finishedAs?: 'done' | 'carried-out';
  keyOf(step: Step): string;
  keyOfEdit(edit: Edit, path: string): string;
  /** Undefined where there is no such text file. */
  textOf(path: string): string | undefined;
  exists(path: string): boolean;
}

export type JudgedRecords<Task extends RecordedTask = RecordedTask> = JudgedTask<Task>;

export const recordOf = ({ records }: Pick<RecordedTask, 'records'>, step: Step): StepRecord | undefined =>
  records[step.number - 1];
