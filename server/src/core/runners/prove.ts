import { Ledger, MOST_TARGETS, restOf, sizeOf } from './ledger';
import type { Reader, Report, Runner } from './runner';
import { planOf, TapStream, testPointOf } from './tap-stream';

const FILE = /^(?:\[[\d:]+\] )?(\S+) \.{2,} (ok\b.*|skipped: .*|)$/;
const FILE_END = /^(?:ok(?: +\d+ ms.*)?$|Dubious, |Failed \d+\/\d+ subtests|No subtests run|All \d+ subtests passed)/;
const PROBLEM = /^(\S+) +\(Wstat: (\d+)(?: \([^)]*\))? Tests: (\d+) Failed: (\d+)\)/;
const SUMMARY = /^Files=(\d+), Tests=(\d+), /;

interface Problem {
  tests: number;
  failed: number;
  exitedBadly: boolean;
  badPlan: boolean;
}

/** Without -v prove does not show skips, and counts them as passes. */
class ProveReader implements Reader {
  /** What -v showed of each file. */
  private seen = new Ledger();
  private file = '';
  private stream: TapStream | undefined;
  private problems = new Map<string, Problem>();
  private lastProblem: Problem | undefined;

  constructor(private readonly report: Report) {}

  read(line: string): boolean {
    let match;
    if ((match = FILE.exec(line))) {
      this.endFile();
      this.file = match[1] ?? '';
      if (match[2] === '') this.stream = new TapStream();
    } else if (FILE_END.test(line)) {
      return this.endFile();
    } else if ((match = PROBLEM.exec(line))) {
      const [, file = '', status, tests, failed] = match;
      this.lastProblem = { tests: Number(tests), failed: Number(failed), exitedBadly: status !== '0', badPlan: false };
      if (this.problems.size < MOST_TARGETS) this.problems.set(file, this.lastProblem);
    } else if (this.lastProblem && line.startsWith('  Parse errors: ')) {
      this.lastProblem.badPlan = true;
    } else if ((match = SUMMARY.exec(line))) {
      this.finish(Number(match[1]), Number(match[2]));
    } else if (this.stream) {
      const point = testPointOf(line);
      if (point) this.stream.add(point);
      return point !== undefined || planOf(line) !== undefined || line.startsWith('# duration_ms ');
    }
    return false;
  }

  unfinished(): Ledger | undefined {
    const run = this.seen.uncounted();
    if (this.stream) run.merge(this.stream.seen());
    return sizeOf(run.tally) > 0 ? run : undefined;
  }

  private endFile(): boolean {
    const run = this.stream?.seen();
    this.stream = undefined;
    if (!run || sizeOf(run.tally) === 0) return false;
    run.attribute(this.file, run.tally);
    this.seen.merge(run);
    return true;
  }

  private finish(files: number, tests: number): void {
    this.endFile();
    const run = this.seen;
    const verbose = sizeOf(run.tally) === tests;
    if (!verbose) {
      const failed = [...this.problems.values()].reduce((sum, problem) => sum + problem.failed, 0);
      run.settle({ passed: restOf(tests, failed), failed, skipped: 0 });
      if (files === 1 && this.file && this.problems.size === 0) run.attribute(this.file, run.tally);
    }
    for (const [file, { tests, failed, exitedBadly, badPlan }] of this.problems) {
      if (tests === 0 && (exitedBadly || badPlan)) {
        run.markBroken(file);
        continue;
      }
      if (!verbose) run.attribute(file, { passed: restOf(tests, failed), failed });
      if (badPlan || (exitedBadly && failed === 0)) run.count({ failed: 1 }, file);
    }
    this.report(run);
    this.seen = new Ledger();
    this.problems = new Map();
    this.lastProblem = undefined;
    this.file = '';
  }
}

export const prove: Runner = {
  starts: / *(?:not )?ok\b|1\.\.\d|# duration_ms |Dubious|Failed \d|No subtests|All \d| {2}Parse errors|Files=/,
  keywords: /\.\. |\(Wstat: /,
  reader: (report) => new ProveReader(report),
};
