import type { Check, Quote } from '../plan/steps/reading';
import { commandsOf } from '../shell/parse';
import { escapeRegExp, listed, plural } from '../text/words';
import { FAILING_LINE, PASSING_LINE } from './noise';
import type { Observation } from './observer';
import { TestCounter } from './test-counter';
import type { Tally, TestRun } from './test-run';
import { rule, unknown, type Ruling } from './verdict';

type Of<Kind extends Check['kind']> = Extract<Check, { kind: Kind }>;

const UNREAD = 'no test count could be read from the output';
const LONGEST_SUITE = 300;
const RUNS_TESTS = /\b(?:tests?|pytest|unittest|jest|mocha|vitest|prove|rspec)\b(?![/\w.-])/;

const total = (tallies: Tally[]): Tally => ({
  passed: tallies.reduce((sum, { passed }) => sum + passed, 0),
  failed: tallies.reduce((sum, { failed }) => sum + failed, 0),
  skipped: tallies.reduce((sum, { skipped }) => sum + skipped, 0),
});

const runsOf = (seen: Observation[]): TestRun[] => seen.flatMap(({ tests }) => tests ?? []);

export function tallyOf(seen: Observation[]): Tally | undefined {
  const runs = runsOf(seen);
  return runs.length > 0 && runs.every((run) => run.counted) ? total(runs) : undefined;
}

export const summarise = ({ passed, failed, skipped }: Tally): string =>
  [`${passed} passed`, failed > 0 && `${failed} failed`, skipped > 0 && `${skipped} skipped`]
    .filter(Boolean)
    .join(', ');

