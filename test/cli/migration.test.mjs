import assert from 'node:assert/strict';
import { cpSync } from 'node:fs';
import { oldStoreRepo } from '../support/old-store.mjs';
import { PLAN } from '../support/plans.mjs';

const RECORD = `.git/planstep/progress/${encodeURIComponent(PLAN)}.json`;
const AS_LEFT = ['passed', 'passed', 'passed', 'ticked', 'passed', 'todo'];

function asVersionOneLeftIt() {
  const tree = oldStoreRepo().write({ 'a.txt': 'new\n', 'made.txt': 'made\n', count: 'x\n' });
  cpSync(new URL('../fixtures/progress/version-1-store', import.meta.url), tree.path('.git/planstep'), {
    recursive: true,
  });
  return tree;
}

describe('progress that version 0.1.0 stored', () => {
  it('opens whole, is not rewritten by reading, and goes on to the commit with nothing run twice', () => {
    const tree = asVersionOneLeftIt();
    const stored = tree.read(RECORD);
    assert.deepEqual([tree.stepStates(PLAN), tree.read(RECORD)], [AS_LEFT, stored]);
    const { outcome, steps } = tree.json('run', PLAN, '--commit');
    assert.deepEqual([outcome, steps.map(({ number }) => number), tree.read('count')], ['done', [6], 'x\n']);
    const { version, steps: records } = JSON.parse(tree.read(RECORD));
    assert.deepEqual([version, records[3].message], [2, 'named it Juniper']);
    assert.equal(tree.json('status', PLAN).plans[0].finished_as, 'done');
  });

  it('holds a closing check to the files that it saw', () => {
    const tree = asVersionOneLeftIt().write({ 'a.txt': 'new\nBUG\n' });
    assert.equal(tree.json('status', PLAN).plans[0].steps[4].reason, 'passed, but a.txt changed since');
    assert.deepEqual([tree.json('run', PLAN, '--commit').exit, tree.git('log', '-1', '--format=%s')], [93, 'Start']);
  });

  it('reopens a step whose file is gone, and lets its edit be reverted', () => {
    const tree = asVersionOneLeftIt().remove('made.txt');
    assert.deepEqual(tree.stepStates(PLAN).slice(0, 3), ['passed', 'todo', 'passed']);
    tree.json('revert', PLAN);
    assert.equal(tree.read('a.txt'), 'old\n');
  });
});
