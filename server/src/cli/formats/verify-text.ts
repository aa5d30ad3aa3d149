import path from 'node:path';
import type { Colour, Paint } from '../../app/session/paint';
import { alteredIn, countOf, diffRows, placeOf, talliesOf, verdictOf } from '../../app/verify/summary';
import type { VerifiedPlan, VerifyResult } from '../../app/verify/verify';
import { LineIndex } from '../../core/text/lines';
import { listed } from '../../core/text/words';
import type { VerifyFinding } from '../../core/verify/verification';

const COLOURS: Record<VerifyFinding['severity'], Colour> = { error: 'red', warning: 'yellow', information: 'blue' };
const ROW_COLOURS: Record<string, Colour> = { '-': 'red', '+': 'green' };
const MOST_ROWS = 12;

function detailsOf({ comparison, output }: VerifyFinding, paint: Paint): string[] {
  const rows = comparison ? diffRows(comparison, MOST_ROWS) : [];
  return [
    ...(rows.length > 0 ? [paint('dim', `- planned, + ${placeOf(comparison!)}`)] : []),
    ...rows.map((row) => paint(ROW_COLOURS[row[0]!] ?? 'dim', row)),
    ...(output
      ?.split('\n')
      .slice(-MOST_ROWS)
      .map((line) => paint('dim', line)) ?? []),
  ].map((line) => `  ${line}`);
}

function planLines(plan: VerifiedPlan, cwd: string, paint: Paint): string[] {
  const {
    project,
    path: name,
    plan: { text },
  } = plan.judged.task;
  const shown = path.relative(cwd, project.absolute(name));
  const index = new LineIndex(text);
  const findings = plan.findings.flatMap((finding) => {
    const { span, severity, message, code } = finding;
    const place = paint('bold', `${shown}:${index.lineNumber(span.start)}`);
    return [
      `${place} ${paint(COLOURS[severity], severity)} ${paint('plain', message)} ${paint('dim', `[${code}]`)}`,
      ...detailsOf(finding, paint),
      '',
    ];
  });
  const altered = alteredIn(plan).map(({ line, comparison }) => `line ${line} (${placeOf(comparison)})`);
  return [
    ...findings,
    `${paint('bold', shown)} ${paint('dim', `since ${plan.since.slice(0, 7)}`)}`,
    `  ${paint('plain', talliesOf(plan))}`,
    ...(altered.length > 0 ? [`  ${paint('dim', `Altered: ${listed(altered, 3)}. --report shows how.`)}`] : []),
    '',
  ];
}

/** The verdict comes last, where a terminal's reader looks first. */
export function verifyText(result: VerifyResult, cwd: string, paint: Paint): string {
  const colour = countOf(result, 'error') > 0 ? 'red' : countOf(result, 'warning') > 0 ? 'yellow' : 'green';
  const { plans, notBegun, hasRun } = result;
  return [
    ...(hasRun && plans.length > 0 ? [''] : []),
    ...plans.flatMap((plan) => planLines(plan, cwd, paint)),
    ...(plans.length > 0 && notBegun.length > 0 ? [paint('dim', `Not begun: ${listed(notBegun)}.`)] : []),
    paint(colour, verdictOf(result)),
  ].join('\n');
}
