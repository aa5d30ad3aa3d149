import type { TestOutcome } from './test-run';
import { countOf, Ledger, restOf } from './ledger';
import type { Reader, Report, Runner } from './runner';

const START = /^ (?:RUN|DEV) {2}v\d/;
const FILE = /^ [✓❯×↓] (?:\|[^|]+\| )?(\S+) +\((\d+) tests?((?: \| \d+ [a-z]+)*)\)/;
const TEST = /^( +)([✓×↓□]) (?:\|[^|]+\| )?(.+?)(?: \d+ms)?$/;
const FAILURE = /^ FAIL {2}(?:\|[^|]+\| )?(\S+) (?:> (.+)|\[ .+ \])$/;
const NO_TESTS = /^No test files found, exiting/;
const SUMMARY = /^ +Tests {2}(?:no tests$|\d+ [a-z].*\(\d+\)$)/;

const OUTCOME: Record<string, TestOutcome> = { '✓': 'passed', '×': 'failed' };

class VitestReader implements Reader {
  private run = new Ledger();
  private running = false;

  constructor(private readonly report: Report) {}

  read(line: string): boolean {
    let match;
    if (START.test(line)) {
      this.run = new Ledger();
      this.running = true;
    } else if (SUMMARY.test(line) || NO_TESTS.test(line)) {
      const passed = countOf(line, 'passed');
      const skipped = countOf(line, 'skipped', 'todo', 'expected');
      this.report(this.run.settle({ passed, failed: countOf(line, 'failed'), skipped }));
      this.run = new Ledger();
      this.running = false;
    } else if ((match = FILE.exec(line))) {
      const [, file = '', tests, details = ''] = match;
      const failed = countOf(details, 'failed');
      const skipped = countOf(details, 'skipped', 'todo');
      if (tests !== '0') this.run.count({ passed: restOf(Number(tests), failed + skipped), failed, skipped }, file);
    } else if ((match = FAILURE.exec(line))) {
      const [, file = '', test] = match;
      if (test === undefined) this.run.markBroken(file);
      else this.run.name(test, 'failed');
    } else if (this.running && (match = TEST.exec(line))) {
      this.readTest(match[3] ?? '', OUTCOME[match[2] ?? ''] ?? 'skipped', match[1] === ' ');
    } else {
      return false;
    }
    return true;
  }

  /** The verbose reporter starts each test with its file; the default one lists some under a counted file. */
  private readTest(path: string, outcome: TestOutcome, verbose: boolean): void {
    const split = path.indexOf(' > ');
    if (!verbose) return this.run.name(path, outcome);
    if (split < 0) return;
    this.run.name(path.slice(split + 3), outcome);
    this.run.count({ [outcome]: 1 }, path.slice(0, split));
  }
}

export const vitest: Runner = {
  starts: / (?:RUN|DEV|FAIL) {2}| +(?:[✓❯×↓□] |Tests {2})|No test files/,
  reader: (report) => new VitestReader(report),
};
