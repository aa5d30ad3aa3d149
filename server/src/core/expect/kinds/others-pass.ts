import type { Kind } from '../kind';
import { isWithinName, NO_COUNT, runsOf, summarise, tallyIn, tallyOf } from '../tallies';
import { differs, held, unknown } from '../verdict';

/** Every test passes but those that the plan names or counts as failing. */
export interface OthersPass {
  kind: 'others-pass';
}

export const othersPass: Kind<OthersPass> = {
  describe: () => 'the other tests pass',
  judge(_, { seen, checks }) {
    const tally = tallyOf(seen);
    if (!tally) return unknown(NO_COUNT);
    const names = checks.flatMap((check) =>
      check.kind === 'named-test' && check.outcome === 'fails' ? check.name : [],
    );
    const isCounted = checks.some((check) => check.kind === 'test-count' && check.of === 'failed' && !check.target);
    const failed = runsOf(seen).flatMap((run) => [...run.tests].filter(([, result]) => result === 'failed'));
    const byName = failed.filter(([found]) => names.some((name) => isWithinName(found, name))).length;
    const byTarget = names.reduce((sum, name) => sum + (tallyIn(name, seen)?.failed ?? 0), 0);
    const actual = summarise(tally);
    if (!isCounted && tally.failed > Math.max(byName, byTarget))
      return (byName + byTarget > 0 ? differs : unknown)(actual);
    const isWhole = tally.passed > 0 && tally.skipped === 0 && runsOf(seen).every(({ broken }) => broken.length === 0);
    return (isWhole ? held : unknown)(actual);
  },
};
