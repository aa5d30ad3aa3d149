import assert from 'node:assert/strict';
import { closeEditors, editorIn } from '../support/lsp.mjs';
import { edit, PLAN, sh, task } from '../support/plans.mjs';
import { repo, until } from '../support/repo.mjs';

describe('typing in a plan', () => {
  afterEach(closeEditors);

  it('does not wait for a checkpoint', async () => {
    const plan = task({ edits: [edit('E1', 'a.txt', 'old', 'new')], steps: [sh('touch made'), 'Make E1.'] });
    const tree = repo({ 'a.txt': 'old\n', '.gitattributes': 'slow.txt filter=slow\n', [PLAN]: plan });
    tree.json('run', PLAN, '--until', '1');
    // Git holds the checkpoint up at this file, for as long as the test says.
    tree.git('config', 'filter.slow.clean', 'touch .git/held; while test -f .git/hold; do sleep 0.1; done; cat');
    tree.write({ 'slow.txt': 'x\n', '.git/hold': '' });
    try {
      const editor = await editorIn(tree, [PLAN]);
      await until(() => tree.has('.git/held'));
      editor.type(PLAN, 'old', 'other');
      assert.equal((await editor.shows(PLAN, 'before-missing')).length, 1);
    } finally {
      tree.remove('.git/hold');
    }
  });
});
