import { listed } from '../../text/words';
import type { Kind } from '../kind';
import type { Observation } from '../observer';
import { failurePlaces, isBroken, isWithinName, outcomesOf, runsOf, summarise, tallyIn, total } from '../tallies';
import { differs, held, heldIf, unknown, type Ruling } from '../verdict';

/** What becomes of one test, file or target. */
export interface NamedTest {
  kind: 'named-test';
  name: string;
  outcome: 'passes' | 'fails' | 'does not compile' | 'has no failure';
}

const NOT_NAMED = 'the output does not name it';

function judgeUnbuilt(name: string, seen: Observation[]): Ruling {
  if (isBroken(name, seen)) return held('it did not compile or load');
  const broken = runsOf(seen).flatMap((run) => run.broken);
  // A build that stops at its first broken target does not come to the others.
  const triesAll = seen.every(({ command }) => command.includes('--keep-going'));
  if (broken.length === 0) return unknown(NOT_NAMED);
  return (triesAll ? differs : unknown)(`only ${listed(broken)} did not compile`);
}

function judgeRan({ name, outcome }: NamedTest, seen: Observation[]): Ruling {
  if (isBroken(name, seen)) return heldIf(outcome === 'fails', 'it did not compile or load');
  const results = outcomesOf(name, seen);
  const count = (wanted: string): number => results.filter((result) => result === wanted).length;
  const named = { passed: count('passed'), failed: count('failed'), skipped: count('skipped') };
  const tally = tallyIn(name, seen) ?? (results.length > 0 ? named : undefined);
  if (tally) {
    const actual = summarise(tally);
    if (outcome !== 'passes') return heldIf(tally.failed > 0 === (outcome === 'fails'), actual);
    if (tally.failed > 0 || tally.passed === 0) return differs(actual);
    return (tally.skipped > 0 ? unknown : held)(actual);
  }
  const places = failurePlaces(seen);
  const failed = places?.filter((place) => isWithinName(place, name)).length;
  if (failed) return heldIf(outcome === 'fails', `${failed} failed`);
  const runs = runsOf(seen);
  const hasNoFailure =
    failed === 0 || (runs.length > 0 && total(runs).failed + runs.flatMap((run) => run.broken).length === 0);
  return outcome === 'has no failure' && hasNoFailure ? held('no failure is placed in it') : unknown(NOT_NAMED);
}

export const namedTest: Kind<NamedTest> = {
  describe: ({ name, outcome }) => `${name} ${outcome}`,
  judge: (check, { seen }) =>
    check.outcome === 'does not compile' ? judgeUnbuilt(check.name, seen) : judgeRan(check, seen),
};
