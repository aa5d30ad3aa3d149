import type { TestOutcome } from './test-run';
import { countOf, Ledger, sizeOf } from './ledger';
import type { Reader, Report, Runner } from './runner';

const FILE = /^ ?(?:PASS|FAIL) {1,2}(?:\S+ {1,2})?(?:\.\/)?(\S+\.[cm]?[jt]sx?)(?: \(.+\))?$/;
const TEST = /^ +(✓|√|✕|×|○ skipped|✎ todo) (.+?)(?: \([\d.]+ m?s\))?$/;
const FAILURE = /^ {2}● (.+)/;
const SUITES = /^Test Suites: .*\b(\d+) total$/;
const SUMMARY = /^Tests: {2,}(?:\d+ [a-z]+, )*\d+ total$/;
const NO_TESTS = /^No tests found, exiting with code \d/;

const OUTCOME: Record<string, TestOutcome> = { '✓': 'passed', '√': 'passed', '✕': 'failed', '×': 'failed' };

class JestReader implements Reader {
  private run = new Ledger();
  private file: string | undefined;
  private onlyFile = false;

  constructor(private readonly report: Report) {}

  read(line: string): boolean {
    let match;
    if ((match = FILE.exec(line))) {
      this.file = match[1];
    } else if ((match = SUITES.exec(line))) {
      this.onlyFile = match[1] === '1';
    } else if (SUMMARY.test(line) || NO_TESTS.test(line)) {
      this.finish(line);
    } else if (this.file === undefined) {
      return false;
    } else if ((match = TEST.exec(line))) {
      const outcome = OUTCOME[match[1] ?? ''] ?? 'skipped';
      this.run.name(match[2] ?? '', outcome);
      this.run.count({ [outcome]: 1 }, this.file);
    } else if ((match = FAILURE.exec(line))) {
      if (match[1] === 'Test suite failed to run') this.run.markBroken(this.file);
      else if (match[1] !== 'Console') this.run.name(match[1]?.split(' › ').at(-1) ?? '', 'failed');
    } else {
      return false;
    }
    return true;
  }

  private finish(summary: string): void {
    const run = this.run.settle({
      passed: countOf(summary, 'passed'),
      failed: countOf(summary, 'failed'),
      skipped: countOf(summary, 'skipped', 'todo'),
    });
    if (this.onlyFile && this.file && run.targets.size === 0 && sizeOf(run.tally) > 0) {
      run.attribute(this.file, run.tally);
    }
    // Warnings are headed by the same bullet as failures.
    if (run.tally.failed === 0) run.forget('failed');
    this.report(run);
    this.run = new Ledger();
    this.file = undefined;
    this.onlyFile = false;
  }
}

export const jest: Runner = {
  starts: / ?(?:PASS|FAIL) | +[✓√✕×○✎●] |Test Suites: |Tests: |No tests found/,
  reader: (report) => new JestReader(report),
};
