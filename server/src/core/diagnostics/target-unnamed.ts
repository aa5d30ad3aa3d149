import { editDiagnostic } from './diagnostic';

export const targetUnnamed = editDiagnostic({
  code: 'target-unnamed',
  cause: 'The plan names no one file for the edit, so it is never applied.',
  fix: 'Add `path=FILE` to the first fence, or use the quick fix.',
  state: 'no-target',
  describe: ({ edit }) => ({
    severity: 'information',
    message: `${edit.id}: the plan names no one file for this edit, so it is not checked. Add path=FILE to its first fence.`,
  }),
});
