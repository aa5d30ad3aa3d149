import { countOf, Ledger, restOf } from './ledger';
import type { Reader, Report, Runner } from './runner';
import type { TestOutcome } from './test-run';

const FILE = /^running \d+ tests? from (?:\.\/)?(.+)$/;
const TEST = /^( *)(.+) \.\.\. (ok|FAILED|ignored|cancelled) \(/;
const UNCAUGHT = /^Uncaught error from (?:\.\/)?(.+) FAILED$/;
const SUMMARY = /^(?:ok|FAILED) \| \d+ passed.* \| \d+ failed/;

const OUTCOME: Record<string, TestOutcome> = { ok: 'passed', ignored: 'skipped' };

/** Counts tests. Their steps are named but not counted. */
class DenoReader implements Reader {
  private run = new Ledger();
  private file: string | undefined;

  constructor(private readonly report: Report) {}

  get quoting(): boolean {
    return this.file !== undefined;
  }

  read(line: string): boolean {
    let match;
    if ((match = FILE.exec(line))) {
      this.file = match[1];
    } else if ((match = UNCAUGHT.exec(line))) {
      this.run.markBroken(match[1]!);
    } else if (SUMMARY.test(line)) {
      const failed = restOf(countOf(line, 'failed'), this.run.broken.size);
      this.report(this.run.settle({ passed: countOf(line, 'passed'), failed, skipped: countOf(line, 'ignored') }));
      [this.run, this.file] = [new Ledger(), undefined];
    } else if (this.file !== undefined && (match = TEST.exec(line))) {
      const outcome = OUTCOME[match[3]!] ?? 'failed';
      this.run.name(match[2]!, outcome);
      if (match[1] === '') this.run.count({ [outcome]: 1 }, this.file);
    } else {
      return false;
    }
    return true;
  }

  unfinished(): Ledger | undefined {
    return this.quoting ? this.run.uncounted() : undefined;
  }
}

export const deno: Runner = {
  starts: /running \d|Uncaught error|(?:ok|FAILED) \| /,
  keywords: / \.\.\. /,
  reader: (report) => new DenoReader(report),
};
