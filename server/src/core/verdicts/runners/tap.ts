import type { Ledger } from './ledger';
import type { Reader, Report, Runner } from './runner';
import { planOf, TapStream, testPointOf, type TestPoint } from './tap-stream';

/** Raw TAP. A stream is held until the next begins, since its last lines may show that node:test wrote it. */
class TapReader implements Reader {
  private stream = new TapStream();
  /** Bare `ok name` lines, which are TAP only if a plan for just that many follows. */
  private unnumbered = new TapStream();
  private declared = false;

  constructor(private readonly report: Report) {}

  read(line: string): boolean {
    const point = testPointOf(line);
    const plan = planOf(line);
    if (point) {
      if (this.beginsStream(point)) this.next();
      if (point.number !== undefined || this.awaitsTests()) this.stream.add(point);
      else if (point.indent === 0) this.unnumbered.add(point);
    } else if (plan !== undefined) {
      const { unnumbered } = this;
      if (this.stream.plan !== undefined) this.next();
      if (this.stream.size === 0 && unnumbered.size === plan) this.stream = unnumbered;
      this.unnumbered = new TapStream();
      this.stream.plan = plan;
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
    // With no plan and no version, `ok 1` lines are home-made or some test's chatter.
    const isTap = stream.plan !== undefined || stream.bailedOut || (this.declared && stream.size > 0);
    return isTap ? stream.judged() : undefined;
  }

  private awaitsTests(): boolean {
    const { plan, size } = this.stream;
    return plan === undefined ? this.declared : size < plan;
  }

  private beginsStream({ indent, number }: TestPoint): boolean {
    const { plan, size } = this.stream;
    if (number !== 1) return false;
    return plan === size || (indent === 0 && size > 0);
  }

  private next(): void {
    const run = this.unfinished();
    if (run) this.report(run);
    this.reset();
  }

  private reset(): void {
    this.stream = new TapStream();
    this.unnumbered = new TapStream();
    this.declared = false;
  }
}

export const tap: Runner = {
  starts: / *(?:not )?ok\b|1\.\.\d|TAP version |Bail out!|# duration_ms /,
  reader: (report) => new TapReader(report),
};
