import { editFinder } from '../plan/step-edits';
import { shift } from '../text/span';
import { listed, unique } from '../text/words';
import { diagnostic } from './diagnostic';
import { repeatsIn } from './id-repeated';

export const editUnknown = diagnostic({
  code: 'edit-unknown',
  cause: 'A step names an edit that the plan does not have.',
  fix: 'Correct the id, or add the edit.',
  find({ task: { plan } }) {
    const ids = unique(plan.edits.flatMap(({ id, idSpan }) => (idSpan ? id : [])));
    if (ids.length === 0) return [];
    const findEdit = editFinder(plan.edits);
    const repeated = new Set(repeatsIn(plan).map(({ edit }) => edit.id));
    return plan.steps.flatMap((step) =>
      step.reading.actions.flatMap((action) => {
        if (action.kind !== 'named-edit' || repeated.has(action.id) || findEdit(action.id, action.through)) return [];
        const name = action.through ? `${action.id} to ${action.through}` : action.id;
        const message = `Step ${step.number} makes ${name}, which this plan does not have. Its edits are ${listed(ids)}.`;
        return { severity: 'error', span: shift(action, step.start), message };
      }),
    );
  },
});
