import { LineIndex } from '../../core/text/lines';
import { fenced, markdownText, oneLine, shorten, visible } from '../../core/text/visible';
import { listed, plural } from '../../core/text/words';
import type { Comparison, VerifyFinding } from '../../core/verify/verification';
import { alteredIn, countOf, diffRows, placeOf, talliesOf, verdictOf, workOf, WORK_WORDS } from './summary';
import type { VerifiedPlan, VerifyResult } from './verify';

/** A comment on a pull request may have 65,536 characters. */
const LONGEST = 60_000;
const MOST_ROWS = 40;
const SEVERITIES = ['error', 'warning', 'information'] as const;
const LABELS = { error: '❌ Error', warning: '⚠️ Warning', information: 'ℹ️ Note' };

/** Text stays text, and mentions nobody. Only its code spans are kept. */
const inline = (text: string): string =>
  oneLine(text)
    .split(/(`[^`|]+`)/)
    .map((part, at) => (at % 2 === 1 ? visible(part) : markdownText(part).replaceAll('@', '@<!-- -->')))
    .join('');

const folded = (summary: string, parts: string[]): string[] =>
  parts.length === 0 ? [] : [[`<details><summary>${summary}</summary>`, ...parts, '</details>'].join('\n\n')];

const table = (head: string[], rows: string[][]): string[] =>
  rows.length === 0
    ? []
    : [
        [head, head.map(() => '---'), ...rows.map((row) => row.map(inline))]
          .map((row) => `| ${row.join(' | ')} |`)
          .join('\n'),
      ];

function diffOf(comparison: Comparison, most: number): string[] {
  const rows = most === 0 ? [] : diffRows(comparison, most);
  const head = ['--- planned', `+++ ${oneLine(placeOf(comparison))}`];
  return rows.length === 0 ? [] : [fenced(visible([...head, ...rows].join('\n')), 'diff')];
}

function findingPart({ severity, message, comparison, output }: VerifyFinding, line: number, most: number): string {
  return [
    `**${LABELS[severity]}, line ${line}.** ${inline(message)}`,
    ...(comparison ? diffOf(comparison, most) : []),
    ...(output && most > 0 ? [fenced(visible(output), 'text')] : []),
  ].join('\n\n');
}

function planParts(plan: VerifiedPlan, most: number): string[] {
  const {
    path,
    plan: { text },
  } = plan.judged.task;
  const index = new LineIndex(text);
  const findings = SEVERITIES.flatMap((severity) => plan.findings.filter((finding) => finding.severity === severity));
  const altered = alteredIn(plan).map(({ line, note, comparison }) =>
    [inline(`Line ${line}, in ${placeOf(comparison)}${note ? `: ${note}` : ''}.`), ...diffOf(comparison, most)].join(
      '\n\n',
    ),
  );
  const checks = plan.checks.map(({ label, commands, atBase, result }) => [
    atBase ? `${label}, must fail at the base` : label,
    commands.map((command) => `\`${shorten(oneLine(command))}\``).join(', '),
    { passed: 'held', failed: 'failed', unproven: 'not proven' }[result],
  ]);
  const steps = plan.steps.map((one) => [
    `${one.step.number}`,
    `${one.step.line}`,
    shorten(one.step.title, 100),
    WORK_WORDS[workOf(one)],
  ]);
  return [
    `### ${inline(path)}`,
    `${talliesOf(plan)} Compared with ${plan.since.slice(0, 7)}.`,
    ...findings.map((finding) => findingPart(finding, index.lineNumber(finding.span.start), most)),
    ...folded(`${plural(altered.length, 'block')} there, with differences`, altered),
    ...folded(plural(checks.length, 'check'), table(['Check', 'Command', 'Result'], checks)),
    ...folded(plural(steps.length, 'step'), table(['Step', 'Line', 'Title', 'Work'], steps)),
  ];
}

/** The verdict first, then what needs a look, and the rest folded away. Diffs shrink until it fits a pull request. */
export function markdownReport(result: VerifyResult): string {
  const { plans, notBegun, hasRun } = result;
  const mark =
    countOf(result, 'error') > 0 ? '❌' : countOf(result, 'warning') > 0 ? '⚠️' : plans.length > 0 ? '✅' : 'ℹ️';
  const head = [
    `## ${mark} ${inline(verdictOf(result))}`,
    ...(plans.length > 0 && !hasRun ? ['From the files and the history alone. No test was run.'] : []),
    ...(plans.length > 0 && notBegun.length > 0 ? [inline(`Not begun: ${listed(notBegun)}.`)] : []),
  ];
  const worstFirst = plans.toSorted((a, b) => countOf({ plans: [b] }, 'error') - countOf({ plans: [a] }, 'error'));
  let parts: string[] = [];
  for (const most of [MOST_ROWS, 10, 0]) {
    parts = [...head, ...worstFirst.flatMap((plan) => planParts(plan, most))];
    if (parts.join('\n\n').length <= LONGEST) return `${parts.join('\n\n')}\n`;
  }
  let length = 0;
  const fitting = parts.filter((part) => (length += part.length + 2) <= LONGEST);
  return `${fitting.join('\n\n')}\n\nThe rest is left out for length. \`planstep verify\` lists it all.\n`;
}
