import type { Plan, Step } from '../plan/plan';
import { runsIn, type Check, type Expectation, type Run } from '../steps/reading';
import { isFailure } from '../steps/rule';

const WARNS = /\bwarn(?:s|ings?)?\b/i;
const SKIPS =
  /\ba skip\b|\b(?:is|are|gets?|reports?|shows?|any|anything)\b[^;]*\b(?:skipped|ignored|skips?)\b|\bskips\b/i;
const ABOUT_THE_PERSON = /\byou\b(?! are (?:not )?on\b| cannot (?:find|match)\b)/i;
const CHECKED_ANYWAY =
  /\bbranch\b|["“]before["”]|\bbefore block|^(?:step \d+|the gate) (?:\w+ ){0,2}(?:pass|fail|compile|build|count|print|end)|\btests? (?:fails?|passes)|\b(?:gate|test) count\b|\b(?:count|total|sum) (?:is|differs)\b|\b(?:tree|checkout) is (?:dirty|not clean)/i;

/** A run's expectations, with those that the task's "Stop and report if" rules add to it. */
export function withStopRules(plan: Plan, step: Step, run: Run): Run {
  // A build that is meant to break may warn on the way. One that is meant to compile may not.
  if (run.expectations.some(isFailure) && !run.expectations.some(({ kind }) => kind === 'tests-ran'))
    return withOnlyError(plan, run);
  const countsTests = run.expectations.some(({ kind }) => kind === 'tests-pass' || kind === 'count');
  const mentionsSkips = run.expectations.some((check) => check.kind === 'count' && check.of === 'skipped');
  const added = plan.stopRules.flatMap((rule): Expectation[] => {
    if (ABOUT_THE_PERSON.test(rule)) return [];
    const checks: Check[] = [];
    if (
      WARNS.test(rule) &&
      speaksOf(rule, step, run) &&
      !run.expectations.some((check) => check.kind === 'clean' && check.of === 'warning')
    ) {
      checks.push({ kind: 'clean', of: 'warning' });
    }
    if (SKIPS.test(rule) && countsTests && !mentionsSkips) checks.push({ kind: 'count', of: 'skipped', count: 0 });
    const lines = run.expectations.filter((check) => check.kind === 'prints' && check.as === 'line').length;
    const quotesAnswer =
      lines > 0 &&
      lines === run.expectations.filter(({ kind }) => kind !== 'exit').length &&
      !step.reading.isGate &&
      !/\b(?:test|make|pytest|unittest)\b/.test(run.commands[0]!.text);
    if (quotesAnswer && new RegExp(`\\bstep ${step.number} prints (?:any|some)thing (?:else|more)`, 'i').test(rule))
      checks.push({ kind: 'line-count', count: lines });
    const { start, end } = run.commands.at(-1)!;
    return checks.map((check) => ({ ...check, start, end, words: rule }));
  });
  return added.length === 0 ? run : { ...run, expectations: [...run.expectations, ...added] };
}

/** "Step 2 shows another error" can be judged where the compiler gives its errors codes. */
function withOnlyError(plan: Plan, run: Run): Run {
  const codes = run.expectations.filter(
    (check) => check.kind === 'prints' && /^(?:error\[)?(?:E|TS)\d{4}\]?$/.test(check.text),
  );
  const [code] = codes;
  const isAsked = plan.stopRules.some((rule) =>
    /\b(?:another|other|different|second) error|error (?:other than|besides|but)\b/i.test(rule),
  );
  if (
    !isAsked ||
    codes.length !== 1 ||
    code?.kind !== 'prints' ||
    run.expectations.some(({ kind }) => kind === 'only-error')
  )
    return run;
  return { ...run, expectations: [...run.expectations, { ...code, kind: 'only-error' }] };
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
  const expectations = plan.steps.flatMap((step) =>
    runsIn(step).flatMap((run) => withStopRules(plan, step, run).expectations),
  );
  const isChecked = (rule: string): boolean =>
    expectations.some(
      (check) =>
        check.words === rule ||
        (WARNS.test(rule) && check.kind === 'clean' && check.of === 'warning') ||
        (SKIPS.test(rule) && check.kind === 'count' && check.of === 'skipped'),
    );
  return plan.stopRules.filter(
    (rule) => ABOUT_THE_PERSON.test(rule) || !(CHECKED_ANYWAY.test(rule) || isChecked(rule)),
  );
}