/** `tests/a_b.py`, `tests.a_b` and `a_b` are one name. */
const parts = (name: string): string =>
  name
    .replace(/\.(?:rs|py|[cm]?[jt]sx?|go|t|sh|c|java)(?=$|:)/, '')
    .replace(/^\.\//, '')
    .replace(/::|[\\.]/g, '/');

const isNamed = (found: string, name: string): boolean =>
  `/${parts(found)}`.endsWith(`/${parts(name)}`) ||
  `/${parts(found).replace(/\/(?:test|spec)$/, '')}`.endsWith(`/${parts(name)}`);

const holdsName = (found: string, name: string): boolean =>
  new RegExp(`(?<![\\w-])${escapeRegExp(parts(name))}(?![\\w-])`).test(parts(found));

/** The count for one target: as the runner attributes it, or the whole run if the command names nothing else. */
export function tallyIn(target: string, seen: Observation[]): Tally | undefined {
  const ordinal = ['first', 'second', 'third'].findIndex((word) => target === `the ${word} command`);
  if (ordinal >= 0) return seen.length > 1 ? tallyOf(seen.slice(ordinal, ordinal + 1)) : undefined;
  const attributed = runsOf(seen).flatMap((run) =>
    [...run.targets].filter(([name]) => isNamed(name, target)).map(([, tally]) => tally),
  );
  if (attributed.length > 0) return total(attributed);
  const alone = seen.filter(({ command }) => {
    const operands = (commandsOf(command).at(-1)?.words ?? []).filter(
      (word, at) => at > 0 && !/^-|^(?:test|run|unittest|pytest|jest|mocha|vitest)$/.test(word),
    );
    return operands.length === 1 && isNamed(operands[0]!, target);
  });
  return (
    tallyOf(alone) ?? (runsOf(seen).some((run) => run.targets.size > 0) ? undefined : tallyUnderName(target, seen))
  );
}

/** A home-made runner names each suite ahead of its summary: "band: 5 passed", or "== band" on a line above. */
function tallyUnderName(target: string, seen: Observation[]): Tally | undefined {
  const lines = seen.flatMap(({ head }) => head.split('\n'));
  const isLabel = (line: string): boolean => {
    const label = /^\W*(?:(?:running|suite:?) )?([\w./-]*\w)(?::? .*\d|\W*$)/i.exec(line.slice(0, 200))?.[1];
    return label !== undefined && (isNamed(label, target) || isNamed(label, `test_${target}`));
  };
  const from = lines.findIndex(isLabel);
  const counter = new TestCounter();
  for (const line of from < 0 ? [] : lines.slice(from, from + LONGEST_SUITE)) {
    counter.write(`${line}\n`);
    const run = counter.result();
    if (run?.counted) return /\d/.test(line) && !/^\s*(?:not )?ok\b/.test(line) ? run : undefined;
  }
  return undefined;
}

export function judgeTestsPass({ orSucceeds }: Of<'tests-pass'>, seen: Observation[]): Ruling {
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

export function judgeCount(check: Of<'count'> & Quote, seen: Observation[], others: Check[]): Ruling {
  const red = others.some(({ kind }) => kind === 'fails');
  const tally = check.target ? tallyIn(check.target, seen) : tallyOf(seen);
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
  if (
    ran === 0 &&
    broken === check.count &&
    broken > 0 &&
    (/error/i.test(check.words) || others.some(saysItDoesNotLoad))
  )
    return rule(true, `${plural(broken, 'file')} did not load`);
  const expectsSkips = others.some((other) => other.kind === 'count' && other.of === 'skipped' && other.count > 0);
  // "The 4 new tests pass, and so do the 3 in `old`" adds up too.
  const inTargets = others.reduce((sum, other) => sum + (other.kind === 'count' && other.target ? other.count : 0), 0);
  const sums = [check.count, check.orTotal, check.subset && !check.target ? check.count + inTargets : undefined];
  const agrees = sums.includes(ran) || (check.of === 'all' && expectsSkips && ran + tally.skipped === check.count);
  if (!agrees && check.subset && ran > check.count && check.of !== 'failed')
    return unknown(`${summarise(tally)}; which of them the plan means is not shown`);
  return rule(agrees && (red || check.of === 'failed' || tally.failed === 0), summarise(tally));
}

export function judgeNamedTest({ name, outcome, words }: Of<'named-test'> & Quote, seen: Observation[]): Ruling {
  const runs = runsOf(seen);
  if (runs.some((run) => run.broken.some((broken) => isNamed(broken, name) || isNamed(name, broken))))
    return rule(outcome === 'failed', 'it did not compile or load');
  const tests = runs.flatMap((run) => [...run.tests]);
  const exact = tests.filter(([found]) => isNamed(found, name));
  const own = (exact.length > 0 ? exact : tests.filter(([found]) => holdsName(found, name))).map(
    ([, result]) => result,
  );
  const tally = tallyIn(name, seen);
  if (tally)
    return rule(outcome === 'failed' ? tally.failed > 0 : tally.failed === 0 && tally.passed > 0, summarise(tally));
  if (own.length > 0)
    return rule(
      outcome === 'failed' ? own.includes('failed') : own.every((result) => result === 'passed'),
      listed([...new Set(own)]),
    );
  const mentions = seen.flatMap(({ head }) => head.split('\n').filter((line) => holdsName(line, name)));
  const marked = (mark: RegExp): string | undefined => mentions.find((line) => mark.test(line.replace(name, '')));
  const [failing, passing] = [marked(FAILING_LINE), marked(PASSING_LINE)];
  if (failing ?? passing)
    return rule((outcome === 'failed') === (failing !== undefined), `“${(failing ?? passing)!.trim().slice(0, 200)}”`);
  const broken = runs.flatMap((run) => run.broken);
  if (
    outcome === 'failed' &&
    broken.length > 0 &&
    runs.every((run) => run.tests.size === 0) &&
    /compil|build/.test(words)
  )
    return rule(false, `only ${listed(broken)} did not compile`);
  if (outcome === 'failed' && seen.some(({ sightings }) => sightings.has(name)))
    return rule(true, 'it is named in the output');
  if (seen.some(({ command }) => holdsName(command, name))) return rule(true, 'the command runs it');
  // A quiet runner names only its failures.
  const { passed, failed, skipped } = total(runs);
  const namesEveryFailure = failed > 0 && tests.filter(([, result]) => result === 'failed').length === failed;
  if (outcome === 'passed' && namesEveryFailure && passed > 0 && skipped === 0)
    return rule(true, 'it is not among the failures');
  return outcome === 'failed' ? rule(false, 'it is not named in the output') : unknown('the output does not name it');
}

export function judgeOnlyFailing({ names }: Of<'only-failing'>, seen: Observation[], others: Check[]): Ruling {
  const runs = runsOf(seen);
  if (runs.length === 0) return unknown('the output does not say what failed');
  const tally = total(runs);
  const isExpected = (found: string): boolean =>
    names.some((name) => isNamed(found, name) || isNamed(name, found) || holdsName(found, name));
  const strayTargets = runs.flatMap((run) => run.broken).filter((broken) => !isExpected(broken));
  if (strayTargets.length > 0) return rule(false, `${listed(strayTargets)} did not load`);
  const failuresAreCounted = others.some((other) => other.kind === 'count' && other.of === 'failed');
  if (failuresAreCounted) return rule(tally.passed > 0 && tally.skipped === 0, summarise(tally));
  if (names.length === 0) return unknown(`${summarise(tally)}; the plan does not say which may fail`);
  const inTargets = names.reduce((sum, name) => sum + (tallyIn(name, seen)?.failed ?? 0), 0);
  const byName = runs
    .flatMap((run) => [...run.tests])
    .filter(([found, result]) => result === 'failed' && isExpected(found)).length;
  const stray = tally.failed - Math.max(inTargets, byName);
  return stray <= 0 ? rule(true, 'nothing else failed') : rule(false, `${plural(stray, 'other test')} failed`);
}
