import { findingsOf } from '../core/checks';
import type { Finding } from '../core/checks/finding';
import { isError, type JudgedEdit } from '../core/edits/simulate';
import { commandsIn, expectationsIn } from '../core/plan/steps/reading';
import { shift } from '../core/text/span';
import { plural } from '../core/text/words';
import { blame } from './blame';
import type { Judged } from './judge';
import { statusesOf } from './step-states';

/** A task's findings under the project's settings, with the expectations that did not hold when it last ran. */
export function findingsFor(judged: Judged): Finding[] {
  const { project, finished, progress } = judged.task;
  const { maxLines, disable } = project.settings;
  const differences = (finished || progress.steps.length === 0 ? [] : statusesOf(judged)).flatMap(
    ({ step, state, record }) =>
      (state === 'failed' ? record!.verdicts : [])
        .filter(({ result }) => result === 'differs')
        .map(({ expected, actual, span }): Finding => {
          // The record may be older than the step's prose, so the words are looked up again.
          const checks = [...expectationsIn(step), ...commandsIn(step)];
          const nearest = checks.toSorted(
            (a, b) =>
              Math.abs(a.start - span.start) +
              Math.abs(a.end - span.end) -
              Math.abs(b.start - span.start) -
              Math.abs(b.end - span.end),
          )[0];
          const { start, end } = nearest ?? { start: 0, end: 1 };
          return {
            code: 'step-differs',
            severity: 'warning',
            span: shift({ start, end }, step.start),
            message: `Step ${step.number} differed. Expected: ${expected}. Actual: ${actual}.`,
          };
        }),
  );
  const findings = [...findingsOf(judged, { workspace: project.workspace, maxLines }), ...differences];
  return findings.filter(({ code }) => !disable.includes(code)).sort((a, b) => a.span.start - b.span.start);
}

const MOST_BLAMED = 10;

/** Adds what git knows to the findings about stale edits. It starts processes, so it is not for every keystroke. */
export async function withHistory(judged: Judged, findings: Finding[]): Promise<Finding[]> {
  const stale = findings
    .filter(({ code }) => code === 'before-missing' || code === 'target-unusable')
    .slice(0, MOST_BLAMED);
  const sentences = new Map<Finding, string | undefined>();
  for (const finding of stale) {
    const edit = judged.edits.find((one) => isError(one) && finding.message.startsWith(`${one.edit.id}:`));
    sentences.set(finding, edit && (await blame(judged.task.project, edit))?.sentence);
  }
  return findings.map((finding) =>
    sentences.get(finding) ? { ...finding, message: `${finding.message} ${sentences.get(finding)}` } : finding,
  );
}

export interface EditTally {
  checked: number;
  /** Manual, without a target, or behind work that cannot be simulated. */
  unchecked: number;
  stale: number;
}

export function tallyEdits(edits: JudgedEdit[]): EditTally {
  const unchecked = edits.filter(({ state }) =>
    ['manual', 'no-target', 'unchecked', 'malformed'].includes(state),
  ).length;
  return { checked: edits.length - unchecked, unchecked, stale: edits.filter(isError).length };
}

export const describeTally = ({ checked, unchecked }: EditTally): string =>
  `${plural(checked, 'edit')} checked, ${unchecked} could not be`;
