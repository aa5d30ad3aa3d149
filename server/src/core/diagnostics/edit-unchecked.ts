import { nameOf } from '../edits/overlay';
import { editDiagnostic } from './diagnostic';

export const editUnchecked = editDiagnostic({
  code: 'edit-unchecked',
  cause: 'Earlier work changes the file in a way that cannot be simulated.',
  fix: 'Write that work as an exact edit, or rehearse the folder.',
  state: 'unchecked',
  describe: ({ edit, cause }, { planPath, path }) => ({
    severity: 'information',
    message: `${edit.id} is unchecked: ${path} is first changed by ${nameOf(cause!, planPath)}, which cannot be simulated.`,
  }),
});
