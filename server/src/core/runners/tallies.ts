import { commandsOf } from '../shell/parse';
import type { Observation } from '../expect/observer';
import { TestCounter } from './test-counter';
import type { Tally, TestRun } from './test-run';

const LONGEST_SUITE = 300;

export const total = (tallies: Tally[]): Tally => ({
  passed: tallies.reduce((sum, { passed }) => sum + passed, 0),
  failed: tallies.reduce((sum, { failed }) => sum + failed, 0),
  skipped: tallies.reduce((sum, { skipped }) => sum + skipped, 0),
});

export const runsOf = (seen: Observation[]): TestRun[] => seen.flatMap(({ tests }) => tests ?? []);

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

export const isNamed = (found: string, name: string): boolean =>
  `/${parts(found)}`.endsWith(`/${parts(name)}`) ||
  `/${parts(found).replace(/\/(?:test|spec)$/, '')}`.endsWith(`/${parts(name)}`);

/** A plan's name can be longer than a regular expression may be, so it is searched for as text. */
export function holdsName(found: string, name: string): boolean {
  const [text, wanted] = [parts(found), parts(name)];
  const isEdge = (at: number): boolean => !/[\w-]/.test(text[at] ?? '');
  for (let at = text.indexOf(wanted); at >= 0; at = at < text.length ? text.indexOf(wanted, at + 1) : -1)
    if (isEdge(at - 1) && isEdge(at + wanted.length)) return true;
  return false;
}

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

const PLACES_FAILURE = /^\s*(?:location: '|test at )/;

const holdsTarget = (text: string, target: string): boolean =>
  holdsName(text, target) || holdsName(text, `test_${target}`);

/** How many failures are placed in a target, where a runner names or places each failure but counts no target. */
export function failuresIn(target: string, seen: Observation[]): number | undefined {
  const runs = runsOf(seen);
  const { failed } = total(runs);
  const named = runs.flatMap((run) => [...run.tests]).flatMap(([name, result]) => (result === 'failed' ? name : []));
  const placed = [...new Set(seen.flatMap(({ head }) => head.split('\n').filter((line) => PLACES_FAILURE.test(line))))];
  const failures =
    placed.length === failed
      ? placed
      : named.length === failed && named.every((name) => /\w(?:::|\.)\w/.test(name))
        ? named
        : [];
  return failures.length === 0 ? undefined : failures.filter((failure) => holdsTarget(failure, target)).length;
}
