import type { Tally } from './test-run';
import { Ledger, OUTCOMES } from './ledger';
import type { Reader, Report, Runner } from './runner';

const TEST = /^ {2,}(?:([✔✓√])|(-)|\d+\)) (.+?)(?: \(\d+ms\))?$/;
const PASSING = /^ {2}(\d+) passing \(\d+(?:ms|[smhd])\)$/;
const NOT_PASSING = /^ {2}(\d+) (pending|failing)$/;
const FAILURE_DETAIL = /^ {2}(\d+)\) /;

/** mocha prints no file names, and a suite's heading looks like any logged line, so there are no targets. */
class MochaReader implements Reader {
  private listed = new Ledger();
  /** The last run, held back because its summary takes up to three lines. */
  private last: { listed: Ledger; summary: Tally } | undefined;
  private detailsLeft = 0;

  constructor(private readonly report: Report) {}

  read(line: string): boolean {
    let match;
    if ((match = PASSING.exec(line))) {
      const previous = this.unfinished();
      if (previous) this.report(previous);
      this.last = { listed: this.listed, summary: { passed: Number(match[1]), failed: 0, skipped: 0 } };
      this.listed = new Ledger();
      this.detailsLeft = 0;
    } else if (this.last && (match = NOT_PASSING.exec(line))) {
      if (match[2] === 'pending') this.last.summary.skipped ||= Number(match[1]);
      else this.detailsLeft = this.last.summary.failed ||= Number(match[1]);
    } else if (this.detailsLeft > 0) {
      if (FAILURE_DETAIL.test(line)) this.detailsLeft--;
    } else if ((match = TEST.exec(line))) {
      const outcome = match[1] ? 'passed' : match[2] ? 'skipped' : 'failed';
      this.listed.name(match[3] ?? '', outcome);
      this.listed.count({ [outcome]: 1 });
    }
    return false;
  }

  unfinished(): Ledger | undefined {
    if (!this.last) return undefined;
    const { listed, summary } = this.last;
    const run = listed.copy();
    for (const outcome of OUTCOMES) if (listed.tally[outcome] > summary[outcome]) run.forget(outcome);
    return run.settle({ ...summary });
  }
}

export const mocha: Runner = {
  starts: / {2,}(?:[✔✓√-] |\d+(?:\) | passing| pending| failing))/,
  reader: (report) => new MochaReader(report),
};
