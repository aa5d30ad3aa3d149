import type { Check } from '../expect/check';
import type { FailsBy } from '../expect/kinds/fails-by';
import type { Lines } from '../expect/kinds/lines';
import type { NamedTest } from '../expect/kinds/named-test';
import type { TestCount } from '../expect/kinds/test-count';
import type { Item, Token } from './tokens';

/** What a clause says besides a check. */
export type Order =
  | { kind: 'run'; commands: Item[] }
  /** The commands of an earlier step, or the latest ones, or the task's gate. */
  | { kind: 'repeat'; of: number | 'latest' | 'gate' }
  | { kind: 'copy'; from: string[]; to: string }
  | { kind: 'tree-is-clean' }
  | { kind: 'timeout'; milliseconds: number }
  | { kind: 'edits'; edits: Item[] }
  | { kind: 'other-edits' }
  | { kind: 'commit' }
  /** The commit adds the row, with the cells that the plan's header reads from these words. */
  | { kind: 'log-row' }
  | { kind: 'target-file' }
  /** Words that say nothing by themselves, and are read only if what they announce follows. */
  | { kind: 'announces'; what: 'command' | 'result' | 'either' }
  /** A code span with only a mark before it: what is printed, or why it fails. */
  | { kind: 'bare-text'; text: string; mayBeParaphrase: boolean }
  | { kind: 'nothing-else' }
  /** What differs may have differed before the task. */
  | { kind: 'may-differ' }
  | { kind: 'sum'; total: number; before: number; added: number }
  /** A run stops at what differs in any case. */
  | { kind: 'otherwise-stop' };

export type Meaning = Order | { kind: 'check'; check: Check };

const check = (one: Check): Meaning => ({ kind: 'check', check: one });

export const textsOf = (token: Token): string[] => token.items!.map(({ text }) => text);

export const textOf = (token: Token): string => token.items?.[0]!.text ?? token.key;

const isQuotation = ({ key }: Token): boolean => key === '<quote>';

export const announces = (what: 'command' | 'result' | 'either'): Meaning => ({ kind: 'announces', what });

export const bareText = (token: Token): Meaning => ({
  kind: 'bare-text',
  text: textOf(token),
  mayBeParaphrase: isQuotation(token),
});

export const PASSES = check({ kind: 'passes' });
export const TESTS_PASS = check({ kind: 'passes', ofTests: true });
export const SUCCEEDS = check({ kind: 'exit', code: 0 });
export const FAILS = check({ kind: 'fails' });
export const SILENT = check({ kind: 'silent' });
export const NO_ERROR = check({ kind: 'no-noise', of: 'error' });
export const NO_WARNING = check({ kind: 'no-noise', of: 'warning' });
export const NOTHING_TO_REPORT = check({ kind: 'nothing-to-report' });
export const ONLY_ERROR = check({ kind: 'only-error' });
export const OTHERS_PASS = check({ kind: 'others-pass' });
export const MAY_DIFFER: Meaning = { kind: 'may-differ' };

export const exits = (code: number): Meaning => check({ kind: 'exit', code });

export const topicPasses = (topic: Token): Meaning => check({ kind: 'passes', ofTests: true, topic: textOf(topic) });

export const packagesPass = (count: number): Meaning[] => [TESTS_PASS, check({ kind: 'package-count', count })];

/** To count failures is to say that the command fails. */
export function testCount(of: TestCount['of'], count: number, more?: Pick<TestCount, 'target' | 'isEvery'>): Meaning[] {
  const counted = check({ kind: 'test-count', of, count, ...more });
  return of === 'failed' && count > 0 ? [FAILS, counted] : [counted];
}

export const countIn = (of: TestCount['of'], count: number, target: Token): Meaning[] =>
  testCount(of, count, { target: textOf(target) });

export const every = (of: TestCount['of'], count: number): Meaning[] => testCount(of, count, { isEvery: true });

export function countSum(total: number, before: number, added: number): Meaning[] {
  return [...testCount('all', total), { kind: 'sum', total, before, added }];
}

export function named(names: Token, outcome: NamedTest['outcome']): Meaning[] {
  const checks = textsOf(names).map((name) => check({ kind: 'named-test', name, outcome }));
  return outcome === 'fails' || outcome === 'does not compile' ? [FAILS, ...checks] : checks;
}

export const errorCount = (count: number): Meaning[] =>
  count === 0 ? [NO_ERROR] : [FAILS, check({ kind: 'error-count', count })];

export const failsBy = (failure: FailsBy['failure']): Meaning => check({ kind: 'fails-by', failure });

export const reasons = (texts: Token, each?: boolean): Meaning[] =>
  textsOf(texts).map((text) => check({ kind: 'reason', text, each, mayBeParaphrase: isQuotation(texts) }));

export const notDefined = (names: Token): Meaning[] =>
  textsOf(names).map((name) => check({ kind: 'not-defined', name }));

export const prints = (texts: Token, where: 'line' | 'anywhere'): Meaning[] =>
  textsOf(texts).map((text) => check({ kind: 'prints', text, where, mayBeParaphrase: isQuotation(texts) }));

/** A line of "..." stands for output that is left out. */
export function linesCheck(shown: string[], others: Lines['others']): Lines {
  const isGap = (line: string): boolean => /^\s*(?:\.\.\.|…)\s*$/.test(line);
  const kept = shown.filter((line) => line.trim() !== '' && !isGap(line));
  return { kind: 'lines', lines: kept, others: shown.some(isGap) ? 'allowed' : others };
}

export const lines = (texts: Token, others: Lines['others']): Meaning => check(linesCheck(textsOf(texts), others));

export const omits = (texts: Token, atStart?: boolean): Meaning[] =>
  textsOf(texts).map((text) => check({ kind: 'omits', text, atStart }));

export const lineCount = (count: number): Meaning => check({ kind: 'line-count', count });

export const edgeLine = (edge: 'first' | 'last', text: Token, isPart?: boolean): Meaning =>
  check({ kind: 'edge-line', edge, text: textOf(text), isPart });

export const lists = (paths: Token, { only = false, withLog = false } = {}): Meaning =>
  check({ kind: 'lists', paths: textsOf(paths), only, withLog });

export const listsNot = (paths: Token): Meaning => check({ kind: 'lists-not', paths: textsOf(paths) });

export const lineChanges = (path: Token, added: number, removed: number): Meaning =>
  check({ kind: 'line-changes', path: textOf(path), added, removed });
