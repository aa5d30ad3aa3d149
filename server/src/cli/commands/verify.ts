import { Failure } from '../../core/failure';
import { masked, secretsIn } from '../../core/text/mask';
import { markdownReport } from '../../app/verify/report';
import { verdictOf } from '../../app/verify/summary';
import { verify as verifyPlans, type VerifiedPlan, type VerifyResult } from '../../app/verify/verify';
import { FORMAT, formatOf, PATHS, QUIET, YES, type Command } from '../command';
import { githubReport } from '../formats/github';
import type { Checked } from '../formats/report';
import { sarifReport } from '../formats/sarif';
import { verifyText } from '../formats/verify-text';
import { diagnosticsOf } from '../plan-json';
import { reportFileOf, writeReport } from '../report-file';

const planJson = ({ judged, since, edits, steps, checks }: VerifiedPlan, { diagnostics }: Checked): object => ({
  path: judged.task.path,
  since,
  diagnostics,
  steps: steps.map(({ step: { number, line, title }, claimed, work, reason }) => ({
    number,
    line,
    title,
    claimed,
    work,
    reason,
  })),
  edits: edits.map(({ edit, path, landed, note, actual }) => ({
    id: edit.id,
    line: edit.line,
    after_line: edit.afterLine,
    path,
    landed,
    actual_line: actual?.line,
    note,
  })),
  checks: checks.map(({ atBase, ...check }) => ({ ...check, at_base: atBase })),
});

function failureOf(result: VerifyResult, checked: Checked[]): Failure | undefined {
  const errors = checked.flatMap(({ judged, diagnostics }) =>
    diagnostics.filter(({ severity }) => severity === 'error').map((error) => ({ ...error, path: judged.task.path })),
  );
  const [first] = errors;
  if (!first) return undefined;
  const place = `${errors.length > 1 ? 'The first is' : 'It is'} at ${first.path}:${first.line}`;
  return new Failure('differs', `${verdictOf(result)} ${place}. ${first.message}`);
}

export const verify: Command = {
  name: 'verify',
  summary: 'Say whether plans were really carried out, from the files and the history. It changes nothing.',
  arguments: [
    { ...PATHS, description: 'plans or folders; the default is the plans that this branch touches or works on' },
  ],
  flags: [
    {
      name: 'since',
      value: 'REV',
      description:
        'the commit before the work; the default is the merge base with the default branch, else the commit that added the plan',
    },
    { name: 'run', description: 'also run the closing checks in a throwaway clone, and the new tests at the base' },
    { name: 'report', value: 'FILE', description: 'also write a report for a pull request there, as markdown' },
    FORMAT,
    YES,
    QUIET,
  ],
  effect: 'runs',
  async execute(input, context) {
    const format = formatOf(input);
    const reportFile = reportFileOf(input, context, 'report');
    const given = input.list('paths');
    const refs = given.length > 0 ? context.plans.many(given) : [];
    if (given.length > 0 && refs.length === 0)
      throw new Failure('not_found', `There is no plan in ${given.join(' or ')}.`, ['planstep status']);
    const project = refs[0]?.project ?? context.plans.projectFor();
    if (refs.some((ref) => ref.project !== project))
      throw new Failure('usage', 'These plans are in several repositories. Verify one at a time.');

    const result = await verifyPlans(
      project,
      refs.map(({ path }) => path),
      {
        since: input.text('since'),
        run: input.has('run') ? context.watch(input.has('yes')) : undefined,
        onProgress: (line) => context.progress?.(line),
      },
    );
    if (reportFile) writeReport(reportFile, markdownReport(result));
    const checked = result.plans.map(({ judged, findings }) => ({
      judged,
      diagnostics: diagnosticsOf(judged, findings),
    }));
    return {
      data: () => ({
        verdict: verdictOf(result),
        since: result.since ?? null,
        plans: result.plans.map((plan, at) => planJson(plan, checked[at]!)),
        not_begun: result.notBegun,
      }),
      error: failureOf(result, checked)?.data,
      showsError: format === 'text',
      text: (paint) => {
        if (format === 'sarif') return JSON.stringify(sarifReport(checked), undefined, 2);
        if (format === 'github') return githubReport(checked).join('\n');
        return masked(verifyText(result, context.cwd, paint), secretsIn(process.env));
      },
    };
  },
};
