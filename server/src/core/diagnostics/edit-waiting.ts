import { nameOf } from '../edits/overlay';
import { editDiagnostic } from './diagnostic';

export const editWaiting = editDiagnostic({
  code: 'edit-waiting',
  cause: 'The before block appears only after an earlier edit, copy or task.',
  fix: 'Do the earlier work first.',
  state: 'waiting',
  describe: ({ edit, cause }, { planPath }) => ({
    severity: 'information',
    message: `${edit.id} waits for ${cause ? nameOf(cause, planPath) : 'an earlier edit'}.`,
  }),
});
