import { suggest } from '../../core/command-line';
import { Failure } from '../../core/failure';
import { plural } from '../../core/text/words';
import { findingsFor, tallyEdits, withHistory } from '../../app/project/check';
import { judgePlans, type Judged } from '../../app/project/judge';
import { FORMAT, formatOf, PATHS, type Command } from '../command';
import { githubReport } from '../formats/github';
import { humanReport } from '../formats/human';
import type { Checked } from '../formats/report';
import { sarifReport } from '../formats/sarif';
import { diagnosticsOf, planJson } from '../plan-json';

function failureOf(checked: Checked[], allowsEmpty: boolean): Failure | undefined {
  const errors = checked.flatMap(({ judged, diagnostics }) =>
    diagnostics.filter(({ severity }) => severity === 'error').map((error) => ({ ...error, path: judged.task.path })),
  );
  if (errors.length > 0) {
    const mendable = errors.filter(({ code }) => code.startsWith('before-') || code === 'target-unusable');
    const first = errors[0]!;
    const message = `${plural(errors.length, 'error')}${errors.length > 1 ? ', the first' : ''} at ${first.path}:${first.line}. ${first.message}`;
    return new Failure('invalid', message, [...new Set(mendable.map(({ path }) => suggest('mend', path)))].slice(0, 5));
  }
  if (
    allowsEmpty ||
    checked.some(({ judged }) => judged.task.plan.stepCount > 0 || tallyEdits(judged.edits).checked > 0)
  )
    return undefined;
  const why =
    checked.length === 0
      ? 'no plan was found. Name a markdown file to read it as one, or set "plans" in planstep.json'
      : 'there is no step, and no edit with a target';
  return new Failure('invalid', `Nothing was checked: ${why}.`, ['planstep guide --human']);
}

async function checkedOf(judged: Judged): Promise<Checked> {
  return { judged, diagnostics: diagnosticsOf(judged, await withHistory(judged, findingsFor(judged))) };
}

export const check: Command = {
  name: 'check',
  summary: 'Judge plans or folders against the files. It runs nothing, writes nothing, and reports every problem.',
  arguments: [PATHS],
  flags: [
    FORMAT,
    { name: 'staged', description: 'read the plans and files as they are staged, for a git hook' },
    { name: 'allow-empty', description: 'pass when there is no plan to check, or a path is gone' },
  ],
  effect: 'reads',
  async execute(input, { plans, cwd }) {
    const format = formatOf(input);
    const allowsEmpty = input.has('allow-empty');
    const named = input.list('paths');
    const paths = allowsEmpty ? named.filter((path) => plans.find(path)) : named;
    const refs = named.length > 0 && paths.length === 0 ? [] : plans.many(paths);
    const checked = await Promise.all((await judgePlans(refs)).map(checkedOf));
    const open = checked.flatMap(({ judged }) => (judged.task.finished ? [] : judged.edits));
    return {
      data: () => ({
        summary: tallyEdits(open),
        plans: checked.map(({ judged, diagnostics }) => planJson(judged, diagnostics, true)),
      }),
      error: failureOf(checked, allowsEmpty)?.data,
      showsError:
        format === 'text' &&
        checked.some(({ diagnostics }) => diagnostics.some(({ severity }) => severity === 'error')),
      text: (paint) =>
        format === 'sarif'
          ? JSON.stringify(sarifReport(checked), undefined, 2)
          : format === 'github'
            ? githubReport(checked).join('\n')
            : checked.length > 0
              ? humanReport(checked, cwd, paint)
              : '',
    };
  },
};
