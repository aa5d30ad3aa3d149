import { countOf, Ledger, restOf } from './ledger';
import type { Reader, Report, Runner } from './runner';
import type { TestOutcome } from './test-run';

const START = /^bun test v\d/;
const FILE = /^(?:::group::)?(\S+\.[cm]?[jt]sx?):$/;
const TEST = /^(\((?:pass|fail|skip|todo)\)|[✓✗»✎]) (.+?)(?: \[[\d.]+m?s\])?$/;
const UNHANDLED = /^# Unhandled error between tests$/;
const COUNT = /^ +\d+ (?:pass|fail|skip|todo|errors?)$/;
const RECAP = /^\d+ tests? (?:skipped|failed|todo):$/;
const END = /^Ran \d+ tests? across \d+ files?\./;
const NO_TESTS =
  /^(?:error: regex .* matched 0 tests|The following filters did not match|No tests found!|error: 0 test files)/;

const OUTCOME: Record<string, TestOutcome> = { '(pass)': 'passed', '✓': 'passed', '(fail)': 'failed', '✗': 'failed' };

class BunReader implements Reader {
  private run = new Ledger();
  private counts = '';
  private file: string | undefined;
  quoting = false;

  constructor(private readonly report: Report) {}

  read(line: string): boolean {
    let match;
    if (START.test(line)) {
      [this.run, this.counts, this.file, this.quoting] = [new Ledger(), '', undefined, true];
    } else if (COUNT.test(line)) {
      this.counts = this.counts.slice(-200) + line;
      return false;
    } else if (END.test(line) || (this.quoting && NO_TESTS.test(line))) {
      this.finish();
    } else if (!this.quoting) {
      return false;
    } else if ((match = FILE.exec(line)) || RECAP.test(line)) {
      this.file = match?.[1];
    } else if (this.file !== undefined && UNHANDLED.test(line)) {
      this.run.markBroken(this.file);
    } else if (this.file !== undefined && (match = TEST.exec(line))) {
      const outcome = OUTCOME[match[1]!] ?? 'skipped';
      this.run.name(match[2]!, outcome);
      this.run.count({ [outcome]: 1 }, this.file);
    }
    return true;
  }

  unfinished(): Ledger | undefined {
    return this.quoting ? this.run.uncounted() : undefined;
  }

  private finish(): void {
    const { run, counts } = this;
    const failed = restOf(countOf(counts, 'fail'), run.broken.size);
    this.report(run.settle({ passed: countOf(counts, 'pass'), failed, skipped: countOf(counts, 'skip', 'todo') }));
    [this.run, this.counts, this.quoting] = [new Ledger(), '', false];
  }
}

export const bun: Runner = {
  starts:
    /bun test |\S+[jt]sx?:$|\([a-z]{4}\) |[✓✗»✎] |# Unhandled| +\d+ [pfste]|\d+ tests? |Ran \d|error: |The following|No tests/,
  reader: (report) => new BunReader(report),
};
