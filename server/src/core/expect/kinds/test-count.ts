import type { Tally, TestOutcome } from '../../runners/test-run';
import { commandsOf } from '../../shell/parse';
import { plural } from '../../text/words';
import type { Kind, Outcome } from '../kind';
import type { Observation } from '../observer';
import { isFailure } from '../run';
import { failurePlaces, isNamed, isWithinName, NO_COUNT, runsOf, summarise, tallyIn, tallyOf, total } from '../tallies';
import { differs, held, heldIf, unknown, type Ruling } from '../verdict';

/** So many tests have this outcome. `all` counts those that ran. */
export interface TestCount {
  kind: 'test-count';
  of: TestOutcome | 'all';
  count: number;
  /** A file, package, class or suite. */
  target?: string;
  /** There are no tests besides them: "all 7 tests pass". */
  isEvery?: boolean;
}

const NO_OPERAND = /^-|^(?:test|run|unittest|pytest|jest|mocha|vitest)$/;

function runsOnly(target: string, { command }: Observation): boolean {
  const operands = (commandsOf(command).at(-1)?.words ?? []).slice(1).filter((word) => !NO_OPERAND.test(word));
  return operands.length === 1 && isNamed(operands[0]!, target);
}

function tallyFor({ target }: TestCount, seen: Observation[]): Tally | undefined {
  if (target === undefined) return tallyOf(seen);
  const attributed = tallyOf(seen) && tallyIn(target, seen);
  return attributed ?? tallyOf(seen.filter((one) => runsOnly(target, one)));
}

function judgeUncounted({ of, count, target }: TestCount, { seen, checks }: Outcome): Ruling {
  const runs = runsOf(seen);
  const places = target !== undefined && of === 'failed' ? failurePlaces(seen) : undefined;
  if (places) {
    const failed = places.filter((place) => isWithinName(place, target!)).length;
    return heldIf(failed === count, `${failed} failed`);
  }
  if (runs.length === 0) return unknown(NO_COUNT);
  if (target !== undefined) return unknown(`the output does not say how many tests are in ${target}`);
  // A runner that counts nothing still names each failure.
  const failed = total(runs).failed;
  if (of === 'failed' && count === 0 && !checks.some(isFailure)) return heldIf(failed === 0, `${failed} failed`);
  return unknown(NO_COUNT);
}

export const testCount: Kind<TestCount> = {
  describe: ({ of, count, target, isEvery }) =>
    `${isEvery ? 'all ' : ''}${plural(count, 'test')}${of === 'all' ? '' : ` ${of}`}${target ? ` in ${target}` : ''}`,
  judge(check, outcome) {
    const { of, count, isEvery } = check;
    const tally = tallyFor(check, outcome.seen);
    if (!tally) return judgeUncounted(check, outcome);
    const actual = summarise(tally);
    const ran = tally.passed + tally.failed;
    const found = of === 'all' ? ran : tally[of];
    const statesSkips = outcome.checks.some((other) => other.kind === 'test-count' && other.of === 'skipped');
    if (found === count || (of === 'all' && statesSkips && ran + tally.skipped === count)) {
      if (tally.failed > 0 && !outcome.checks.some(isFailure)) return differs(actual);
      if (isEvery && ran > count) return differs(actual);
      return isEvery && tally.skipped > 0 && !statesSkips ? unknown(actual) : held(actual);
    }
    // Authors count a test with its subtests as one, or as many.
    const hasSubtests = runsOf(outcome.seen).some((run) =>
      [...run.tests.keys()].some((name) => /^Test\w*\//.test(name)),
    );
    const isUnloaded = of === 'failed' && runsOf(outcome.seen).some(({ broken }) => broken.length > 0);
    return (hasSubtests || isUnloaded ? unknown : differs)(isUnloaded ? `${actual}, and a file did not load` : actual);
  },
};
