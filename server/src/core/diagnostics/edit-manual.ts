import { editDiagnostic } from './diagnostic';

export const editManual = editDiagnostic({
  code: 'edit-manual',
  cause: 'The plan gives code but no exact place for it.',
  fix: 'Make the edit by hand, or mark the fences `before` and `after`.',
  state: 'manual',
  describe: ({ edit, reason }, { path }) => ({
    severity: 'information',
    message: `${edit.id} is a manual edit${path && ` in ${path}`}: ${reason}.`,
  }),
});
