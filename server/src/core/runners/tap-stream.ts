import type { TestOutcome } from './test-run';
import { Ledger, sizeOf } from './ledger';

export interface TestPoint {
  indent: number;
  number: number | undefined;
  name: string;
  outcome: TestOutcome;
}

const TEST_POINT = /^( *)(not )?ok(?: (\d+))?(?: (.*))?$/;
const DIRECTIVE = /(?<!\\)# ?(?:skip|todo\b)/i;
const PLAN = /^1\.\.(\d+) *(?:#.*)?$/;

export function testPointOf(line: string): TestPoint | undefined {
  const match = TEST_POINT.exec(line);
  if (!match) return undefined;
  const [, indent = '', not, number, text = ''] = match;
  const directive = text.search(DIRECTIVE);
  const name = directive < 0 ? text : text.slice(0, directive);
  // Only TODO excuses a failure.
  const excused = directive >= 0 && (!not || /^# ?todo/i.test(text.slice(directive)));
  return {
    indent: indent.length,
    number: number === undefined ? undefined : Number(number),
    name: name
      .replace(/^- /, '')
      .replace(/\\([#\\])/g, '$1')
      .trim(),
    outcome: excused ? 'skipped' : not ? 'failed' : 'passed',
  };
}

export function planOf(line: string): number | undefined {
  const match = PLAN.exec(line);
  return match ? Number(match[1]) : undefined;
}

/** The output of one TAP program. Subtests are named, and counted as their parent alone. */
export class TapStream {
  plan: number | undefined;
  bailedOut = false;
  private readonly run = new Ledger();
  private firstNumber: number | undefined;

  get size(): number {
    return sizeOf(this.run.tally);
  }

  get numbered(): boolean {
    return this.firstNumber !== undefined;
  }

  add(point: TestPoint): void {
    this.run.name(point.name, point.outcome);
    if (point.indent > 0) return;
    this.firstNumber ??= point.number;
    this.run.count({ [point.outcome]: 1 });
  }

  /** The tests seen, without judging them against the plan. */
  seen(): Ledger {
    return this.run.copy();
  }

  judged(): Ledger {
    // Numbers that start late mean that the head was cut off, as by `tail`.
    const whole = (this.firstNumber ?? 1) <= 1 && this.plan !== undefined;
    const run = whole ? this.seen() : this.run.uncounted();
    if (this.bailedOut || (whole && this.plan !== this.size)) run.count({ failed: 1 });
    return run;
  }
}
