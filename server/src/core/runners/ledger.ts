import type { Tally, TestOutcome, TestRun } from './test-run';

export const MOST_TARGETS = 5000;
/** The cap on named failures, and apart from them on other named tests, so that neither crowds out the other. */
export const MOST_TESTS = 10_000;

export const OUTCOMES = ['passed', 'failed', 'skipped'] as const;

export const emptyTally = (): Tally => ({ passed: 0, failed: 0, skipped: 0 });

export const sizeOf = (tally: Tally): number => tally.passed + tally.failed + tally.skipped;

export const sameTally = (a: Tally, b: Tally): boolean => OUTCOMES.every((outcome) => a[outcome] === b[outcome]);

/** What is left of a total. In a garbled report, a part can be larger than its whole. */
export const restOf = (total: number, taken: number): number => Math.max(0, total - taken);

export function addTally(sum: Tally, more: Partial<Tally>): Tally {
  sum.passed += more.passed ?? 0;
  sum.failed += more.failed ?? 0;
  sum.skipped += more.skipped ?? 0;
  return sum;
}

/** Sums the counts before the given words in a summary such as `1 failed, 4 passed`. */
export function countOf(summary: string, ...words: string[]): number {
  let sum = 0;
  for (const [, count, word = ''] of summary.matchAll(/\b(\d+) ([a-z]+)/g)) {
    if (words.includes(word)) sum += Number(count);
  }
  return sum;
}

/** A `TestRun` in the making, of bounded size. */
export class Ledger {
  tally = emptyTally();
  counted = true;
  readonly targets = new Map<string, Tally>();
  readonly broken = new Set<string>();
  private readonly failures = new Set<string>();
  private readonly others = new Map<string, TestOutcome>();

  /** Adds to the total and to each of the targets. */
  count(tally: Partial<Tally>, ...targets: string[]): void {
    addTally(this.tally, tally);
    for (const target of targets) this.attribute(target, tally);
  }

  /** Adds to a target but not to the total. */
  attribute(target: string, tally: Partial<Tally>): void {
    const known = this.targets.get(target);
    if (known) addTally(known, tally);
    else if (this.targets.size < MOST_TARGETS) this.targets.set(target, addTally(emptyTally(), tally));
  }

  /** Of tests that share a name, a failure outranks a pass, and a pass a skip. */
  name(test: string, outcome: TestOutcome): void {
    if (test === '') return;
    if (outcome === 'failed') {
      if (this.failures.size < MOST_TESTS) this.failures.add(test);
    } else if (this.others.has(test) ? outcome === 'passed' : this.others.size < MOST_TESTS) {
      this.others.set(test, outcome);
    }
  }

  markBroken(target: string): void {
    if (this.broken.size < MOST_TARGETS) this.broken.add(target);
  }

  /** Takes the runner's own total. Targets counted line by line stand only if they added up to it. */
  settle(summary: Tally): this {
    if (!sameTally(this.tally, summary)) this.targets.clear();
    this.tally = summary;
    return this;
  }

  /** Forgets the names with this outcome, for when some of them may be stray output. */
  forget(outcome: TestOutcome): void {
    if (outcome === 'failed') this.failures.clear();
    for (const [test, known] of this.others) if (known === outcome) this.others.delete(test);
  }

  merge(run: Ledger): this {
    addTally(this.tally, run.tally);
    this.counted &&= run.counted;
    for (const [target, tally] of run.targets) this.attribute(target, tally);
    for (const target of run.broken) this.markBroken(target);
    for (const test of run.failures) this.name(test, 'failed');
    for (const [test, outcome] of run.others) this.name(test, outcome);
    return this;
  }

  copy(): Ledger {
    return new Ledger().merge(this);
  }

  /** A copy for a run that showed no total, whose tally is therefore a lower bound. */
  uncounted(): Ledger {
    const run = this.copy();
    run.counted = false;
    run.targets.clear();
    return run;
  }

  toTestRun(): TestRun {
    const tests = new Map<string, TestOutcome>();
    for (const test of this.failures) tests.set(test, 'failed');
    for (const [test, outcome] of this.others) if (!tests.has(test)) tests.set(test, outcome);
    return { ...this.tally, targets: this.targets, tests, broken: [...this.broken], counted: this.counted };
  }
}
