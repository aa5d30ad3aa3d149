import type { Check } from '../steps/reading';
import { commandsOf } from '../shell/parse';
import { linesOf, shown } from './judge-output';
import { summarise, tallyIn, tallyOf } from '../runners/tallies';
import { needlePattern } from './needle';
import type { Observation } from './observer';
import type { Tally } from '../runners/test-run';
import { rule, unknown, type Ruling } from './verdict';

type Figure = Extract<Check, { kind: 'figure' }>;

const countsIn = ({ passed, failed, skipped }: Tally): number[] => [
  passed,
  failed,
  passed + failed,
  passed + failed + skipped,
];

/** What the number counts is not known, so output that lacks it goes to a person and does not fail. */
export function judgeFigure(figure: Figure, seen: Observation[], red: boolean): Ruling {
  const { value, beside, each } = figure;
  const lines = seen.flatMap(({ head, tail, complete }) => linesOf(complete ? head : `${head}\n${tail}`));
  const tally = beside === undefined ? tallyOf(seen) : tallyIn(beside, seen);
  if (figure.unit !== undefined && seen.some(({ tests }) => tests)) return judgeUnits(figure, seen, lines);
  if (tally) {
    const parts = beside === undefined ? seen.flatMap(({ tests }) => [...(tests?.targets.values() ?? [])]) : [];
    if ([tally, ...parts].flatMap(countsIn).includes(value)) return rule(true, summarise(tally));
    if (!red) return beside === undefined ? unknown(summarise(tally)) : rule(false, summarise(tally));
  }
  const holds = (line: string): boolean => needlePattern(String(value)).test(line);
  const own = beside === undefined ? lines : lines.filter((line) => line.includes(beside));
  if (each) return rule(own.length > 0 && own.every(holds), shown(own.find((line) => !holds(line)) ?? own[0]));
  const line = figure.ofTests && !red && seen.some(({ tests }) => tests) ? undefined : own.find(holds);
  if (line !== undefined) return rule(true, shown(line));
  // "Four are `KeyError`": a runner prints each failure's error up to three times.
  const sightings = seen.flatMap((one) =>
    [...one.sightings.values()].flatMap(({ count }) => (red ? [count, count / 2, count / 3] : count)),
  );
  return [own.length, seen.at(-1)!.listing?.length, ...sightings].includes(value)
    ? rule(true, `${value} lines`)
    : unknown('the output does not show that number');
}

/** "2 files", "0 cancelled": as the runner's summary says it, or as many as it ran or was given. */
function judgeUnits({ value, unit = '' }: Figure, seen: Observation[], lines: string[]): Ruling {
  const stem = unit.replace(/s$/, '');
  const pattern = new RegExp(String.raw`(?<![\w.])${value} (?:\w+ )?${stem}|${stem}s?[=: ]+${value}(?![\w.])`, 'i');
  const line = lines.find((one) => pattern.test(one));
  if (line !== undefined) return rule(true, shown(line));
  if (/^(?:filtered|deselected|cancelled)/.test(unit)) {
    const other = lines.find((one) => new RegExp(String.raw`\d ${unit}|${unit} \d`).test(one));
    return rule(other === undefined && value === 0, other === undefined ? 'none' : shown(other));
  }
  const summary = unit.startsWith('file') ? lines.find((one) => /^Files=\d/.test(one)) : undefined;
  if (summary !== undefined) return rule(false, shown(summary));
  const targets = seen.flatMap(({ tests }) => [...(tests?.targets.values() ?? [])]);
  const operands = seen.flatMap(
    ({ command }) =>
      commandsOf(command)
        .at(-1)
        ?.words.filter((word) => /\w[./]\w/.test(word)) ?? [],
  );
  return [targets.length, targets.filter(({ passed, failed }) => passed + failed > 0).length, operands.length].includes(
    value,
  )
    ? rule(true, `${value} ${unit}`)
    : unknown(`the output does not say how many ${stem}s there are`);
}
