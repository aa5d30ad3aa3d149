import type { Tally, TestOutcome } from './test-run';
import { addTally, emptyTally, Ledger, restOf } from './ledger';
import type { Reader, Report, Runner } from './runner';
import { testPointOf } from './tap-stream';

const SPEC_RESULT = /^( *)([✔✖﹣⚠▶]) (.+) \(\d+(\.\d+)?ms\)( # .*)?$/;
const SUMMARY_FIELD = /^[#ℹ] (tests|suites|pass|fail|cancelled|skipped|todo|duration_ms) (\d+)/;
const YAML_FIELD = /^( +)(---$|\.\.\.$|type: 'suite'$|exitCode: )/;
/** Node 20 names a file by its absolute path; later versions by a relative one. */
const TEST_FILE = /^(?=.*\.[cm]?[jt]sx?$)(?:\/|[A-Z]:\\|(?=\S+$)(?:tests?[/\\]|.*[._-](?:test|spec)\.))/;
const ANY_FILE = /^\S+\.[cm]?[jt]sx?$/;
/** Node 20 shows the tests that a filter leaves out as skipped. */
const FILTERED_OUT = / # (?:SKIP )?(?:test name does not match pattern|'only' option not set)$/;
const DEEPEST = 100;

/** One result line, which the lines after it may show to be a suite or a file that did not load. */
interface Entry {
  depth: number;
  name: string;
  outcome: TestOutcome;
  isSuite: boolean;
  crashed?: boolean;
  isFilteredOut?: boolean;
  /** For TAP: whether an empty plan came just before it, as for a file with no test to run. */
  followsEmptyPlan?: boolean;
}

const mayBeFile = ({ name, crashed, followsEmptyPlan }: Entry): boolean =>
  TEST_FILE.test(name) || (ANY_FILE.test(name) && (crashed === true || followsEmptyPlan !== false));

/** node:test's TAP and spec reporters. Both print a suite's result after those of its tests. */
class NodeTestReader implements Reader {
  private run = new Ledger();
  private entry: Entry | undefined;
  /** A TAP result awaiting its YAML block. Node always prints one, so a result without is another program's. */
  private candidate: Entry | undefined;
  /** For each depth, the tests whose enclosing suite has not ended yet. */
  private levels: (Tally | undefined)[] = [];
  /** Files that Node counted as tests. */
  private files = emptyTally();
  private filteredOut = 0;
  private sawEmptyPlan = false;
  private summary = new Map<string, number>();
  private yamlIndent: number | undefined;
  private inRecap = false;

  constructor(private readonly report: Report) {}

  read(line: string): boolean {
    let match;
    if (line.startsWith('TAP version ')) {
      this.reset();
    } else if ((match = SUMMARY_FIELD.exec(line))) {
      this.summary.set(match[1] ?? '', Number(match[2]));
      if (match[1] === 'duration_ms') this.finish();
    } else if ((match = YAML_FIELD.exec(line))) {
      this.readYaml(match[1]?.length ?? 0, match[2] ?? '');
    } else if (line === "  'test failed'") {
      if (this.entry) this.entry.crashed = true;
    } else if (line === '1..0') {
      this.sawEmptyPlan = true;
    } else if (line.startsWith('test at ')) {
      // Heads each repeat of a failure, after the summary.
      this.inRecap = true;
    } else if ((match = SPEC_RESULT.exec(line))) {
      return this.readSpec(match);
    } else if (this.yamlIndent === undefined) {
      const point = testPointOf(line);
      const marks = { isSuite: false, isFilteredOut: FILTERED_OUT.test(line), followsEmptyPlan: this.sawEmptyPlan };
      this.candidate = point && { ...point, depth: point.indent / 4, ...marks };
      this.sawEmptyPlan = false;
    }
    return false;
  }

  private readYaml(indent: number, field: string): void {
    if (this.yamlIndent === undefined) {
      if (field !== '---' || indent !== (this.candidate?.depth ?? -1) * 4 + 2) return;
      this.begin(this.candidate);
      this.candidate = undefined;
      this.yamlIndent = indent;
    } else if (indent === this.yamlIndent && this.entry) {
      if (field === '...') this.yamlIndent = undefined;
      else if (field.startsWith('type')) this.entry.isSuite = true;
      else if (field.startsWith('exitCode')) this.entry.crashed = true;
    }
  }

  private readSpec([, indent = '', mark, name = '', fraction, directive]: RegExpExecArray): boolean {
    // mocha has the same tick, but whole milliseconds.
    if (fraction === undefined && indent !== '' && mark === '✔') return false;
    if (this.inRecap) {
      this.inRecap = false;
      return true;
    }
    const depth = indent.length / 2;
    const outcome = directive !== undefined || mark === '﹣' ? 'skipped' : mark === '✖' ? 'failed' : 'passed';
    this.begin(undefined);
    // A test with subtests and an empty suite both fool this, and then the summary disagrees with the targets.
    this.begin({
      depth,
      name,
      outcome,
      isSuite: this.levels.length > depth + 1,
      isFilteredOut: FILTERED_OUT.test(directive ?? ''),
    });
    return true;
  }

  /** Records the previous entry, now that nothing more can be said of it. */
  private begin(next: Entry | undefined): void {
    const { entry } = this;
    this.entry = next;
    if (!entry || !Number.isInteger(entry.depth) || entry.depth > DEEPEST) return;
    const { depth, name, outcome, isSuite, crashed, followsEmptyPlan } = entry;
    const within = this.levels
      .splice(depth + 1)
      .reduce<Tally>((sum, level) => addTally(sum, level ?? {}), emptyTally());
    if (isSuite) {
      this.run.attribute(name, within);
    } else if (entry.isFilteredOut) {
      this.filteredOut++;
    } else if (depth === 0 && (outcome === 'passed' || crashed) && mayBeFile(entry)) {
      this.files[outcome]++;
      if (crashed) this.run.markBroken(name);
      else if (followsEmptyPlan || TEST_FILE.test(name)) this.run.attribute(name, {});
      // It may as well be a test that is named after a file.
      else this.run.counted = false;
    } else {
      within[outcome]++;
      this.run.count({ [outcome]: 1 });
      this.run.name(name, outcome);
    }
    addTally((this.levels[depth] ??= emptyTally()), within);
  }

  private finish(): void {
    this.begin(undefined);
    const sum = (...fields: string[]): number => fields.reduce((n, field) => n + (this.summary.get(field) ?? 0), 0);
    if (this.summary.has('pass')) {
      const passed = restOf(sum('pass'), this.files.passed);
      const failed = restOf(sum('fail', 'cancelled'), this.files.failed);
      // The spec reporter shows an empty suite just like a passing test.
      if (this.run.tally.passed > passed) this.run.forget('passed');
      this.report(this.run.settle({ passed, failed, skipped: restOf(sum('skipped', 'todo'), this.filteredOut) }));
    }
    this.reset();
  }

  private reset(): void {
    this.run = new Ledger();
    this.entry = this.candidate = this.yamlIndent = undefined;
    this.levels = [];
    this.files = emptyTally();
    this.filteredOut = 0;
    this.summary = new Map();
  }
}

export const nodeTest: Runner = {
  starts:
    /TAP version |[#ℹ] [a-z_]+ \d|test at |1\.\.0$| *(?:(?:not )?ok \d|[✔✖﹣⚠▶] |---$|\.\.\.$|type: |exitCode: |'test failed')/,
  reader: (report) => new NodeTestReader(report),
};
