import type { TestOutcome } from './test-run';
import { Ledger, MOST_TESTS, restOf } from './ledger';
import type { Reader, Report, Runner } from './runner';

const VERBOSE_TEST = /^(\w+) \(([\w.]+)\)(?: \.\.\. |$)/;
const VERBOSE_OUTCOME = /(?:^| \.\.\. )(ok$|FAIL$|ERROR$|expected failure$|unexpected success$|skipped ['"])/;
const PROGRESS = /^[.sxuEF]+$/;
const PROBLEM = /^(?:FAIL|ERROR|UNEXPECTED SUCCESS): (\S+) \(([\w.]+)\)/;
const RAN = /^Ran (\d+) tests? in [\d.]+s$/;
const VERDICT = /^(?:OK|FAILED|NO TESTS RAN)(?: \(([a-z =,\d]+)\))?$/;
const FIXTURE = /^(?:setUp|tearDown)(Class|Module)$/;
const IMPORT_FAILURE = 'unittest.loader._FailedTest';

interface Test {
  id: string;
  targets: string[];
}

function testOf(method: string, place: string): Test {
  // Python 3.11 began to repeat the method inside the brackets.
  const owner = place.endsWith(`.${method}`) ? place.slice(0, -method.length - 1) : place;
  const dot = FIXTURE.exec(method)?.[1] === 'Module' ? -1 : owner.lastIndexOf('.');
  return { id: `${owner}.${method}`, targets: dot < 0 ? [owner] : [owner.slice(0, dot), owner] };
}

const occurrences = (marks: string, mark: string): number => marks.split(mark).length - 1;

class UnittestReader implements Reader {
  private run = new Ledger();
  private current: Test | undefined;
  private progress = '';
  private ran: number | undefined;
  private failedTests = new Set<string>();
  /** Problems that are not one test failing: further subtests of a test, class or module fixtures, and imports. */
  private extra = { repeats: 0, fixtures: 0, imports: 0 };

  constructor(private readonly report: Report) {}

  read(line: string): boolean {
    let match;
    if ((match = PROBLEM.exec(line))) {
      this.readProblem(match[1] ?? '', match[2] ?? '');
    } else if ((match = RAN.exec(line))) {
      this.ran = Number(match[1]);
    } else if (this.ran !== undefined && (match = VERDICT.exec(line))) {
      this.finish(this.ran, match[1] ?? '');
    } else if (PROGRESS.test(line)) {
      this.progress = line;
    } else {
      this.progress = '';
      if ((match = VERBOSE_TEST.exec(line))) this.current = testOf(match[1] ?? '', match[2] ?? '');
      // A docstring or the test's own output moves the outcome to a later line.
      if (this.current && (match = VERBOSE_OUTCOME.exec(line))) {
        // Failures are recorded from the report that follows, which is there without -v too.
        if (match[1] === 'ok') this.record(this.current, 'passed');
        else if (/^(?:skipped|expected)/.test(match[1] ?? '')) this.record(this.current, 'skipped');
        this.current = undefined;
      }
    }
    return false;
  }

  private readProblem(method: string, place: string): void {
    const test = testOf(method, place);
    if (place.startsWith(IMPORT_FAILURE)) {
      this.extra.imports++;
      this.run.markBroken(place.slice(IMPORT_FAILURE.length + 1) || method);
    } else if (this.failedTests.has(test.id)) {
      this.extra.repeats++;
    } else {
      if (FIXTURE.test(method)) this.extra.fixtures++;
      if (this.failedTests.size < MOST_TESTS) this.failedTests.add(test.id);
      this.record(test, 'failed');
    }
  }

  private record(test: Test, outcome: TestOutcome): void {
    this.run.name(test.id, outcome);
    this.run.count({ [outcome]: 1 }, ...test.targets);
  }

  private finish(ran: number, details: string): void {
    const counts = new Map(details.split(', ').map((part) => [part.split('=')[0], Number(part.split('=')[1])]));
    const sum = (...keys: string[]): number => keys.reduce((total, key) => total + (counts.get(key) || 0), 0);
    const { repeats, fixtures, imports } = this.extra;
    const failed = restOf(sum('failures', 'errors', 'unexpected successes'), repeats + imports);
    const skipped = sum('skipped', 'expected failures');
    // `Ran` leaves out a class skipped by its fixture, so the passes seen may exceed what subtraction gives.
    const sawSkips = sum('skipped') > 0 && occurrences(this.progress, 's') === sum('skipped');
    const seen = Math.max(this.run.tally.passed, sawSkips ? occurrences(this.progress, '.') : 0);
    const passed = Math.max(ran - imports - (failed - fixtures) - skipped, Math.min(seen, ran));
    this.report(this.run.settle({ passed, failed, skipped }));
    this.run = new Ledger();
    this.current = this.ran = undefined;
    this.progress = '';
    this.failedTests = new Set();
    this.extra = { repeats: 0, fixtures: 0, imports: 0 };
  }
}

export const unittest: Runner = {
  starts: /\w+ \(|[.sxuEF]+$|ok$|skipped |expected f|unexpected s|FAIL|ERROR(?:$|: )|UNEXPECTED|Ran \d|OK|NO TESTS/,
  keywords: / \.\.\. /,
  reader: (report) => new UnittestReader(report),
};
