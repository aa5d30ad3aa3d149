import { diagnostic } from './diagnostic';
import { repeatsIn } from './id-repeated';

export const editUnused = diagnostic({
  code: 'edit-unused',
  cause: 'No step makes the edit.',
  fix: 'Name it in a step: "Make E1".',
  find({ task: { plan } }) {
    if (plan.steps.length === 0) return [];
    const made = new Set(
      plan.steps.flatMap(({ actions }) => actions.flatMap((action) => (action.kind === 'edit' ? action.edit : []))),
    );
    const repeated = new Set(repeatsIn(plan).map(({ edit }) => edit.id));
    return plan.edits
      .filter((edit) => edit.idSpan && !made.has(edit) && !repeated.has(edit.id))
      .map(({ id, idSpan }) => ({
        severity: 'warning',
        span: idSpan!,
        message: `No step makes ${id}. Name it in one: "Make ${id}".`,
      }));
  },
});
