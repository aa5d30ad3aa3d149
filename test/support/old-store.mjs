import { edit, PLAN, sh, subject, task } from './plans.mjs';
import { folder } from './repo.mjs';

const FILES = {
  '.gitignore': 'count\n',
  'a.txt': 'old\n',
  'count.sh': 'echo x >> count\n',
  'test.sh': 'grep -q BUG a.txt && exit 1\necho ok\n',
  [PLAN]: task({
    head: subject('Renew'),
    edits: [edit('E1', 'a.txt', 'old', 'new')],
    steps: [
      sh('sh count.sh'),
      sh('echo made > made.txt'),
      'Make E1.',
      'Decide on a name.',
      '`sh test.sh` prints `ok`.',
      'Stage with `git add a.txt made.txt`, then commit.',
    ],
  }),
};

/**
 * The repository in which version 0.1.0 wrote fixtures/progress/version-1-store: it ran to step 4, which was ticked
 * with a note, and then up to the commit. The dates are fixed, as the store names the first commit.
 */
export function oldStoreRepo() {
  const tree = folder(FILES);
  for (const who of ['AUTHOR', 'COMMITTER']) tree.env[`GIT_${who}_DATE`] = '2026-01-01T00:00:00Z';
  tree.git('init', '--quiet', '--initial-branch=main', '--object-format=sha1', '--template=');
  tree.commit('Start');
  for (const who of ['AUTHOR', 'COMMITTER']) delete tree.env[`GIT_${who}_DATE`];
  return tree;
}
