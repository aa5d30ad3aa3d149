// The answer of `stateOf`, which every surface shows as it is.
import type { Step } from '../plan/plan';
import type { Evidence, PauseKind, StepRecord } from './records';
import type { StepState } from './step-state';

/** `done` rests on evidence. `carried-out` is as quiet, but claims no proof. `stale`: an edit cannot be applied. */
export type TaskState = 'done' | 'carried-out' | 'abandoned' | 'next' | 'waiting' | 'stale';

/** Why a step that has a record does not stand. */
export type Cause =
  | 'cleared'
  | 'lost'
  | 'elsewhere'
  | 'earlier-step'
  | 'tree-changed'
  | 'failed-since'
  | 'failed'
  | 'unfinished'
  | 'turn'
  | 'question'
  | 'remark';

export interface StepStatus {
  step: Step;
  state: StepState;
  /** A plan is done without the steps that are not: optional ones, and those that only head their sub-steps. */
  isRequired: boolean;
  /** Why it is open, in words: "passed, but a.js changed since". A step that simply has not run has none. */
  reason?: string;
  cause?: Cause;
  /** Its last run, whether or not that still stands. */
  record?: StepRecord;
}

/** Code that the implementer is to put in. `line` is the best place to start at in its file. */
export interface TurnEdit {
  id: string;
  path: string | null;
  line: number;
  code: string;
}

/** What a paused run asks of a person. */
export interface Turn {
  /** `before`: words before a command, or a command to agree to. `confirm`: words after one. `work`: the implementer's turn. */
  kind: PauseKind;
  /** None for "Done when". */
  steps: number[];
  message: string;
  words: string[];
  /** The lines of output that bear on the words. */
  output: string[];
  edits: TurnEdit[];
  /** The files that work in prose is to change, as far as the plan names them. */
  files: string[];
  /** Its code is not in its file, so a tick or a confirmation needs a note. */
  needsNote: boolean;
}

export interface NextAction {
  /** `work` and `confirm` come with a turn. `earlier`: the task at `path` comes first. `check`: the plan cannot be read. */
  kind: 'run' | 'confirm' | 'work' | 'commit' | 'gate' | 'tick-gate' | 'mend' | 'apply' | 'earlier' | 'check' | 'none';
  why: string;
  step?: number;
  path?: string;
}

export interface GateStatus {
  evidence: Evidence;
  /** It passed or was ticked, on the files as they are or as they were committed. */
  stands: boolean;
  /** The files that have changed since it ran. */
  changed: string[];
}

export interface DoneWhenStatus {
  state: StepState;
  reason?: string;
  evidence?: Evidence;
}

export interface PlanState {
  state: TaskState;
  /** Why it is done or carried out. */
  finished?: string;
  steps: StepStatus[];
  /** How many of the required steps stand, and how many there are. */
  done: number;
  total: number;
  /** Absent if the plan has no "Done when". */
  doneWhen?: DoneWhenStatus;
  gate?: GateStatus;
  /** The pause that the last run ended on, while it still holds. */
  turn?: Turn;
  next: NextAction;
  /** When anything of it last ran or was ticked. */
  lastActive?: string;
}
