import { editDiagnostic } from './diagnostic';

export const targetUnusable = editDiagnostic({
  code: 'target-unusable',
  cause:
    'The target is absent, outside the root, not safe to rewrite, a name that fits several files or base folders, or a file to create or delete that has other content.',
  fix: 'Correct the path, or give the base folder as `root:` in the front matter. `planstep mend` follows a file that git saw renamed.',
  state: 'no-file',
  describe: ({ edit, reason }, { path }) => ({
    severity: 'error',
    message: `${edit.id}: ${path} ${reason}.`,
  }),
});
