import { visible } from '../../core/text/visible';
import type { Rehearsal, RehearsedTask } from '../../app/rehearse/rehearse';

interface Case {
  name: string;
  seconds?: number;
  failure?: string;
  detail?: string;
  skipped?: string;
}

const xml = (text: string): string =>
  visible(text)
    .replace(/[\ud800-\udfff\ufffe\uffff]/gu, '\ufffd')
    .replace(/[<>&"]/g, (character) => `&#${character.charCodeAt(0)};`);

/** One case for each step, by its last run. What no step's case says gets a case of its own. */
function casesOf({ ran, leftOut = [], notChecked, error, report, step }: RehearsedTask): Case[] {
  const lastRuns = [...new Map(ran.map((one) => [one.number, one])).values()];
  const steps = lastRuns.map(({ number, title, evidence: { state, message, commands, output } }) => ({
    name: number === null ? title : `Step ${number}: ${title}`,
    seconds: commands.reduce((sum, { ms }) => sum + ms, 0) / 1000,
    ...(state === 'failed' ? { failure: message, detail: output } : state === 'review' && { skipped: message }),
  }));
  const isSaid = (words: string): boolean =>
    leftOut.some(({ why }) => why === words) ||
    ran.some(({ evidence }) => evidence.message && words.includes(evidence.message));
  const isPause = error?.type === 'paused' && step !== null;
  const elsewhere = error && !isPause && !lastRuns.some(({ evidence }) => evidence.state === 'failed');
  return [
    ...steps,
    ...leftOut.map(({ number, title, why }) => ({ name: `Step ${number}: ${title}`, skipped: why })),
    ...(elsewhere ? [{ name: 'The task', failure: error.message, detail: report }] : []),
    ...notChecked.filter((why) => !isSaid(why)).map((why, at) => ({ name: `Not checked ${at + 1}`, skipped: why })),
  ];
}

function suite(name: string, cases: Case[]): string {
  const body = cases.map(({ name: title, seconds = 0, failure, detail = '', skipped }) => {
    const inside = failure
      ? `<failure message="${xml(failure)}">${xml(detail)}</failure>`
      : skipped
        ? `<skipped message="${xml(skipped)}"/>`
        : '';
    return `    <testcase classname="${xml(name)}" name="${xml(title)}" time="${seconds}">${inside}</testcase>\n`;
  });
  const count = (field: keyof Case): number => cases.filter((one) => one[field]).length;
  return `  <testsuite name="${xml(name)}" tests="${cases.length}" failures="${count('failure')}" errors="0" skipped="${count('skipped')}">\n${body.join('')}  </testsuite>\n`;
}

export function junitReport({ tasks, error }: Rehearsal): string {
  const own =
    error && !tasks.some((task) => task.error === error)
      ? [suite('rehearsal', [{ name: 'The rehearsal', failure: error.message }])]
      : [];
  return `<?xml version="1.0" encoding="UTF-8"?>\n<testsuites name="planstep rehearse">\n${[...own, ...tasks.map((task) => suite(task.path, casesOf(task)))].join('')}</testsuites>\n`;
}
