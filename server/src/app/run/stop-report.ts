import type { Failure } from '../../core/failure';
import { fenced, markdownText, visible } from '../../core/text/visible';
import type { Verdict } from '../../core/expect/verdict';
import type { Evidence } from '../../core/proof/records';

const LAST_LINES = 30;

const lastLines = (output: string): string =>
  output
    .trimEnd()
    .split('\n')
    .slice(-LAST_LINES)
    .map((line) => line.slice(0, 400))
    .join('\n');

const verdictTable = (verdicts: Verdict[]): string =>
  [
    '| Result | Expected | Actual |',
    '| --- | --- | --- |',
    ...verdicts.map(
      ({ result, expected, actual }) =>
        `| ${result === 'unknown' ? 'not judged' : result} | ${markdownText(expected)} | ${markdownText(actual)} |`,
    ),
  ].join('\n');

/** What to paste to the plan's author: step, command, expected, actual, and the end of the output. */
export function stopReport(
  path: string,
  where: string,
  failure: Pick<Failure, 'type' | 'message'>,
  evidence?: Evidence,
): string {
  const command =
    evidence?.verdicts.find(({ result }) => result !== 'held')?.command ?? evidence?.commands.at(-1)?.text;
  const verdicts = evidence?.verdicts.filter((verdict) => command?.includes(verdict.command)) ?? [];
  const explainsItself = failure.type === 'differs' && verdicts.some(({ result }) => result === 'differs');
  return [
    `**${failure.type === 'paused' ? 'Paused' : 'Stopped'} at ${markdownText(where)}**${path && ` of ${markdownText(path)}`}`,
    !explainsItself && failure.message.split('\n').map(markdownText).join('\n\n'),
    command && `Command:\n\n${fenced(visible(command), 'sh')}`,
    verdicts.length > 0 && verdictTable(verdicts),
    evidence?.output && `End of the output:\n\n${fenced(visible(lastLines(evidence.output)), 'text')}`,
  ]
    .filter(Boolean)
    .join('\n\n');
}
