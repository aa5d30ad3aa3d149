import { Ledger, restOf } from './ledger';
import type { Runner } from './runner';

/** Runners of which only the summary line is read. Each group is named for what it counts. */
const SUMMARIES = [
  // dotnet test: with VSTest, with the terminal logger, and with no test
  /^(?:Passed|Failed|Skipped)! +- Failed: +(?<failed>\d+), Passed: +\d+, Skipped: +(?<skipped>\d+), Total: +(?<total>\d+)/,
  /^Test summary: total: (?<total>\d+)[,;] failed: (?<failed>\d+)[,;] succeeded: \d+[,;] skipped: (?<skipped>\d+)/,
  /^No test (?:matches the given testcase filter|is available in)/,
  // Gradle, which counts only when a test fails
  /^(?<total>\d+) tests? completed, (?<failed>\d+) failed(?:, (?<skipped>\d+) skipped)?$/,
  // RSpec
  /^(?<total>\d+) examples?, (?<failed>\d+) failures?(?:, (?<skipped>\d+) pending)?(?:, (?<outside>\d+) errors? occurred outside of examples)?$/,
  // minitest
  /^(?<total>\d+) runs, \d+ assertions, (?<failed>\d+) failures, (?<errors>\d+) errors, (?<skipped>\d+) skips$/,
  // PHPUnit
  /^OK \((?<total>\d+) tests?, \d+ assertions?\)$/,
  /^Tests: (?<total>\d+), Assertions: \d+(?:, Errors: (?<errors>\d+))?(?:, Failures: (?<failed>\d+))?(?:, (?!Skipped|Incomplete)[A-Za-z ]+: \d+)*(?:, Skipped: (?<skipped>\d+))?(?:, Incomplete: (?<todo>\d+))?/,
  /^No tests executed!$/,
];

function runOf(line: string): Ledger | undefined {
  const match = SUMMARIES.find((summary) => summary.test(line))?.exec(line);
  if (!match) return undefined;
  const count = (group: string): number => Number(match.groups?.[group] ?? 0);
  const failed = count('failed') + count('errors');
  const skipped = count('skipped') + count('todo');
  const run = new Ledger().settle({ passed: restOf(count('total'), failed + skipped), failed, skipped });
  if (count('outside') > 0) run.markBroken('a spec file');
  return run;
}

export const oneLine: Runner = {
  starts: /(?:Passed|Failed|Skipped)! |Test summary: |No tests? |\d+ (?:test|example|runs)|OK \(|Tests: /,
  reader: (report) => ({
    read(line) {
      const run = runOf(line);
      if (run) report(run);
      return run !== undefined;
    },
  }),
};
