import { emptyTally, Ledger, sizeOf } from './ledger';
import type { Reader, Report, Runner } from './runner';
import type { TestOutcome } from './test-run';

const START = /^Running (\d+) tests? using \d+ workers?/;
const TEST = /^ +(✓|ok|✘|x|-) +\d+ (?:\[.+?\] › )?(\S+?):\d+:\d+ › (.+?)(?: \(retry #\d+\))?(?: \([\d.]+\w+\))?$/;
const LISTED = /^ {4}(?:\[.+?\] › )?\S+:\d+:\d+ › (.+?)[ ─]*$/;
const COUNT = /^ {2}(\d+) (passed|flaky|failed|interrupted|skipped|did not run)(?: \(.+\))?$/;
const NO_TESTS = /^Error: No tests found\.?$/;

function outcomeOf(word: string): TestOutcome {
  if (/^(?:✓|ok|passed|flaky)$/.test(word)) return 'passed';
  return /^(?:✘|x|failed|interrupted)$/.test(word) ? 'failed' : 'skipped';
}

/** The summary has no last line: it is over when its counts reach the number of tests. */
class PlaywrightReader implements Reader {
  private run = new Ledger();
  private summary = emptyTally();
  private expected: number | undefined;
  private listsFailures = false;

  constructor(private readonly report: Report) {}

  get quoting(): boolean {
    return this.expected !== undefined && sizeOf(this.summary) < this.expected;
  }

  read(line: string): boolean {
    let match;
    if ((match = START.exec(line))) {
      const previous = this.unfinished();
      if (previous) this.report(previous);
      [this.run, this.summary, this.expected] = [new Ledger(), emptyTally(), Number(match[1])];
      this.listsFailures = false;
    } else if (NO_TESTS.test(line)) {
      this.report(new Ledger());
    } else if (this.listsFailures && (match = LISTED.exec(line))) {
      this.run.name(match[1]!, 'failed');
    } else if (!this.quoting) {
      return false;
    } else if ((match = COUNT.exec(line))) {
      this.summary[outcomeOf(match[2]!)] += Number(match[1]);
      this.listsFailures = match[2] === 'failed';
    } else if ((match = TEST.exec(line))) {
      const outcome = outcomeOf(match[1]!);
      // A failed try may pass when it is retried, so failures are named from the summary.
      if (outcome !== 'failed') this.run.name(match[3]!, outcome);
      this.run.count({ [outcome]: 1 }, match[2]!);
    }
    return true;
  }

  unfinished(): Ledger | undefined {
    if (this.expected === undefined) return undefined;
    return this.quoting ? this.run.uncounted() : this.run.copy().settle({ ...this.summary });
  }
}

export const playwright: Runner = {
  starts: /Running \d|Error: No tests| +(?:✓|ok|✘|x|-) +\d| {2}\d+ [a-z]| {4}\S.* › /,
  reader: (report) => new PlaywrightReader(report),
};
