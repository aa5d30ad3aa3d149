import type { Check } from './check';
import type { Observation } from './observer';
import { worst, type Ruling } from './verdict';

/** What a judge knows of the task, beyond the run. */
export interface TaskFacts {
  logPath?: string;
  /** Whether the task speaks of a test, file or module of this name. */
  mentions?: (name: string) => boolean;
}

/** All that a judge sees. None of it is the plan's prose. */
export interface Outcome extends TaskFacts {
  /** One for each command of the run. */
  seen: Observation[];
  /** Every expectation of the run, the one being judged included. */
  checks: Check[];
}

/** One kind of expectation. */
export interface Kind<Own> {
  /** In plain words, so that a person can see how the plan was read. */
  describe(check: Own): string;
  /** Gives nothing where other verdicts say all there is to say. */
  judge(check: Own, outcome: Outcome): Ruling | undefined;
  /** It says why a command fails. */
  isReason?: true;
}

/** What is said of several commands together must hold for each. */
export const forEach = ({ seen }: Outcome, judge: (one: Observation) => Ruling): Ruling => worst(seen.map(judge));
