import type { Command, Expectation, Quote, Run } from '../expect/run';
import type { Effect } from '../shell/effects';
import { contains, type Span } from '../text/span';

export type { Command, Quote, Run };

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
export interface CountSum extends Span {
  total: number;
  before: number;
  added: number;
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
  /** Set if they are a whole sentence or its marked-off tail, which can be reworded with no change to the rest. */
  part?: 'sentence' | 'tail';
}

/** How a step's prose was understood. Spans count from the start of the step. */
export interface Reading {
  /** Only what is live. */
  actions: ReadAction[];
  /** Words that the grammar does not read. Those that may be a condition and a claim stand twice, once as each. */
  unread: Unread[];
  /** Shown, and not checked. */
  notes: Quote[];
  /** Commands under a condition or given as a choice. They are shown, and run only on request. */
  onRequest: Command[];
  commits: boolean;
  isGate: boolean;
  /** What its commands are known to do to files, if any does something. */
  effects?: Map<Command, Effect[]>;
  sum?: CountSum;
}

interface HasActions {
  actions: readonly (Run | { kind: Exclude<ReadAction['kind'], 'run'> | 'edit' })[];
}

export const runsIn = ({ actions }: HasActions): Run[] => actions.filter((action) => action.kind === 'run');

export const commandsIn = (step: HasActions): Command[] => runsIn(step).flatMap((run) => run.commands);

export const expectationsIn = (step: HasActions): Expectation[] => runsIn(step).flatMap((run) => run.expectations);

/** The unread words, each once. */
export const distinctUnread = ({ unread }: Reading): Unread[] =>
  unread.filter((one, at) => at === 0 || !contains(unread[at - 1]!, one));
