import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { folderWith, isAlive, planstep, read, start, until } from '../support/reliability.mjs';

const taskRunning = (script, words = '') =>
  folderWith({ 'work.sh': script, 'plan.md': `- [ ] Run \`sh work.sh\`${words}.\n` });

// A child, one that ignores SIGTERM, and one that leaves the group, as GNU `timeout` does. Each ends by itself at last.
const FAMILY = `sleep 40 & echo $! >> started
(trap '' TERM; exec sleep 40) & echo $! >> started
${process.platform === 'linux' ? 'timeout 40 sleep 40 & echo $! >> started' : ''}
echo $$ >> started; mv started pids
`;
const pidsIn = (root) => read(root, 'pids').trim().split('\n').map(Number);
const allEnd = (root) => until(() => !pidsIn(root).some(isAlive), 'every process ended');

describe('no process outlives', () => {
  it('a timeout', async () => {
    const root = taskRunning(`${FAMILY}wait`, ', timeout 1 s');
    assert.equal((await planstep(root, 'run', 'plan.md')).exit, 105);
    await allEnd(root);
  });

  for (const [signal, ending] of [
    ['SIGINT', 130],
    ['SIGTERM', 130],
    ['SIGKILL', undefined],
  ]) {
    it(`${signal} to planstep`, async () => {
      const root = taskRunning(`${FAMILY}wait`);
      const { kill, answer } = start(root, ['run', 'plan.md']);
      await until(() => existsSync(path.join(root, 'pids')), 'the command started');
      assert.ok(pidsIn(root).every(isAlive));
      kill(signal);
      assert.equal((await answer).exit, ending);
      await allEnd(root);
    });
  }

  it('a run that passes, and none holds it up', async () => {
    const root = taskRunning(FAMILY);
    assert.equal((await planstep(root, 'run', 'plan.md')).outcome, 'done');
    await allEnd(root);
  });

  it('a cancel, even in a session of its own', async function () {
    if (process.platform !== 'linux') this.skip();
    const root = taskRunning(`setsid sh -c 'echo $$ > started; mv started pids; exec sleep 40' & wait`);
    const { kill, answer } = start(root, ['run', 'plan.md']);
    await until(() => existsSync(path.join(root, 'pids')), 'the command started');
    kill('SIGINT');
    await answer;
    await allEnd(root);
  });
});

describe('a command', () => {
  it('has no input, and can write to /dev/stderr', async () => {
    const root = taskRunning('cat; echo a; echo b > /dev/stderr', '. The last line is `b`');
    assert.equal((await planstep(root, 'run', 'plan.md')).outcome, 'done');
  });

  it('keeps a second run out of its tree', async () => {
    const root = taskRunning('touch pids; sleep 40');
    const { kill, answer } = start(root, ['run', 'plan.md']);
    await until(() => existsSync(path.join(root, 'pids')), 'the command started');
    const second = await planstep(root, 'run', 'plan.md');
    kill('SIGINT');
    await answer;
    assert.equal(second.exit, 90);
  });
});
