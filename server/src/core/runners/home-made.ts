import type { Tally, TestOutcome } from './test-run';
import { addTally, emptyTally, Ledger, sameTally, sizeOf } from './ledger';
import type { Reader, Runner } from './runner';
import { summaryLineOf, tallyOf, type SummaryLine } from './summary-line';

const TEST = /^ *\[?(ok|OK|PASS|PASSED|not ok|FAIL|FAILED|SKIP|SKIPPED)(?:\]|:)?[ \t]+(?:\d+ )?(?:- )?(\S.*)/;

function outcomeOf(word: string, name: string): TestOutcome {
  if (word.startsWith('SKIP') || /# (?:SKIP|TODO)/i.test(name)) return 'skipped';
  return word.startsWith('FAIL') || word === 'not ok' ? 'failed' : 'passed';
}

function continues(first: SummaryLine, next: SummaryLine): boolean {
  const [field = '', ...more] = Object.keys(next.counts);
  if (more.length > 0 || field in first.counts || next.isTotal || next.target !== first.target) return false;
  // Compilers and linters count errors too.
  return field !== 'errors' || first.counts.failed !== undefined;
}

/** Adds up summary lines, telling a total from the parts before it. */
class Sum {
  /** Everything up to the last total. */
  private closed = emptyTally();
  private parts = emptyTally();
  private partCount = 0;
  private previous: (SummaryLine & { tally: Tally }) | undefined;
  /** A part may have been a total or a repeat. A total that agrees with the parts lifts the doubt. */
  private doubtful = false;
  private exact = true;
  private empty = true;

  /** Returns the line's tally, if it has one. */
  add(line: SummaryLine): Tally | undefined {
    const read = tallyOf(line);
    if (!read) return undefined;
    const { tally } = read;
    const { previous, parts } = this;
    this.empty = false;
    this.exact &&= read.exact;
    this.previous = { ...line, tally };
    if (line.isTotal || (line.target === undefined && previous?.target !== undefined)) {
      this.addTotal(tally, line.isTotal);
      return tally;
    }
    if (this.partCount > 1 && sameTally(parts, tally)) this.doubtful = true;
    if (previous && line.target === undefined && sizeOf(previous.tally) === sizeOf(tally)) {
      // The same words and numbers again are a second run. Anything else may restate or update the first.
      this.doubtful ||= previous.wording !== line.wording || !sameTally(previous.tally, tally);
    }
    addTally(parts, tally);
    this.partCount++;
    return tally;
  }

  copy(): Sum {
    return Object.assign(new Sum(), this, { closed: { ...this.closed }, parts: { ...this.parts } });
  }

  result(): { tally: Tally; counted: boolean } | undefined {
    if (this.empty) return undefined;
    return { tally: addTally({ ...this.closed }, this.parts), counted: this.exact && !this.doubtful };
  }

  private addTotal(total: Tally, saysSo: boolean): void {
    const { closed, parts } = this;
    const isGrandTotal = sameTally(addTally({ ...closed }, parts), total);
    if (sameTally(parts, total) || (isGrandTotal && this.partCount > 0)) {
      addTally(closed, parts);
    } else {
      const coversParts = saysSo && total.passed >= parts.passed && total.failed >= parts.failed;
      // With no parts since the last total, an equal one is either a grand total or a second run.
      this.exact &&= coversParts && (this.partCount > 0 ? sizeOf(closed) === 0 : !isGrandTotal || sizeOf(total) === 0);
      addTally(closed, { ...total, failed: Math.max(total.failed, parts.failed) });
    }
    this.parts = emptyTally();
    this.partCount = 0;
    this.doubtful = false;
  }
}

class HomeMadeReader implements Reader {
  private readonly run = new Ledger();
  private readonly sum = new Sum();
  /** The last summary, held back because it may go on: `Passed: 7`, then `Failed: 0`. */
  private held: SummaryLine | undefined;

  read(line: string): boolean {
    const summary = summaryLineOf(line);
    if (summary) {
      this.readSummary(summary);
      return true;
    }
    const [, word, name] = TEST.exec(line) ?? [];
    if (word === undefined || name === undefined) return false;
    const outcome = outcomeOf(word, name);
    this.run.name(name.split(' # ')[0]?.trim() ?? '', outcome);
    this.run.count({ [outcome]: 1 });
    return true;
  }

  unfinished(): Ledger | undefined {
    const run = this.run.copy();
    const sum = this.sum.copy();
    this.release(sum, run);
    const result = sum.result();
    if (result) return Object.assign(run, result);
    return sizeOf(run.tally) > 0 ? run.uncounted() : undefined;
  }

  private readSummary(summary: SummaryLine): void {
    const { held } = this;
    if (held && continues(held, summary)) {
      Object.assign(held.counts, summary.counts);
      // A total on its own line may be of something else, so the difference is not taken for failures.
      if (held.counts.total !== undefined && held.counts.passed !== undefined) held.mustAddUp = true;
    } else {
      this.release(this.sum, this.run);
      this.held = summary;
    }
  }

  private release(sum: Sum, run: Ledger): void {
    const tally = this.held && sum.add(this.held);
    if (tally && this.held?.target !== undefined) run.attribute(this.held.target, tally);
  }
}

/** The last resort, whose result is used only when no real runner was recognised. */
export const homeMade = {
  starts: / *\[?(?:ok|OK|not ok|SKIP)/,
  keywords: /[Pp]ass|PASS|[Ff]ail|FAIL|[Ss]kip|[Tt]otal|TOTAL|[Tt]ests|[Ee]rrors|checks|succeeded|\d good|\d ok|\d OK/,
  reader: (): Reader => new HomeMadeReader(),
} satisfies Runner;
