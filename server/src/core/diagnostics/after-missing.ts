import { editDiagnostic } from './diagnostic';

export const afterMissing = editDiagnostic({
  code: 'after-missing',
  cause: 'A before block has no after block.',
  fix: 'Add the after block, or say that the lines are deleted.',
  state: 'malformed',
  describe({ edit }) {
    // A fence that does not close has a diagnostic of its own.
    if (edit.malformed !== 'no-after') return undefined;
    const message = `${edit.id} has a before block and no after block. Add one after "become", or say that the lines are deleted.`;
    return { severity: 'error', message };
  },
});
