import type { Ledger } from './ledger';
import type { Reader, Report, Runner } from './runner';
import { planOf, TapStream, testPointOf, type TestPoint } from './tap-stream';

/** Raw TAP. A stream is held until the next begins, since its last lines may show that node:test wrote it. */
class TapReader implements Reader {
  private stream = new TapStream();
  /** Bare `ok name` lines, which are TAP only if a plan for just that many follows. */
  private unnumbered = new TapStream();
  private declared = false;
  /** The plan came after tests that it does not fit. */
  private strayPlan = false;
  private hasEmptyPlan = false;

  constructor(private readonly report: Report) {}

  read(line: string): boolean {
    const point = testPointOf(line);
    const plan = planOf(line);
    if (point) {
      if (this.beginsStream(point)) this.nextAtFirstTest();
      if (point.number !== undefined || this.awaitsTests()) this.stream.add(point);
      else if (point.indent === 0) this.unnumbered.add(point);
    } else if (line === '1..0' && this.declared && this.stream.plan === undefined) {
      // node:test prints this in the middle of its stream, for each file with no test to run.
      this.hasEmptyPlan = true;
    } else if (plan !== undefined) {
      const { unnumbered } = this;
      if (this.stream.plan !== undefined || this.stream.bailedOut || plan === 0) this.next();
      if (this.stream.size === 0 && unnumbered.size === plan) this.stream = unnumbered;
      this.unnumbered = new TapStream();
      this.stream.plan = plan;
      this.strayPlan = this.stream.size > 0 && this.stream.size !== plan;
    } else if (line.startsWith('TAP version ')) {
      this.next();
      this.declared = true;
    } else if (line.startsWith('Bail out!')) {
      this.stream.bailedOut = true;
    } else if (line.startsWith('# duration_ms ')) {
      this.reset();
    }
    return false;
  }

  unfinished(): Ledger | undefined {
    const { stream } = this;
    if (this.hasEmptyPlan && stream.size === 0) return stream.seen();
    // With no plan and no version, `ok 1` lines are home-made or some test's chatter.
    const isTap = stream.plan !== undefined || stream.bailedOut || (this.declared && stream.size > 0);
    return isTap ? stream.judged() : undefined;
  }

  private awaitsTests(): boolean {
    const { plan, size, numbered } = this.stream;
    if (numbered) return false;
    return plan === undefined ? this.declared : size < plan;
  }

  private beginsStream({ indent, number }: TestPoint): boolean {
    const { plan, size } = this.stream;
    if (number !== 1) return false;
    return plan === size || (indent === 0 && size > 0);
  }

  private nextAtFirstTest(): void {
    const { stream } = this;
    if (!this.strayPlan) return this.next();
    // The plan may head this stream rather than end the last, and nothing says which.
    this.report(stream.seen().uncounted());
    this.reset();
    this.stream.plan = stream.plan;
  }

  private next(): void {
    const run = this.unfinished();
    if (run) this.report(run);
    this.reset();
  }

  private reset(): void {
    this.stream = new TapStream();
    this.unnumbered = new TapStream();
    this.declared = this.strayPlan = this.hasEmptyPlan = false;
  }
}

export const tap: Runner = {
  starts: / *(?:not )?ok\b|1\.\.\d|TAP version |Bail out!|# duration_ms /,
  reader: (report) => new TapReader(report),
};
