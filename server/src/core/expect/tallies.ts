import type { Tally, TestOutcome, TestRun } from '../runners/test-run';
import type { Observation } from './observer';
import { ownLines } from './output';

export const NO_COUNT = 'no test count could be read from the output';

export const total = (tallies: Tally[]): Tally => ({
  passed: tallies.reduce((sum, { passed }) => sum + passed, 0),
  failed: tallies.reduce((sum, { failed }) => sum + failed, 0),
  skipped: tallies.reduce((sum, { skipped }) => sum + skipped, 0),
});

export const runsOf = (seen: Observation[]): TestRun[] => seen.flatMap(({ tests }) => tests ?? []);

/** The tests of all the commands, if every runner counted them. */
export function tallyOf(seen: Observation[]): Tally | undefined {
  const runs = runsOf(seen);
  return runs.length > 0 && runs.every((run) => run.counted) ? total(runs) : undefined;
}

export const summarise = ({ passed, failed, skipped }: Tally): string =>
  [`${passed} passed`, failed > 0 && `${failed} failed`, skipped > 0 && `${skipped} skipped`]
    .filter(Boolean)
    .join(', ');

/** `tests/a_b.py`, `tests.a_b` and `tests::a_b` are one name. */
const partsOf = (name: string): string =>
  name
    .replace(/\.(?:rs|py|[cm]?[jt]sx?|go|t|sh|c|java)(?=$|:| )/, '')
    .replace(/^\.\/|\/$/g, '')
    .replace(/::| [>›] |[\\.]/g, '/');

/** Whether a runner's name for a test or target ends in the plan's name for it. */
export const isNamed = (found: string, name: string): boolean =>
  [partsOf(found), partsOf(found).replace(/\/(?:test|spec)$/, '')].some((parts) =>
    `/${parts}`.endsWith(`/${partsOf(name)}`),
  );

/** Whether it is that test or target, or lies within it. */
export const isWithinName = (found: string, name: string): boolean =>
  isNamed(found, name) || `/${partsOf(found).replace(/\[.*/, '')}/`.includes(`/${partsOf(name)}/`);

export const outcomesOf = (name: string, seen: Observation[]): TestOutcome[] =>
  runsOf(seen).flatMap((run) => [...run.tests].flatMap(([found, result]) => (isWithinName(found, name) ? result : [])));

export const isBroken = (name: string, seen: Observation[]): boolean =>
  runsOf(seen).some((run) => run.broken.some((target) => isNamed(target, name) || isNamed(name, target)));

/** The tests that the runner attributes to a file, package, class or suite. */
export function tallyIn(target: string, seen: Observation[]): Tally | undefined {
  const tallies = runsOf(seen).flatMap((run) =>
    [...run.targets].flatMap(([name, tally]) => (isNamed(name, target) ? tally : [])),
  );
  return tallies.length > 0 ? total(tallies) : undefined;
}

const FAILURE_PLACE = /^\s*(?:location: '|test at )(.*?):\d+:\d+/;

/** Where each failure is, if the output places every one of them in a file or module. */
export function failurePlaces(seen: Observation[]): string[] | undefined {
  const runs = runsOf(seen);
  const { failed } = total(runs);
  const located = [...new Set(seen.flatMap(ownLines))].flatMap((line) => FAILURE_PLACE.exec(line)?.[1] ?? []);
  if (failed > 0 && located.length === failed) return located;
  const named = runs.flatMap((run) => [...run.tests].flatMap(([name, result]) => (result === 'failed' ? name : [])));
  return failed > 0 && named.length === failed && named.every((name) => /\w(?:::|\.)\w/.test(name)) ? named : undefined;
}
