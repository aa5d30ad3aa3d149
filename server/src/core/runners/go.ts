import type { TestOutcome } from './test-run';
import { Ledger, sizeOf } from './ledger';
import type { Reader, Report, Runner } from './runner';

const TOP_LEVEL_START = /^=== RUN {3}[^/]+$/;
const TEST = /^( *)--- (PASS|FAIL|SKIP): (\S+) \(\d/;
const PACKAGE = /^(ok {2}|FAIL|\? {3})\t(\S+)[\t ](?=[\d([])(.*)/;

const OUTCOME: Record<string, TestOutcome> = { PASS: 'passed', FAIL: 'failed', SKIP: 'skipped' };

/** Counts test functions. Subtests are named but not counted. */
class GoReader implements Reader {
  private run = new Ledger();
  private started = 0;

  constructor(private readonly report: Report) {}

  read(line: string): boolean {
    let match;
    if (TOP_LEVEL_START.test(line)) {
      this.started++;
    } else if ((match = TEST.exec(line))) {
      const [, indent, word = '', name = ''] = match;
      const outcome = OUTCOME[word] ?? 'failed';
      this.run.name(name, outcome);
      if (indent === '') this.run.count({ [outcome]: 1 });
    } else if ((match = PACKAGE.exec(line))) {
      this.finish(match[2] ?? '', match[1] === 'FAIL', match[3] ?? '');
    } else {
      return false;
    }
    return true;
  }

  unfinished(): Ledger | undefined {
    return this.started > 0 ? this.run.uncounted() : undefined;
  }

  private finish(name: string, failed: boolean, note: string): void {
    const { run, started } = this;
    if (/^\[(?:build|setup) failed\]/.test(note)) {
      run.markBroken(name);
    } else {
      const empty = /\[no (?:test files|tests to run)\]/.test(note);
      run.counted = empty || (started > 0 && started === sizeOf(run.tally));
      // A panic or an exit fails the package without failing a test.
      if (failed && run.tally.failed === 0) run.count({ failed: 1 });
      // Without -v, `ok` says that some test ran and none failed.
      if (!failed && !empty && sizeOf(run.tally) === 0) run.count({ passed: 1 });
      if (run.counted || !failed) run.attribute(name, run.tally);
    }
    this.report(run);
    this.run = new Ledger();
    this.started = 0;
  }
}

export const go: Runner = {
  starts: /=== RUN| *--- [PFS]|(?:ok {2}|FAIL|\? {3})\t/,
  reader: (report) => new GoReader(report),
};
