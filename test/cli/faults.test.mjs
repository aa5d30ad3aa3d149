import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { chmodSync } from 'node:fs';
import path from 'node:path';
import { SUBJECT, taskWith } from '../support/reliability-faults.mjs';
import { folderWith, git, planstep, read, repositoryWith, start, writeFiles } from '../support/reliability.mjs';

const task = taskWith(3, 2000);
const renewed = (root) =>
  task.names.map((name) => ({ [task.before[name]]: 'old', [task.after[name]]: 'new' })[read(root, name)]);

/** Runs the CLI, which kills itself as it is about to rename something onto a path that ends so. */
async function killedAt(ending, root, ...args) {
  const trap = `const fs = require('fs'), rename = fs.renameSync;
    fs.renameSync = (from, to) => to.endsWith(${JSON.stringify(ending)}) ? process.kill(process.pid, 'SIGKILL') : rename(from, to);`;
  const node = ['--require', path.join(folderWith({ 'trap.cjs': trap }), 'trap.cjs')];
  assert.deepEqual(await start(root, args, { node }).answer, { signal: 'SIGKILL' });
}

describe('after a kill', () => {
  for (const [command, state] of [
    ['apply', 'new'],
    ['revert', 'old'],
  ]) {
    it(`${command} settles an apply that was cut between two files`, async () => {
      const root = repositoryWith(task.files);
      await killedAt('f1.txt', root, 'apply', 'plan.md');
      assert.deepEqual(renewed(root), ['new', 'old', 'old']);
      assert.equal((await planstep(root, command, 'plan.md')).exit, 0);
      assert.deepEqual(renewed(root), [state, state, state]);
      assert.equal(git(root, 'ls-files', '--others'), '');
    });
  }

  it('a run resumes at the step that was cut, and keeps its progress through a second kill in mid-save', async () => {
    const root = repositoryWith(task.files);
    await killedAt('f2.txt', root, 'run', 'plan.md');
    await killedAt('plan.md.json', root, 'run', 'plan.md');
    assert.equal((await planstep(root, 'run', 'plan.md', '--commit')).outcome, 'done');
    assert.equal(read(root, 'ran'), 'one\nthree\ngate\n');
    assert.equal(git(root, 'log', '--format=%s'), `${SUBJECT}\nStart`);
  });
});

describe('a target that cannot be written', () => {
  it('is named if it is read-only, and no other is written', async () => {
    const root = repositoryWith(task.files);
    chmodSync(path.join(root, 'src/f2.txt'), 0o444);
    const { exit, error } = await planstep(root, 'apply', 'plan.md');
    assert.deepEqual([exit, renewed(root)], [95, ['old', 'old', 'old']]);
    assert.match(error.message, /f2\.txt is read-only/);
  });

  it('stays whole when there is no room for its new text', async function () {
    if (spawnSync('prlimit', ['--version']).error) this.skip();
    const root = repositoryWith(task.files);
    const { exit } = await start(root, ['apply', 'plan.md'], { through: ['prlimit', '--fsize=8192'] }).answer;
    assert.deepEqual([exit, renewed(root)], [95, ['old', 'old', 'old']]);
    assert.equal(git(root, 'status', '--porcelain'), '');
  });

  it('is judged again if it changes after the preview', async () => {
    const root = repositoryWith(task.files);
    assert.equal((await planstep(root, 'apply', 'plan.md', '--dry-run')).exit, 0);
    writeFiles(root, { 'src/f2.txt': 'stale()\nstale()\n' });
    assert.equal((await planstep(root, 'apply', 'plan.md')).exit, 95);
    assert.deepEqual(renewed(root).slice(0, 2), ['old', 'old']);
  });
});
