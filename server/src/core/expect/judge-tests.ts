import type { Check, CheckOf, Quote } from '../steps/reading';
import { listed, plural } from '../text/words';
import type { Observation } from './observer';
import { failuresIn, runsOf, summarise, tallyIn, tallyOf, total } from '../runners/tallies';
import type { Tally } from '../runners/test-run';
import { rule, unknown, type Ruling } from './verdict';

const UNREAD = 'no test count could be read from the output';
const RUNS_TESTS = /\b(?:tests?|pytest|unittest|jest|mocha|vitest|prove|rspec)\b(?![/\w.-])/;

export function judgeTestsPass({ orSucceeds }: CheckOf<'tests-pass'>, seen: Observation[]): Ruling {
  const runs = runsOf(seen);
  if (runs.length === 0)
    return orSucceeds && !seen.some(({ command }) => RUNS_TESTS.test(command)) ? rule(true, 'exit 0') : unknown(UNREAD);
  const broken = runs.flatMap((run) => run.broken);
  if (broken.length > 0) return rule(false, `${listed(broken)} did not load`);
  if (runs.some((run) => run.counted && run.passed + run.failed === 0)) return rule(false, 'no test ran');
  const tally = total(runs);
  return rule(tally.failed === 0, runs.every((run) => run.counted) ? summarise(tally) : `${tally.failed} failed`);
}

export function judgeTestsRan(seen: Observation[]): Ruling {
  const runs = runsOf(seen);
  const broken = runs.flatMap((run) => run.broken);
  if (runs.length === 0) return unknown('the output shows no test running');
  return broken.length > 0
    ? rule(false, `${listed(broken)} did not load`)
    : rule(total(runs).passed + total(runs).failed > 0, summarise(total(runs)));
}

const saysItDoesNotLoad = (check: Check): boolean =>
  check.kind === 'prints' && /SyntaxError|ImportError|ModuleNotFound|Cannot find module|ERR_MODULE/.test(check.text);

export function judgeCount(check: CheckOf<'count'> & Quote, seen: Observation[], others: Check[]): Ruling {
  const red = others.some(({ kind }) => kind === 'fails');
  const tally = check.target ? tallyIn(check.target, seen) : tallyOf(seen);
  const failures = !tally && check.target && check.of === 'failed' ? failuresIn(check.target, seen) : undefined;
  if (failures !== undefined) return rule(failures === check.count, `${failures} failed`);
  if (!tally) {
    const runs = runsOf(seen);
    const noneShown =
      runs.length === 0
        ? red
          ? check.of === 'passed'
          : others.some((other) => other.kind === 'tests-pass' && other.orSucceeds)
        : total(runs)[check.of === 'all' ? 'passed' : check.of] === 0 && check.of !== 'passed';
    if (check.count === 0 && noneShown) return rule(true, 'none');
    return unknown(
      check.target && runs.length > 0 ? `the output does not say how many tests are in ${check.target}` : UNREAD,
    );
  }
  const countIn = (one: Tally): number => (check.of === 'all' ? one.passed + one.failed : one[check.of]);
  const ran = countIn(tally);
  if (check.each) {
    const parts = seen.length > 1 ? runsOf(seen) : runsOf(seen).flatMap((run) => [...run.targets.values()]);
    const counts = parts.filter((part) => part.passed + part.failed + part.skipped > 0).map(countIn);
    return counts.length > 1
      ? rule(
          counts.every((count) => count === check.count),
          listed(counts.map(String)),
        )
      : unknown(`${summarise(tally)}; the output does not say how many are in each`);
  }
  // A file that does not load is an error to its runner.
  const broken = check.of === 'failed' ? runsOf(seen).flatMap((run) => run.broken).length : 0;
  if (ran + broken === check.count && broken > 0 && (/error/i.test(check.words) || others.some(saysItDoesNotLoad)))
    return rule(true, `${ran} failed, and ${plural(broken, 'file')} did not load`);
  const expectsSkips = others.some((other) => other.kind === 'count' && other.of === 'skipped' && other.count > 0);
  // "The 4 new tests pass, and so do the 3 in `old`" adds up too.
  const inTargets = others.reduce((sum, other) => sum + (other.kind === 'count' && other.target ? other.count : 0), 0);
  const sums = [check.count, check.orTotal, check.subset && !check.target ? check.count + inTargets : undefined];
  const agrees = sums.includes(ran) || (check.of === 'all' && expectsSkips && ran + tally.skipped === check.count);
  if (!agrees && check.subset && ran > check.count && check.of !== 'failed')
    return unknown(`${summarise(tally)}; which of them the plan means is not shown`);
  return rule(agrees && (red || check.of === 'failed' || tally.failed === 0), summarise(tally));
}
