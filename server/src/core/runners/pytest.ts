import type { TestOutcome } from './test-run';
import { countOf, Ledger, restOf, sizeOf } from './ledger';
import type { Reader, Report, Runner } from './runner';

const SECTION = /^={8,} (test session starts|ERRORS|FAILURES|PASSES|XFAILURES|XPASSES|short test summary info) =+$/;
const COLLECTED = /^(?:collecting \.\.\. )?collected \d+ items? \//;
const PROGRESS = /^(?:(\S+\.\w+) )?([.FEsxX]+)(?: +\[ *(\d+)%\])?$/;
const VERBOSE_TEST = /^(([^\s:]+)::.+?) (PASSED|FAILED|ERROR|SKIPPED|XFAIL|XPASS)(?: |$)/;
const RECAP = /^(PASSED|FAILED|ERROR|XFAIL|XPASS) (\S.*?)(?: - |$)/;
const COLLECTION_ERROR = /^_+ ERROR collecting (.+) _+$/;
const SUMMARY =
  /^(=+ )?(no tests ran|[1-9]\d* [a-z ]+(?:, [1-9]\d* [a-z ]+)*) in [\d.]+(?:s| seconds)(?: \(.{7,20}\))?(?: =+)?$/;
/** With no other sign of pytest, only its own words tell its summary from a home-made one. */
const OWN_COUNT =
  /^(?:no tests ran|\d+ (?:x?passed|x?failed|skipped|deselected|errors?|warnings?|rerun|subtests \w+))$/;
const ONLY_PROBLEMS = /^(?:\d+ (?:error|warning)s?(?:, )?)+$/;

function outcomeOf(mark: string): TestOutcome {
  if (mark === '.' || mark === 'PASSED') return 'passed';
  return mark.startsWith('F') || mark.startsWith('E') ? 'failed' : 'skipped';
}

class PytestReader implements Reader {
  private run = new Ledger();
  private section: 'none' | 'progress' | 'details' | 'recap' = 'none';
  private file: string | undefined;
  private hasHeader = false;
  private complete = false;
  private quotedRuns = 0;

  constructor(private readonly report: Report) {}

  get quoting(): boolean {
    return this.section === 'details';
  }

  read(line: string): boolean {
    let match;
    if ((match = SECTION.exec(line))) return this.enter(match[1] ?? '');
    const [, rule, summary] = SUMMARY.exec(line) ?? [];
    if (summary !== undefined && this.isSummary(summary, rule !== undefined)) return this.finish(summary);
    if (this.quoting) {
      if (this.quotedRuns === 0 && (match = COLLECTION_ERROR.exec(line))) this.run.markBroken(match[1] ?? '');
      return true;
    }
    if (this.section === 'recap' && (match = RECAP.exec(line))) {
      const [, word = '', name = ''] = match;
      if (name.includes('::')) this.run.name(name, outcomeOf(word));
      else if (word === 'ERROR') this.run.markBroken(name);
      return true;
    }
    // A module skipped while being collected is in the summary but has no progress mark.
    if (COLLECTED.test(line)) this.run.count({ skipped: countOf(line, 'skipped') });
    return this.readProgress(line);
  }

  /** `-qq` prints no summary, nor does a run that is killed. */
  unfinished(): Ledger | undefined {
    return sizeOf(this.run.tally) + this.run.broken.size > 0 ? this.run.uncounted() : undefined;
  }

  private readProgress(line: string): boolean {
    let match;
    if (this.section === 'progress' && (match = VERBOSE_TEST.exec(line))) {
      const [, name = '', file = '', word = ''] = match;
      this.run.name(name, outcomeOf(word));
      this.run.count({ [outcomeOf(word)]: 1 }, file);
      return true;
    }
    if (!(match = PROGRESS.exec(line))) return false;
    const [, file, marks = '', percent] = match;
    if (percent === undefined && (file === undefined || this.section !== 'progress')) return false;
    if (this.complete && this.section !== 'progress') this.abandon();
    // A line without a file continues the one before it.
    this.file = file ?? this.file;
    for (const mark of marks) this.run.count({ [outcomeOf(mark)]: 1 }, ...(this.file ? [this.file] : []));
    this.complete = percent === '100';
    return true;
  }

  private enter(title: string): boolean {
    if (title !== 'test session starts') {
      if (this.quotedRuns === 0) this.section = title === 'short test summary info' ? 'recap' : 'details';
    } else if (this.quoting) {
      this.quotedRuns++;
    } else {
      this.abandon();
      this.section = 'progress';
      this.hasHeader = true;
    }
    return true;
  }

  private isSummary(text: string, ruled: boolean): boolean {
    // A run with a ruled header has a ruled summary, so any other is a test's own output.
    if (this.hasHeader) return ruled;
    if (!text.split(', ').every((part) => OWN_COUNT.test(part))) return this.complete && /\d passed/.test(text);
    return ruled || this.section !== 'none' || !ONLY_PROBLEMS.test(text);
  }

  private finish(summary: string): boolean {
    if (this.quotedRuns > 0) {
      this.quotedRuns--;
      return true;
    }
    if (summary.includes('collected')) {
      this.reset();
      return true;
    }
    // Any progress seen was that of an earlier `-qq` run.
    if (summary === 'no tests ran' && this.complete) this.abandon();
    const errors = restOf(countOf(summary, 'error', 'errors'), this.run.broken.size);
    const skipped = countOf(summary, 'skipped', 'xfailed', 'xpassed');
    this.report(
      this.run.settle({ passed: countOf(summary, 'passed'), failed: countOf(summary, 'failed') + errors, skipped }),
    );
    this.reset();
    return true;
  }

  private abandon(): void {
    const run = this.unfinished();
    if (run) this.report(run);
    this.reset();
  }

  private reset(): void {
    this.run = new Ledger();
    this.section = 'none';
    this.file = undefined;
    this.hasHeader = this.complete = false;
  }
}

export const pytest: Runner = {
  starts: /=+ |collect|_+ ERROR|\d+ [a-z]|no tests ran|PASSED |FAILED |ERROR |XFAIL |XPASS /,
  keywords: /%\]|\.py[: ]/,
  reader: (report) => new PytestReader(report),
};
