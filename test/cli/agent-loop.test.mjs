import assert from 'node:assert/strict';
import { execSync } from 'node:child_process';
import { ENV, repo } from '../support/repo.mjs';
import { CLEAN_TREE, edit, PLAN, SECOND, task } from '../support/plans.mjs';

describe('an agent going through a folder', () => {
  it('is spared the output of commands with --quiet, which are still judged', () => {
    const tree = repo({ 'a.txt': 'noise\nok\n', [PLAN]: task({ steps: ['`cat a.txt` prints `ok`.'] }) });
    assert.match(tree.cli('run', PLAN, '--step', '1').stdout, /noise/);
    const { stdout } = tree.cli('run', PLAN, '--step', '1', '--quiet');
    assert.doesNotMatch(stdout, /noise/);
    assert.match(stdout, /Step 1: passed/);
  });

  it('is not sent to mend a task that only builds on a stale edit', () => {
    const tree = repo({
      'a.txt': 'drifted\n',
      [PLAN]: task({ edits: [edit('E1', 'a.txt', 'red', 'green')] }),
      [SECOND]: task({ edits: [edit('E1', 'a.txt', 'green', 'blue')] }),
    });
    assert.deepEqual(
      tree.json('check').plans.map(({ edits }) => edits[0].state),
      ['missing', 'unchecked'],
    );
  });

  it('is given the command that commits a changed plan which blocks the next task', () => {
    const steps = ['`cat a.txt` prints `ok`.'];
    const tree = repo({ 'a.txt': 'ok\n', [PLAN]: task({ steps }), [SECOND]: task({ head: [CLEAN_TREE], steps }) });
    tree.write({ [PLAN]: `${tree.read(PLAN)}\nMended.\n` });
    const { exit, error } = tree.json('run', SECOND);
    assert.equal(exit, 90);
    execSync(error.suggestions[0], { cwd: tree.root, env: ENV, stdio: 'ignore' });
    assert.equal(tree.json('run', SECOND).outcome, 'done');
  });
});
