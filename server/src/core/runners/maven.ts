import { Ledger, restOf, sizeOf } from './ledger';
import type { Reader, Report, Runner } from './runner';

const LEVEL = /^\[(?:INFO|WARNING|ERROR)\] /;
const COUNTS =
  /^Tests run: (\d+), Failures: (\d+), Errors: (\d+), Skipped: (\d+)(?:, Flakes: \d+)?(, Time elapsed.*)?$/;
const CLASS = / --? in ([\w.$]+)$/;
const FAILURE = /^(?:[\w.$]+\.)?([\w$]+)\S* +(?:-- )?Time elapsed: .* <<< (?:FAILURE|ERROR)!$/;
const NO_TESTS = /^(?:No tests to run|Tests are skipped)\.$|^Failed to execute .*: No tests (?:were executed|matching)/;

/** Surefire prints counts for each class, and then their total for each module. */
class MavenReader implements Reader {
  private run = new Ledger();

  constructor(private readonly report: Report) {}

  read(whole: string): boolean {
    const line = whole.replace(LEVEL, '');
    let match;
    if ((match = COUNTS.exec(line))) {
      const [total = 0, failures = 0, errors = 0, skipped = 0] = match.slice(1, 5).map(Number);
      const tally = { passed: restOf(total, failures + errors + skipped), failed: failures + errors, skipped };
      if (match[5] === undefined) this.finish(this.run.settle(tally));
      else this.run.count(tally, ...(CLASS.exec(line)?.slice(1) ?? []));
    } else if ((match = FAILURE.exec(line))) {
      this.run.name(match[1]!, 'failed');
    } else if (line !== whole && NO_TESTS.test(line)) {
      this.finish(this.run);
    } else {
      return false;
    }
    return true;
  }

  unfinished(): Ledger | undefined {
    return sizeOf(this.run.tally) > 0 ? this.run.uncounted() : undefined;
  }

  private finish(run: Ledger): void {
    this.report(run);
    this.run = new Ledger();
  }
}

export const maven: Runner = {
  starts: /(?:\[[A-Z]+\] )?(?:Tests run: |No tests to|Tests are skipped|Failed to execute)/,
  keywords: / <<< /,
  reader: (report) => new MavenReader(report),
};
