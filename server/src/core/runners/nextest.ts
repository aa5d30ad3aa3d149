import { countOf, Ledger } from './ledger';
import type { Reader, Report, Runner } from './runner';

const START = /^ +Starting \d+ tests? across \d+ binar/;
const TEST = /^ +(?:TRY \d+ )?(PASS|LEAK|FAIL|TIMEOUT|ABORT|SIG[A-Z]+) \[ *[\d.]+s\] (?:\(.+?\) )?(\S+) (\S+)$/;
const SUMMARY = /^ +Summary \[ *[\d.]+s\] [\d/]+ tests? run: (.*)/;

/** cargo-nextest. The output of the tests, which is that of `cargo test`, is hidden from the other readers. */
class NextestReader implements Reader {
  private run = new Ledger();
  quoting = false;

  constructor(private readonly report: Report) {}

  read(line: string): boolean {
    let match;
    if (START.test(line)) {
      [this.run, this.quoting] = [new Ledger(), true];
    } else if ((match = SUMMARY.exec(line))) {
      const counts = match[1]!;
      const failed = countOf(counts, 'failed', 'timed', 'exec');
      // After a retry that passed, the failed try is no failure.
      if (failed === 0) this.run.forget('failed');
      // Skipped tests, those filtered out among them, have no lines of their own.
      const skipped = countOf(counts, 'skipped');
      this.run.count({ skipped });
      this.report(this.run.settle({ passed: countOf(counts, 'passed'), failed, skipped }));
      [this.run, this.quoting] = [new Ledger(), false];
    } else if (this.quoting && (match = TEST.exec(line))) {
      const outcome = /PASS|LEAK/.test(match[1]!) ? 'passed' : 'failed';
      this.run.name(match[3]!, outcome);
      this.run.count({ [outcome]: 1 }, match[2]!);
    } else {
      return false;
    }
    return true;
  }

  unfinished(): Ledger | undefined {
    return this.quoting ? this.run.uncounted() : undefined;
  }
}

export const nextest: Runner = {
  starts: / +(?:Starting \d|Summary \[|TRY \d|[A-Z]+ \[)/,
  reader: (report) => new NextestReader(report),
};
