export type TestOutcome = 'passed' | 'failed' | 'skipped';

export type Tally = Record<TestOutcome, number>;

/** What the test runners in one command's output reported, summed over every run in it. */
export interface TestRun extends Tally {
  /** Counts for each file, cargo target, package, class or suite that the output attributes tests to. */
  targets: Map<string, Tally>;
  /** Single tests by the name that the runner printed. Failures are kept first when there are too many. */
  tests: Map<string, TestOutcome>;
  /** Targets that did not compile or load, so that none of their tests ran. They are in no tally. */
  broken: string[];
  /** False when the counts are only lower bounds, as with `go test` without `-v`. */
  counted: boolean;
}
