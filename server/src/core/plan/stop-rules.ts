import type { Check } from '../expect/check';
import { expectsFailure, type Run } from '../expect/run';
import type { Plan, Step } from './plan';
import { runsTests } from '../shell/role';
import { runsIn } from '../steps/reading';

const WARNS = /\bwarn(?:s|ings?)?\b/i;
const SKIPS =
  /\ba skip\b|\b(?:is|are|gets?|reports?|shows?|any|anything)\b[^;]*\b(?:skipped|ignored|skips?)\b|\bskips\b/i;
const ABOUT_THE_PERSON = /\byou\b(?! are (?:not )?on\b| cannot (?:find|match)\b)/i;
const CHECKED_ANYWAY =
  /\bbranch\b|["“]before["”]|\bbefore block|^(?:step \d+|the gate) (?:\w+ ){0,2}(?:pass|fail|compile|build|count|print|end)|\btests? (?:fails?|passes)|\b(?:gate|test) count\b|\b(?:count|total|sum) (?:is|differs)\b|\b(?:tree|checkout) is (?:dirty|not clean)/i;

const OTHER_ERROR = /\b(?:another|other|different|second) error|error (?:other than|besides|but)\b/i;

const forbidsWarnings = (check: Check): boolean =>
  check.kind === 'nothing-to-report' || (check.kind === 'no-noise' && check.of === 'warning');

const countsSkips = (check: Check): boolean => check.kind === 'test-count' && check.of === 'skipped';

/** "Step 2 shows another error" can be judged where the compiler gives its errors codes. */
function checksOnFailure(rule: string, { expectations }: Run): Check[] {
  const codes = expectations.filter(
    (check) => check.kind === 'reason' && /^(?:error\[)?(?:E|TS)\d{4}\]?$/.test(check.text),
  );
  const isStated = expectations.some(({ kind }) => kind === 'only-error');
  return OTHER_ERROR.test(rule) && codes.length === 1 && !isStated ? [{ kind: 'only-error' }] : [];
}

/** The checks that one rule adds to a run. */
function checksFrom(rule: string, step: Step, run: Run): Check[] {
  // A build that is meant to break may warn on the way.
  if (expectsFailure(run)) return checksOnFailure(rule, run);
  if (ABOUT_THE_PERSON.test(rule)) return [];
  const { expectations, commands } = run;
  const checks: Check[] = [];
  if (WARNS.test(rule) && speaksOf(rule, step, run) && !expectations.some(forbidsWarnings))
    checks.push({ kind: 'no-noise', of: 'warning' });
  const countsTests = expectations.some(
    ({ kind }) => kind === 'test-count' || (kind === 'passes' && commands.some(({ text }) => runsTests(text))),
  );
  if (SKIPS.test(rule) && countsTests && !expectations.some(countsSkips))
    checks.push({ kind: 'test-count', of: 'skipped', count: 0 });
  const lines = expectations.filter((check) => check.kind === 'prints' && check.where === 'line').length;
  const quotesAnswer =
    lines > 0 &&
    lines === expectations.filter(({ kind }) => kind !== 'exit').length &&
    !step.reading.isGate &&
    !/\b(?:test|make|pytest|unittest)\b/.test(commands[0]!.text);
  if (quotesAnswer && new RegExp(`\\bstep ${step.number} prints (?:any|some)thing (?:else|more)`, 'i').test(rule))
    checks.push({ kind: 'line-count', count: lines });
  return checks;
}

/** A run's expectations, with those that the task's "Stop and report if" rules add to it. */
export function withStopRules(plan: Plan, step: Step, run: Run): Run {
  const { start, end } = run.commands.at(-1)!;
  const added = plan.stopRules
    .flatMap((rule) => checksFrom(rule, step, run))
    .map((check) => ({ ...check, start, end }));
  return added.length === 0 ? run : { ...run, expectations: [...run.expectations, ...added] };
}

function speaksOf(rule: string, step: Step, run: Run): boolean {
  const commands = [...rule.matchAll(/`([^`]+)`/g)].map(([, text]) => text!).filter((text) => !/warn/i.test(text));
  const steps = /\bsteps? (\d[\d, orand]*)/i.exec(rule)?.[1]?.match(/\d+/g);
  if (step.reading.commits || run.commands.every(({ text }) => /^(?:git|grep|cat|cp)\b/.test(text))) return false;
  if (commands.length > 0) return run.commands.some(({ text }) => commands.some((named) => text.includes(named)));
  return steps ? steps.includes(String(step.number)) : !/\bgate\b/i.test(rule) || step.reading.isGate;
}

/** The rules that only a person can judge: those that add no check to any step, and restate none that is made anyway. */
export function rulesForPerson(plan: Plan): string[] {
  const isChecked = (rule: string, step: Step, run: Run): boolean =>
    checksFrom(rule, step, run).length > 0 ||
    (WARNS.test(rule) && run.expectations.some(forbidsWarnings)) ||
    (SKIPS.test(rule) && run.expectations.some(countsSkips));
  const isForPerson = (rule: string): boolean =>
    !CHECKED_ANYWAY.test(rule) && !plan.steps.some((step) => runsIn(step).some((run) => isChecked(rule, step, run)));
  return plan.stopRules.filter((rule) => ABOUT_THE_PERSON.test(rule) || isForPerson(rule));
}
