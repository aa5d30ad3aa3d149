import { markdownText, oneLine, shorten } from '../../core/text/visible';
import { listed, plural } from '../../core/text/words';
import type { Rehearsal, RehearsedTask } from './rehearse';

export function totalsOf({ tasks }: Rehearsal): string {
  const states = tasks.flatMap(({ ran }) =>
    ran.flatMap(({ number, evidence }) => (number === null ? [] : evidence.state)),
  );
  const count = (state: string): number => states.filter((one) => one === state).length;
  const unnoticed = tasks.flatMap(({ mutants }) => mutants ?? []).filter(({ result }) => result === 'unnoticed').length;
  const mutated = tasks.some(({ mutants }) => mutants) ? `; ${plural(unnoticed, 'edit')} that nothing notices` : '';
  const done = tasks.filter(({ outcome }) => outcome === 'done').length;
  const notChecked = tasks.reduce((sum, task) => sum + task.notChecked.length, 0);
  return `${done} of ${plural(tasks.length, 'task')} done; ${plural(count('passed'), 'step')} green, ${count('failed')} failed; ${plural(notChecked, 'item')} not checked${mutated}.`;
}

const bullets = (title: string, items: string[]): string[] =>
  items.length === 0 ? [] : [`### ${title}`, items.map((item) => `- ${markdownText(item)}`).join('\n')];

function section({
  path,
  outcome,
  ran,
  gate,
  gateState,
  report,
  notChecked,
  repeats,
  mutants,
}: RehearsedTask): string[] {
  const green = ran.filter(({ evidence }) => evidence.state === 'passed');
  const lines = green.map(({ number, title, evidence }) => {
    const held = [...new Set(evidence.verdicts.map(({ expected }) => expected))];
    return `${number === null ? title : `Step ${number}, ${title}`}: ${shorten(oneLine(held.join('; ')), 300) || 'its edits were made'}`;
  });
  const withResult = (result: string): string[] =>
    mutants?.filter((mutant) => mutant.result === result).map(({ id }) => id) ?? [];
  const mutation = [
    ...withResult('unnoticed').map((id) => `No test or gate notices the absence of ${id}.`),
    ...(withResult('noticed').length > 0 ? [`Noticed: ${listed(withResult('noticed'), 50)}.`] : []),
    ...withResult('needed').map((id) => `${id} could not be left out: a later edit builds on it.`),
  ];
  return [
    `## ${markdownText(path)}: ${outcome}`,
    ...bullets('Ran green', [
      ...lines,
      ...(gate && gateState === 'passed' ? [gate] : []),
      ...(repeats ? [`The gate passed ${repeats.passed} of ${plural(repeats.of, 'repeat')}.`] : []),
    ]),
    ...(report && outcome === 'stopped' ? ['### Failed', report] : []),
    ...bullets('Not checked', notChecked),
    ...bullets('With each edit left out', mutation),
  ];
}

/** What an author hands over with the plan. */
export function handOverReport(rehearsal: Rehearsal): string {
  const { tasks, error } = rehearsal;
  const isOwn = error && !tasks.some((task) => task.error === error);
  return `${['# Rehearsal', ...(isOwn ? [markdownText(error.message)] : []), ...tasks.flatMap(section), `**Totals:** ${totalsOf(rehearsal)}`].join('\n\n')}\n`;
}
