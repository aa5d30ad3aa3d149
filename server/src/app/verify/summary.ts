import { structuredPatch } from 'diff';
import type { Severity } from '../../core/diagnostics/finding';
import { shorten } from '../../core/text/visible';
import { listed, plural } from '../../core/text/words';
import type { Comparison } from '../../core/verify/verification';
import type { VerifiedPlan, VerifyResult } from './verify';

export const countOf = ({ plans }: Pick<VerifyResult, 'plans'>, severity: Severity): number =>
  plans.flatMap(({ findings }) => findings).filter((finding) => finding.severity === severity).length;

/** The answer in one line. It claims no more than was found. */
export function verdictOf(result: VerifyResult): string {
  const { plans, notBegun } = result;
  if (plans.length === 0)
    return notBegun.length > 0
      ? `Nothing to verify: no work has begun on ${listed(notBegun, 3)}.`
      : 'Nothing to verify: this branch works on no plan.';
  const [errors, warnings] = [countOf(result, 'error'), countOf(result, 'warning')];
  if (errors > 0)
    return `Not carried out as claimed: ${plural(errors, 'error')}${warnings > 0 ? ` and ${plural(warnings, 'warning')}` : ''}.`;
  const steps = plans.flatMap((plan) => plan.steps);
  const open = steps.filter(({ step, claimed }) => !claimed && step.mark === undefined).length;
  const isFound =
    steps.some(({ work }) => work === 'found' || work === 'partial') ||
    plans.some(({ edits }) => edits.some(({ landed }) => landed === 'exact' || landed === 'altered'));
  const head = isFound ? 'No claimed work is absent' : 'No work was found, and no claim was disproved';
  const rest = [
    ...(warnings > 0 ? [`${plural(warnings, 'warning')} to look at`] : []),
    ...(result.hasRun && plans.every(({ checks }) => checks.length === 0) ? ['no check to run'] : []),
    ...(open > 0 ? [`${plural(open, 'step')} still open`] : []),
  ];
  return `${head}${rest.length > 0 ? `, with ${listed(rest)}` : ''}.`;
}

function tally(noun: string, values: string[], words: Record<string, string>): string[] {
  const parts = Object.entries(words)
    .map(([value, word]) => [values.filter((one) => one === value).length, word] as const)
    .filter(([count]) => count > 0)
    .map(([count, word]) => `${count} ${word}`);
  return values.length > 0 ? [`${plural(values.length, noun)}: ${parts.join(', ')}.`] : [];
}

export const WORK_WORDS = { found: 'found', partial: 'partial', absent: 'absent', open: 'open', unknown: 'not judged' };

/** A step that nobody claims is open, not absent. */
export const workOf = ({ work, claimed }: VerifiedPlan['steps'][number]): keyof typeof WORK_WORDS =>
  claimed || work === 'found' ? work : 'open';

/** How many steps, blocks and checks had each answer. */
export const talliesOf = ({ steps, edits, checks }: VerifiedPlan): string =>
  [
    ...tally('step', steps.map(workOf), WORK_WORDS),
    ...tally(
      'block',
      edits.map(({ landed }) => landed),
      { exact: 'exact', altered: 'altered', absent: 'absent', unknown: 'not judged' },
    ),
    ...tally(
      'check',
      checks.map(({ result }) => result),
      { passed: 'held', failed: 'failed', unproven: 'not proven' },
    ),
  ].join(' ');

/** Each altered block that has lines to show, beside them. */
export const alteredIn = ({ edits }: VerifiedPlan): { line: number; note?: string; comparison: Comparison }[] =>
  edits.flatMap(({ edit, path, landed, actual, note }) =>
    landed === 'altered' && path !== null
      ? {
          line: edit.line,
          note,
          comparison: { path, planned: edit.after, actual: actual?.text ?? edit.after, line: actual?.line },
        }
      : [],
  );

export const placeOf = ({ path, line }: Comparison): string => (line === undefined ? path : `${path}:${line}`);

/** A diff from what is planned (`-`) to what is there (`+`), cut to `most` rows. */
export function diffRows({ planned, actual }: Comparison, most: number): string[] {
  const ended = (text: string): string => (text === '' ? '' : `${text.trimEnd()}\n`);
  const options = { context: 2, ignoreWhitespace: true, maxEditLength: 2000 };
  const hunks = structuredPatch('', '', ended(planned), ended(actual), '', '', options)?.hunks;
  const rows = hunks?.flatMap(({ lines }, at) => (at > 0 ? [' …', ...lines] : lines)) ?? [' … too unlike to compare'];
  const shown = rows.slice(0, most).map((row) => shorten(row, 200));
  return rows.length > most ? [...shown, ` … ${plural(rows.length - most, 'more line')}`] : shown;
}
