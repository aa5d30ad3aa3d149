import type { Span } from '../text/span';
import { shorten } from '../text/visible';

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
  /** It is on what any command must do, though the plan does not say so. */
  implied?: boolean;
  /** It is on why a command fails, as the plan says it must. If unknown, a later pass of the same tests settles it. */
  ofReason?: boolean;
}

export const held = (actual: string): Ruling => ({ result: 'held', actual });

export const differs = (actual: string): Ruling => ({ result: 'differs', actual });

export const unknown = (actual: string): Ruling => ({ result: 'unknown', actual });

export const heldIf = (holds: boolean, actual: string): Ruling => (holds ? held(actual) : differs(actual));

export const worst = (rulings: Ruling[]): Ruling =>
  rulings.find(({ result }) => result === 'differs') ??
  rulings.find(({ result }) => result === 'unknown') ??
  rulings[0]!;

/** A line of output, or an expected text, as a ruling quotes it. */
export const quoted = (line: string | undefined): string =>
  line === undefined ? 'no output' : `“${shorten(line.trim(), 200)}”`;
