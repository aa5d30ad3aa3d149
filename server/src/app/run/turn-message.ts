import type { Step } from '../../core/plan/plan';
import { filesToWorkOn, hasProseWork, unplacedEdits } from '../../core/proof/hand-over';
import type { Evidence } from '../../core/proof/records';
import { shorten } from '../../core/text/visible';
import { listed } from '../../core/text/words';
import type { Judged } from '../project/judge';

const LEADING_WORDS = 300;

/** The step's own words on the work that it hands over. A step with nothing to run is handed over whole. */
export function workWords(judged: Judged, step: Step): string[] {
  const { plan } = judged.task;
  const unread = step.reading.unread.filter(({ kind }) => kind === 'work' || step.actions.length === 0);
  if (unread.length > 0) return unread.map(({ words }) => words);
  const leads = unplacedEdits(judged, step).flatMap(({ edit }) => {
    const before = plan.text.slice(Math.max(step.start, edit.first.start - LEADING_WORDS), edit.first.start);
    return edit.first.start > step.start
      ? (before
          .trim()
          .split(/\n\s*\n/)
          .at(-1)
          ?.trim() ?? [])
      : [];
  });
  return leads.length > 0 ? [...new Set(leads)] : [step.title];
}

/** What the implementer is to do, and how the run then goes on. */
export function handOverMessage(judged: Judged, step: Step, checkFailed: boolean, evidence: Evidence): string {
  const places = unplacedEdits(judged, step).map(
    ({ edit, path }) => `the code at line ${edit.line}${path === null ? '' : ` in ${path}`}`,
  );
  if (places.length > 0) return `place ${listed(places)} by hand. The run goes on once it is there.`;
  const words = workWords(judged, step).map((one) => `“${shorten(one, 200)}”`);
  const work = hasProseWork(judged, step)
    ? `do ${listed(words)}`
    : `write what ${listed(filesToWorkOn(judged, step))} leaves open`;
  const check = evidence.verdicts.findLast(({ result }) => result === 'differs');
  return checkFailed && check
    ? `${work}. The run goes on once \`${check.command}\` is as the plan says (expected: ${check.expected}; actual: ${check.actual}).`
    : `${work}, then confirm it.`;
}
