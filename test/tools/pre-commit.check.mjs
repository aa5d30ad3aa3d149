// Apart from `npm test`, which needs only Node and git. It fails where there is no `pre-commit`.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { edit, PLAN, task } from '../support/plans.mjs';
import { CHECKOUT, CLI, folder, repo, Tree } from '../support/repo.mjs';

describe('the hook for pre-commit', () => {
  it('runs once for a commit, refuses a stale plan, and passes when the last plan is removed', () => {
    const home = folder({ planstep: `#!/bin/sh\necho x >> "$0.calls"\nexec "${process.execPath}" "${CLI}" "$@"\n` });
    // The built CLI stands in for the one that pre-commit would install, which takes a registry.
    const manifest = new Tree(CHECKOUT).read('.pre-commit-hooks.yaml').replace('language: node', 'language: system');
    const hooks = repo({ '.pre-commit-hooks.yaml': manifest });
    const config = { repos: [{ repo: hooks.root, rev: hooks.git('rev-parse', 'HEAD'), hooks: [{ id: 'planstep' }] }] };
    const tree = repo({
      '.pre-commit-config.yaml': JSON.stringify(config),
      'a.txt': 'old\n',
      [PLAN]: task({ edits: [edit('E1', 'a.txt', 'old', 'new')] }),
    });
    Object.assign(tree.env, { PATH: `${home.root}:${tree.env.PATH}`, PRE_COMMIT_HOME: home.path('cache') });
    const stages = ['pre-commit', 'commit-msg', 'post-commit'].flatMap((stage) => ['--hook-type', stage]);
    execFileSync('pre-commit', ['install', ...stages], { cwd: tree.root, env: tree.env });

    tree.write({ 'b.txt': '' }).commit();
    assert.equal(home.read('planstep.calls'), 'x\n');
    assert.throws(() => tree.write({ 'a.txt': 'moved on\n' }).commit(), /before-missing/);
    tree.remove(PLAN).commit('Drop the plan');
    assert.equal(tree.git('log', '-1', '--format=%s'), 'Drop the plan');
  });
});
