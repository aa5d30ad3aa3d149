import { Ledger, restOf, sizeOf } from './ledger';
import type { Reader, Report, Runner } from './runner';

const TEST = /^ *\d+\/\d+ Test +#\d+: (.+?) \.+ *(Passed|\*\*\*(?:Skipped|Not Run \(Disabled\))?)/;
const SUMMARY = /^\d+% tests passed(?:, (\d+) tests? failed)? out of (\d+)$/;

/** The summary counts a skipped test as passed, and leaves out a disabled one. */
class CtestReader implements Reader {
  private run = new Ledger();
  private disabled = 0;

  constructor(private readonly report: Report) {}

  read(line: string): boolean {
    let match;
    if ((match = TEST.exec(line))) {
      const outcome = match[2] === 'Passed' ? 'passed' : match[2] === '***' ? 'failed' : 'skipped';
      if (match[2]!.includes('Disabled')) this.disabled++;
      this.run.name(match[1]!, outcome);
      this.run.count({ [outcome]: 1 });
    } else if ((match = SUMMARY.exec(line)) || line === 'No tests were found!!!') {
      const failed = Number(match?.[1] ?? 0);
      const { skipped } = this.run.tally;
      const passed = restOf(Number(match?.[2] ?? 0) + this.disabled, failed + skipped);
      this.report(this.run.settle({ passed, failed, skipped }));
      [this.run, this.disabled] = [new Ledger(), 0];
    } else {
      return false;
    }
    return true;
  }

  unfinished(): Ledger | undefined {
    return sizeOf(this.run.tally) > 0 ? this.run.uncounted() : undefined;
  }
}

export const ctest: Runner = {
  starts: / *\d+\/\d+ Test |\d+% tests|No tests were/,
  reader: (report) => new CtestReader(report),
};
