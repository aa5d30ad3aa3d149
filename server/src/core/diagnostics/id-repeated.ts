import type { Edit, Plan } from '../plan/plan';
import { diagnostic } from './diagnostic';

export const idRepeated = diagnostic({
  code: 'id-repeated',
  cause: 'Two edits have the same id, so neither can be named.',
  fix: 'Rename one.',
  find: ({ task: { plan } }) =>
    repeatsIn(plan).map(({ edit, first }) => ({
      severity: 'error',
      span: edit.idSpan!,
      message: `The id ${edit.id} is already used by the edit at line ${first.line}. Rename one of them.`,
    })),
});

/** Each edit whose id an earlier one has. */
export function repeatsIn({ edits }: Plan): { edit: Edit; first: Edit }[] {
  const named = edits.filter(({ idSpan }) => idSpan);
  const firsts = new Map(named.toReversed().map((edit) => [edit.id, edit]));
  return named.map((edit) => ({ edit, first: firsts.get(edit.id)! })).filter(({ edit, first }) => edit !== first);
}
