import type { Check, CheckOf, Quote } from '../steps/reading';
import { listed, plural } from '../text/words';
import { shown } from './judge-output';
import { FAILING_LINE, PASSING_LINE } from './noise';
import type { Observation } from './observer';
import { failuresIn, holdsName, isNamed, runsOf, summarise, tallyIn, total } from '../runners/tallies';
import { rule, unknown, type Ruling } from './verdict';

const MAKE_FAILURE = /^make(?:\[\d+\])?: \*\*\* \[/;

export function judgeNamedTest({ name, outcome, words }: CheckOf<'named-test'> & Quote, seen: Observation[]): Ruling {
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
  const failures = failuresIn(name, seen);
  if (failures) return rule(outcome === 'failed', `${failures} failed`);
  const mentions = seen.flatMap(({ head }) => head.split('\n').filter((line) => holdsName(line, name)));
  const marked = (mark: RegExp): string | undefined => mentions.find((line) => mark.test(line.replace(name, '')));
  const [failing, passing] = [marked(FAILING_LINE) ?? marked(MAKE_FAILURE), marked(PASSING_LINE)];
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
  if (
    outcome === 'failed' &&
    seen.some(({ head }) => /^make.*: \*\*\* \[/m.test(head)) &&
    /not (?:made|built)/.test(words)
  )
    return rule(false, 'make does not say that it failed');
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

export function judgeOnlyFailing({ names }: CheckOf<'only-failing'>, seen: Observation[], others: Check[]): Ruling {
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
  const inTargets = names.reduce((sum, name) => sum + (tallyIn(name, seen)?.failed ?? failuresIn(name, seen) ?? 0), 0);
  const byName = runs
    .flatMap((run) => [...run.tests])
    .filter(([found, result]) => result === 'failed' && isExpected(found)).length;
  const stray = tally.failed - Math.max(inTargets, byName);
  return stray <= 0 ? rule(true, 'nothing else failed') : rule(false, `${plural(stray, 'other test')} failed`);
}

export function judgeSpared({ name, loadsOnly }: CheckOf<'spared'>, seen: Observation[]): Ruling {
  const runs = runsOf(seen);
  const broken = runs.flatMap((run) => run.broken);
  if (broken.some((target) => isNamed(target, name) || isNamed(name, target)))
    return rule(false, 'it did not compile or load');
  const failures = loadsOnly ? undefined : (tallyIn(name, seen)?.failed ?? failuresIn(name, seen));
  if (failures !== undefined) return rule(failures === 0, `${failures} failed in it`);
  if (!seen.every(({ complete }) => complete)) return unknown('the output is too long to tell');
  const blamed = seen
    .flatMap(({ head }) => head.split('\n'))
    .find(
      (line) =>
        line.length < 1000 &&
        (MAKE_FAILURE.test(line) || (!loadsOnly && FAILING_LINE.test(line))) &&
        holdsName(line, name) &&
        !/^error: could not compile/.test(line),
    );
  return rule(blamed === undefined, blamed === undefined ? 'no failure names it' : shown(blamed));
}
