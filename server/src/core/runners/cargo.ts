import type { TestOutcome } from './test-run';
import { countOf, Ledger } from './ledger';
import type { Reader, Report, Runner } from './runner';

const TARGET = /^ +(?:Running (?:unittests )?(\S+\.rs) \(|(Doc-tests \S+)$)/;
const START = /^running \d+ tests?$/;
const TEST = /^test (.+?)(?: - should panic)? \.\.\. (ok|FAILED|ignored)(?:$|, )/;
const DOC_TEST = /\(line \d+\)/;
const QUIET_FAILURE = /^(\S+) --- FAILED$/;
const CAPTURED_OUTPUT = /^---- .+ stdout ----$/;
const SUMMARY = /^test result: (?:ok|FAILED)\. \d+ passed; \d+ failed; \d+ ignored/;
const EXITED_BADLY = /^error: (?:doc)?test failed, to rerun/;
const NOT_COMPILED = /^error: could not compile `([^`]+)` \((?:test "([^"]+)"|lib test|\w+ "([^"]+)" test)\)/;

const OUTCOME: Record<string, TestOutcome> = { ok: 'passed', FAILED: 'failed', ignored: 'skipped' };

class CargoReader implements Reader {
  quoting = false;
  private quotedRuns = 0;
  private target: string | undefined;
  /** Merged and standalone doctests are two runs under one heading. */
  private docTarget: string | undefined;
  private run: Ledger | undefined;

  constructor(private readonly report: Report) {}

  read(line: string): boolean {
    if (this.quoting) return this.readQuoted(line);
    if (SUMMARY.test(line)) return this.finish(line);
    let match;
    if ((match = TARGET.exec(line))) {
      this.abandon();
      this.target = match[1] ?? match[2];
    } else if (START.test(line)) {
      this.abandon();
      this.run = new Ledger();
    } else if ((match = NOT_COMPILED.exec(line))) {
      const run = new Ledger();
      run.markBroken(match[2] ?? match[3] ?? match[1] ?? '');
      this.report(run);
    } else if (!this.run) {
      return false;
    } else if ((match = TEST.exec(line) ?? QUIET_FAILURE.exec(line))) {
      const outcome = OUTCOME[match[2] ?? ''] ?? 'failed';
      this.run.name(match[1] ?? '', outcome);
      if (DOC_TEST.test(line)) this.target ??= this.docTarget;
      this.run.count({ [outcome]: 1 });
    } else if (CAPTURED_OUTPUT.test(line)) {
      this.quoting = true;
    } else if (EXITED_BADLY.test(line)) {
      // The binary died before its summary, taking at least one test with it.
      this.run.count({ failed: 1 });
      this.abandon();
    } else {
      return false;
    }
    return true;
  }

  unfinished(): Ledger | undefined {
    // Home-made scripts print `running 3 tests` too, so that line alone proves nothing.
    return this.target === undefined ? undefined : this.run?.uncounted();
  }

  private readQuoted(line: string): boolean {
    if (START.test(line)) this.quotedRuns++;
    else if (SUMMARY.test(line) && this.quotedRuns > 0) this.quotedRuns--;
    else if (SUMMARY.test(line)) this.finish(line);
    return true;
  }

  private finish(summary: string): boolean {
    const run = (this.run ?? new Ledger()).settle({
      passed: countOf(summary, 'passed'),
      failed: countOf(summary, 'failed'),
      skipped: countOf(summary, 'ignored'),
    });
    if (this.target !== undefined) run.attribute(this.target, run.tally);
    this.report(run);
    if (this.target?.startsWith('Doc-tests ')) this.docTarget = this.target;
    this.run = this.target = undefined;
    this.quoting = false;
    return true;
  }

  private abandon(): void {
    if (!this.run) return;
    if (this.target !== undefined || this.run.tally.failed > 0) this.report(this.run.uncounted());
    this.run = this.target = undefined;
  }
}

export const cargo: Runner = {
  starts: / +(?:Running|Doc-tests) |running \d|test |---- |error: /,
  keywords: / --- FAILED/,
  reader: (report) => new CargoReader(report),
};
