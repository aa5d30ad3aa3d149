import type { EditRecord } from '../edits/applied/record';
import type { Verdict } from '../expect/verdict';
import type { Tally } from '../runners/test-run';
import type { StepState } from './step-state';
import type { Change, Checkpoint, Entry, TreeId } from './tree';

/** Raise this with any change that an older reader would misread, and migrate in `readRecord`. */
export const FORMAT_VERSION = 2;

export interface CommandRecord {
  text: string;
  exit: number;
  ms: number;
}

/** How format 1 noted the files: a commit, and a hash of each file that differed from it. */
export interface Fingerprint {
  commit?: string;
  files: Record<string, string>;
}

/** What happened when a step, the gate or "Done when" last ran. */
export interface Evidence {
  state: Exclude<StepState, 'todo'>;
  at: string;
  commands: CommandRecord[];
  verdicts: Verdict[];
  /** Why it stopped or paused, or a person's note. */
  message?: string;
  /** The end of the output. */
  output: string;
  /** For a gate: its tests over all its commands, and how many there should be. */
  tests?: Tally;
  expected?: number;
  /** The tree that its checks ran on, if it checked something. */
  checked?: TreeId;
  /** Untracked files that its checks write anew each time, such as a report. They are no part of what was checked. */
  outputs?: string[];
  /** What a person has confirmed: unread words, and expectations that could not be judged. */
  confirmed?: string[];
  /** The unread words in spite of which a person let its commands run. They may still be a claim to confirm. */
  agreed?: string[];
  /** Only from format 1, which kept no trees: the files before and after it. */
  fingerprints?: { before?: Fingerprint; after?: Fingerprint };
}

export interface RecordedChange extends Change {
  at: string;
  /** The file as HEAD had it then, which is what a reset brings back. */
  committed?: Entry;
}

export interface CommitRecord {
  hash: string;
  parent?: string;
  subject: string;
  files: Change[];
  /** Hashes of lines that it changes, by which it is known after a rebase or squash. */
  lines?: string[];
}

/** Where a step ran. The main worktree has no name. */
export interface Place {
  head?: string;
  branch?: string;
  worktree?: string;
}

export interface StepRecord extends Evidence, Place {
  /** A hash of the step's commands, expectations and edits. Format 1 made it another way, so its records have none. */
  key?: string;
  /** Among steps with the same key: which it was, of how many, and its number. */
  twin: [ordinal: number, of: number, number: number];
  /** The keys of its edits that stood in their files then. */
  edits: string[];
  /** The tree before its first run, and after its last. */
  before?: TreeId;
  after?: TreeId;
  /** What it changed, in all its runs and in the implementer's turn. Plans and the log are left out. */
  changes: RecordedChange[];
  /** What changed while its checks ran, by their doing or by a person's. */
  changedWhileChecking: RecordedChange[];
  /** Those of them that are surely the checks' doing, so that the task's commit may hold them. */
  generated?: string[];
  /** What a person changed between its failing and its next run. */
  fixes?: string[];
  /** Files that it made, and that git ignores. */
  ignoredFiles?: string[];
  commit?: CommitRecord;
  /** Its run did not reach the end. */
  unfinished?: 'interrupted' | 'paused';
  /** Set while it is the implementer's turn: the tree at the hand-over, and whether the step's check failed on it. */
  turn?: { tree: TreeId; checkFailed: boolean };
  /** Its work is done, by a check that failed and then passed or by a person's word. */
  work?: 'proved' | 'vouched';
  /** The action at which its next run starts, if not the first. */
  resumeAt?: number;
  /** For a step that must fail: a later step has passed the same tests, unchanged. */
  turnedGreen?: boolean;
  /** It ran on request, while a step before it was open. */
  outOfOrder?: boolean;
  /** Its box was seen ticked, so a clear box now is one that a person has cleared. */
  boxTicked?: boolean;
}

export type PauseKind = 'before' | 'confirm' | 'work';

/** The pause that the last run ended on, which is all that a confirmation accepts. */
export interface Pause {
  kind: PauseKind;
  /** None for "Done when". */
  steps: number[];
  /** The keys of those steps, so that a step that is rewritten is not confirmed unseen. */
  keys: string[];
  words: string[];
  message: string;
  /** Its step was asked for by number, so a confirmation goes on with that step. */
  named?: boolean;
}

/** One run of a step, or one turn of the implementer's. One with no `after` has not ended, or was killed. */
export interface RunRecord {
  /** The step's key. */
  step: string;
  number: number;
  before: Checkpoint;
  after?: Checkpoint;
}

/** The last undo, so that it can be taken back. */
export interface Undone {
  /** The step that was asked for, if one was, and the first that was taken back. */
  asked?: number;
  first: number;
  /** What it did to the files. */
  changes: Change[];
  /** How many runs it left. Once there are more, it is not the last thing that happened. */
  runs: number;
  /** The records as they were before it. Absent while it is writing, or if it was cut short. */
  earlier?: Pick<Progress, 'steps' | 'runs' | 'doneWhen' | 'pause'>;
}

export interface Progress {
  version: typeof FORMAT_VERSION;
  plan: string;
  /** These tell this plan from another at the same path. `key` is a hash of the keys of all its steps. */
  outline?: { title: string; steps: number; key: string };
  steps: StepRecord[];
  /** Oldest first, for undo. */
  runs: RunRecord[];
  undone?: Undone;
  /** Applied edits by key, in the order of applying. */
  edits: Record<string, EditRecord>;
  gate?: Evidence;
  doneWhen?: Evidence & { key?: string };
  pause?: Pause;
  /** What a person has agreed to for the step that runs next. */
  accepted?: string[];
  /** The unread guards of the header that a person has confirmed. */
  confirmedGuards?: string[];
}

export const emptyProgress = (plan: string): Progress => ({
  version: FORMAT_VERSION,
  plan,
  steps: [],
  runs: [],
  edits: {},
});
