import assert from 'node:assert/strict';
import { edit, PLAN, task } from '../support/plans.mjs';
import { CHECKOUT, CLI, folder, repo, Tree } from '../support/repo.mjs';

describe('the git hook that the docs give', () => {
  const [hook] = /#!\/bin\/sh\n[^`]*/.exec(new Tree(CHECKOUT).read('docs/ci.md'));
  const planFor = (path) => task({ edits: [edit('E1', path, 'old', 'new')] });
  let tree;
  const commit = (...args) => tree.git('commit', '--quiet', '--message', 'Try', ...args);

  beforeEach(() => {
    const bin = folder({ planstep: `#!/bin/sh\nexec "${process.execPath}" "${CLI}" "$@"\n` });
    tree = repo({ 'a.txt': 'old\n', [PLAN]: planFor('a.txt') }).write({ '.git/hooks/pre-commit': hook });
    tree.env.PATH = `${bin.root}:${tree.env.PATH}`;
  });

  it('refuses a staged change that breaks a plan, though the work tree is sound', () => {
    tree.write({ 'a.txt': 'broken\n' }).git('add', 'a.txt');
    tree.write({ 'a.txt': 'old\n' });
    assert.throws(commit, /before-missing/);
  });

  it('lets a sound commit through, whatever is unstaged or untracked, but not with --all', () => {
    tree.write({ 'b.txt': '', 'a.txt': 'broken\n', 'plans/draft.md': planFor('nowhere.txt') }).git('add', 'b.txt');
    commit();
    assert.throws(() => commit('--all'), /before-missing/);
  });

  it('refuses a plan whose target was not added', () => {
    tree.write({ 'b.txt': 'old\n', 'plans/b.md': planFor('b.txt') }).git('add', 'plans/b.md');
    assert.throws(commit, /target-unusable/);
  });

  it('lets the last plan be removed', () => {
    tree.remove(PLAN).commit('Drop the plan');
    assert.equal(tree.git('log', '-1', '--format=%s'), 'Drop the plan');
    assert.ok(tree.json('check', PLAN, '--allow-empty').ok);
  });

  it('says that --staged needs git', () => assert.equal(folder().json('check', '--staged').exit, 80));
});
