import type { Edit } from '../plan/plan';
import { editFinder } from '../plan/step-edits';
import { shift } from '../text/span';
import { listed } from '../text/words';
import type { Checker, Finding } from './finding';

export const editIds: Checker = ({ task: { plan } }) => {
  const named = plan.edits.filter((edit) => edit.idSpan);
  if (named.length === 0) return [];
  const findings: Finding[] = [];
  const firstLines = new Map<string, number>();
  const repeated = new Set<string>();
  for (const { id, idSpan, line } of named) {
    const first = firstLines.get(id);
    if (first === undefined) firstLines.set(id, line);
    else {
      repeated.add(id);
      findings.push({
        code: 'id-repeated',
        severity: 'error',
        span: idSpan!,
        message: `The id ${id} is already used by the edit at line ${first}. Rename one of them.`,
      });
    }
  }

  const find = editFinder(plan.edits);
  const made = new Set<Edit>();
  for (const step of plan.steps) {
    for (const action of step.actions) if (action.kind === 'edit') made.add(action.edit);
    for (const action of step.reading.actions) {
      if (action.kind !== 'named-edit' || repeated.has(action.id) || find(action.id, action.through)) continue;
      const name = action.through ? `${action.id} to ${action.through}` : action.id;
      const message = `Step ${step.number} makes ${name}, which this plan does not have. Its edits are ${listed([...firstLines.keys()])}.`;
      findings.push({ code: 'edit-unknown', severity: 'error', span: shift(action, step.start), message });
    }
  }
  for (const edit of plan.steps.length > 0 ? named : []) {
    if (made.has(edit) || repeated.has(edit.id)) continue;
    findings.push({
      code: 'edit-unused',
      severity: 'warning',
      span: edit.idSpan!,
      message: `No step makes ${edit.id}. Name it in one: "Make ${edit.id}".`,
    });
  }
  return findings;
};
