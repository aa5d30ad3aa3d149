import { findingsOf } from '../../core/diagnostics';
import type { Finding } from '../../core/diagnostics/finding';
import { findStepsThatDiffer } from '../../core/diagnostics/step-differs';
import { isError, type JudgedEdit } from '../../core/edits/simulate';
import { plural } from '../../core/text/words';
import { blame } from '../edit/blame';
import type { Judged } from './judge';

/** A task's findings under the project's settings, with the expectations that did not hold when it last ran. */
export function findingsFor(judged: Judged): Finding[] {
  const { project, workspace } = judged.task;
  const { maxLines, disable } = project.settings;
  const { disk, mainCheckout } = project;
  const context = { workspace, isIgnored: disk.isIgnored, maxLines, mainCheckout };
  const findings = [...findingsOf(judged, context), ...findStepsThatDiffer(judged)];
  return findings.filter(({ code }) => !disable.includes(code)).sort((a, b) => a.span.start - b.span.start);
}

const MOST_BLAMED = 10;
const STALE: Partial<Record<JudgedEdit['state'], Finding['code']>> = {
  missing: 'before-missing',
  'no-file': 'target-unusable',
};

/** Adds what git knows to the findings about stale edits. It starts processes, so it is not for every keystroke. */
export async function withHistory(judged: Judged, findings: Finding[]): Promise<Finding[]> {
  if (!findings.some(({ code }) => Object.values(STALE).includes(code))) return findings;
  const sentences = new Map<Finding, string | undefined>();
  for (const one of judged.edits.filter(({ state }) => state in STALE).slice(0, MOST_BLAMED)) {
    // Edits that share a fence have their findings there in the same order.
    const finding = findings.find(
      (other) => other.code === STALE[one.state] && other.span.start === one.edit.first.start && !sentences.has(other),
    );
    if (finding) sentences.set(finding, (await blame(judged.task.project, one))?.sentence);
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
