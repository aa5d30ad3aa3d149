import type { Effect } from '../shell/effects';
import type { Span } from '../text/span';
import type { TestOutcome } from '../runners/test-run';

/** The author's own words, and where they stand, counted from the start of the step. */
export interface Quote extends Span {
  words: string;
}

export interface Command extends Span {
  text: string;
  timeoutMs?: number;
}

/** What must be true of a command, or of several that the plan speaks of together. */
export type Check = Condition & {
  /** It only breaks down a total that is checked, so it is judged if the output goes into that detail. */
  ifShown?: boolean;
};

type Condition =
  | { kind: 'exit'; code: number }
  | { kind: 'fails' }
  /** `line`: a whole line. `part`: anywhere. `name`: anywhere, but its absence is for a person to weigh. `ofFailure`: it must not stand only beside tests that pass. */
  | {
      kind: 'prints';
      text: string;
      as: 'line' | 'part' | 'name';
      each?: boolean;
      perFailure?: boolean;
      ofFailure?: boolean;
    }
  | { kind: 'prints-lines'; lines: string[]; exactly: boolean }
  | { kind: 'omits'; text: string }
  | { kind: 'silent' }
  | { kind: 'edge-line'; edge: 'first' | 'last'; text: string; match: 'whole' | 'part'; each?: boolean }
  /** Of all lines that are not blank, or of those `holding` a text. */
  | { kind: 'line-count'; count: number; holding?: string }
  /** There is an error, and every error has this text or one of the others. */
  | { kind: 'only-error'; text: string; or?: string[] }
  | { kind: 'error-count'; count: number }
  /** The error that the step names is about this name. */
  | { kind: 'blames'; text: string; each?: boolean }
  /** What fails, fails on an assertion. */
  | { kind: 'by-assertion' }
  | { kind: 'clean'; of: 'error' | 'warning' }
  | { kind: 'tests-pass'; orSucceeds?: boolean }
  | { kind: 'tests-ran' }
  /** `subset`: the count is of some of the tests, such as "the 3 new ones". `orTotal`: it and the counts beside it, added up. */
  | {
      kind: 'count';
      of: TestOutcome | 'all';
      count: number;
      target?: string;
      subset?: boolean;
      orTotal?: number;
      each?: boolean;
    }
  /** A number that the output must bear out: as a count of `unit`, on the line of `beside`, or on `each` line. */
  | {
      kind: 'figure';
      value: number;
      unit?: string;
      beside?: string;
      ofTests?: boolean;
      each?: boolean;
      isPart?: boolean;
    }
  | { kind: 'named-test'; name: string; outcome: 'passed' | 'failed' }
  /** This target is not among those that fail, or with `loadsOnly`, those that do not build. */
  | { kind: 'spared'; name: string; loadsOnly?: boolean }
  /** Nothing fails or is broken but what is named. */
  | { kind: 'only-failing'; names: string[] }
  | { kind: 'lists'; paths: string[]; only: boolean; withLog: boolean; count?: number }
  | { kind: 'lists-not'; paths: string[] };

export type CheckOf<Kind extends Check['kind']> = Extract<Check, { kind: Kind }>;

export type Expectation = Check & Quote;

export interface Run {
  kind: 'run';
  commands: Command[];
  expectations: Expectation[];
}

export type ReadAction =
  | Run
  /** Make the commit that the task's header describes. */
  | { kind: 'commit' }
  /** An edit by its id, or each from `id` to `through`. */
  | ({ kind: 'named-edit'; id: string; through?: string } & Span)
  /** Every edit that no other step makes. */
  | { kind: 'other-edits' }
  /** The edits in the step's own fence that starts here. */
  | { kind: 'held-edit'; start: number };

/** "1517 (1511 before, plus 6)". */
export interface CountSum extends Quote {
  total: number;
  before: number;
  added: number;
}

/** A step speaks of another's command, or of `all` its commands. Step 0 is the last one before it that has any. */
export interface Borrowing {
  step: number;
  all: boolean;
}

/**
 * What unread words may mean, by where they stand:
 *
 * - `before`: they stand before or around a command, and may be a condition on it. Nothing of the step runs until a
 *   person confirms.
 * - `work`: they order work in prose, so it is the implementer's turn.
 * - `after`: they are for a person once the commands have run. They order a stop, or no result of the step was read.
 * - `reason`: they say why a command fails. A later pass of the same tests settles them.
 * - `remark`: they follow a result that is checked, and can wait until the commit.
 */
export type UnreadKind = 'before' | 'work' | 'after' | 'reason' | 'remark';

export interface Unread extends Quote {
  kind: UnreadKind;
}

/** How a step's prose was understood. Spans count from the start of the step. */
export interface Reading {
  /** Only what is live. */
  actions: ReadAction[];
  /** Words that the grammar does not read. They make the step `review`. */
  unread: Unread[];
  /** Shown, and not checked. */
  notes: Quote[];
  /** Commands under a condition or given as a choice. They are shown, and run only on request. */
  onRequest: Command[];
  /** The words of `unread`, until the old reader goes. */
  claims: Quote[];
  /** The words of `notes`, until the old reader goes. */
  asides: Quote[];
  commits: boolean;
  isGate: boolean;
  /** What its commands are known to do to files, if any does something. */
  effects?: Map<Command, Effect[]>;
  borrows?: Borrowing;
  sum?: CountSum;
}

interface HasActions {
  actions: readonly (Run | { kind: Exclude<ReadAction['kind'], 'run'> | 'edit' })[];
}

export const runsIn = ({ actions }: HasActions): Run[] => actions.filter((action) => action.kind === 'run');

/** Asked of every step, many times, and `flatMap` takes several times as long. */
function fromRuns<Part>({ actions }: HasActions, partsOf: (run: Run) => Part[]): Part[] {
  const parts: Part[] = [];
  for (const action of actions) if (action.kind === 'run') for (const part of partsOf(action)) parts.push(part);
  return parts;
}

export const commandsIn = (step: HasActions): Command[] => fromRuns(step, (run) => run.commands);

export const expectationsIn = (step: HasActions): Expectation[] => fromRuns(step, (run) => run.expectations);
