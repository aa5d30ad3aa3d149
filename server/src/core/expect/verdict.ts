import type { Span } from '../text/span';

/** `unknown`: the output does not show it either way, so a person must judge. */
export interface Ruling {
  result: 'held' | 'differs' | 'unknown';
  actual: string;
}

export interface Verdict extends Ruling {
  command: string;
  expected: string;
  /** The words that state it, counted from the start of the step. */
  span: Span;
  /** It is on the exit status of a command of which the plan states none. */
  implied?: boolean;
  /** It is on why a command fails, as the plan says it must. If unknown, a later pass of the same tests settles it. */
  ofReason?: boolean;
}

export const rule = (holds: boolean, actual: string): Ruling => ({ result: holds ? 'held' : 'differs', actual });

export const unknown = (actual: string): Ruling => ({ result: 'unknown', actual });

export const worst = <Item extends Ruling>(rulings: Item[]): Item | undefined =>
  rulings.find(({ result }) => result === 'differs') ??
  rulings.find(({ result }) => result === 'unknown') ??
  rulings[0];

export const best = (rulings: Ruling[]): Ruling =>
  rulings.find(({ result }) => result === 'held') ??
  rulings.find(({ result }) => result === 'unknown') ??
  rulings.at(-1)!;
