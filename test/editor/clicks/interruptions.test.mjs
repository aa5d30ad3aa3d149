// What goes wrong when two things happen at once: double clicks, reloads, and trust that comes as the server starts.
import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { oneWindow } from '../support/one-window.mjs';
import { editOf, PLAN, planOf, WAITING } from '../support/plans.mjs';
import { isAlive } from '../support/processes.cjs';
import { folder, repository } from '../support/repositories.mjs';
import { until } from '../support/until.cjs';

const waitingTask = () =>
  repository({
    ...WAITING,
    'a.js': 'retry()\n',
    [PLAN]: planOf(
      [
        ['Wait', 'Run `node wait.cjs`.'],
        ['Edit', 'Make E1.'],
        ['Commit', 'Run `git add a.js` and `git commit -m Retry`.'],
      ],
      {
        above: editOf('E1', 'a.js', 'retry()', 'retry(3)'),
      },
    ),
  });
const startsIn = (tree) => tree.read('starts').trim().split('\n').map(Number);
const untilEnded = (id) => until(() => assert.equal(isAlive(id), false, `process ${id} still runs`));

describe('in one window', () => {
  const window = oneWindow();
  const errors = () => window.page.locator('.notification-toast .codicon-error').count();

  async function reloadAndSeeHostEnd() {
    const hosts = window.extensionHosts();
    assert.notEqual(hosts.length, 0);
    await window.reload();
    for (const id of hosts) await untilEnded(id);
  }

  // Each test starts where the one before it ended.
  describe('a task', () => {
    const tree = waitingTask();
    // Slow enough for the first click to have changed what is under the pointer.
    const twice = (options) => ({ ...options, clickCount: 2, delay: 60 });
    before(() => window.openFolder(tree.root, PLAN));

    it('is applied and reverted once on a double click', async () => {
      for (const [from, button, to] of [
        ['ready', 'Apply', 'applied'],
        ['applied', 'Revert', 'ready'],
      ]) {
        await window.clickUntil(window.lens(`E1: ${to}`), (options) =>
          window.lens(`E1: ${from}`).getByText(button, { exact: true }).click(twice(options)),
        );
        await until(() => assert.equal(tree.read('a.js'), to === 'applied' ? 'retry(3)\n' : 'retry()\n'));
      }
      assert.equal(await errors(), 0);
    });

    it('runs once on a double click on its row, and Ctrl+C in the terminal still cancels', async () => {
      await window.showChecklist();
      await window.clickUntil(window.row(/^1\. Wait, running/), async (options) => {
        await window.row(/^1\. Wait/).hover(options);
        await window
          .row(/^1\. Wait/)
          .getByRole('button', { name: 'Run Step' })
          .click(twice(options));
      });
      await window.terminal('waiting for go').click({ force: true });
      assert.deepEqual(startsIn(tree).map(isAlive), [true]);
      await window.page.keyboard.press('Control+c');
      await untilEnded(startsIn(tree)[0]);
      assert.equal(await errors(), 0);
    });

    it('runs and commits once on a double click on its page, which misses Cancel', async () => {
      const { task } = window;
      rmSync(join(tree.root, 'starts'));
      await window.command('Planstep: Open Task Page');
      await task.primary('Run').click(twice());
      await task.card('1. Wait running').getByText('waiting for go').waitFor();
      assert.deepEqual(startsIn(tree).map(isAlive), [true]);
      await task.primary('Cancel').click();
      await untilEnded(startsIn(tree)[0]);

      tree.write('go', '');
      await task.primary('Run').click(twice());
      await task.primary('Commit').click(twice());
      await task.header.getByText('3 of 3 steps').waitFor();
      assert.equal(tree.git('log', '--format=%s'), 'Retry\nBegin');
      assert.deepEqual([await errors(), await task.notice.count()], [0, 0]);
    });

    it('says that a reload cut its run short, and its command and the extension host end', async () => {
      const { task } = window;
      for (const name of ['starts', 'go']) rmSync(join(tree.root, name));
      tree.write(PLAN, planOf([['Linger', 'Run `node wait.cjs again`.']]));
      await task.toggle('1. Linger').waitFor();
      await task.primary('Run').click();
      await task.card('1. Linger running').getByText('waiting for go').waitFor();
      await reloadAndSeeHostEnd();
      await untilEnded(startsIn(tree)[0]);
      await task.card('1. Linger').getByRole('group', { name: 'Reason' }).getByText('cut short').waitFor();
    });
  });

  describe('the gate', () => {
    const tree = repository({
      'package.json': '{ "scripts": { "test": "node --test" } }',
      'sum.js': 'exports.sum = 2;\n',
      'sum.test.js': "require('node:test')('adds', () => require('node:assert').equal(require('./sum').sum, 2));\n",
    });

    it('is offered where none is set, and its command and answer outlast a reload under its message', async () => {
      await window.openFolder(tree.root);
      await window.showChecklist();
      await window.command('Planstep: Run Gate');
      await window.quickInput.getByRole('option', { name: /npm test.*package\.json/ }).click();
      await window.status('gate: ok, 1 of 1 tests').waitFor();
      await window.toast('gate: ok').waitFor();
      await reloadAndSeeHostEnd();
      await window.status('gate: ok, 1 of 1 tests').waitFor();
      tree.write('sum.js', 'exports.sum = 3;\n');
      await window.status('files changed since').click();
      await window.status('gate: failed').waitFor();
    });

    it('shows its old pass nowhere once it has failed', async () => {
      const { task } = window;
      const steps = [
        ['Edit', 'Make E1.'],
        ['Run the gate', '`npm test` passes.'],
        ['Commit', 'Run `git add a.js` and `git commit -m Retry`.'],
      ];
      tree.git('checkout', '--quiet', 'sum.js');
      tree.write('a.js', 'retry()\n');
      tree.write(PLAN, planOf(steps, { above: editOf('E1', 'a.js', 'retry()', 'retry(3)') }));
      tree.commit('Plan a retry');
      await window.command('Notifications: Clear All Notifications');
      await window.row(/^task/).waitFor();
      await window.open(PLAN);
      await window.openTask();
      await task.primary('Run').click();
      await task.primary('Commit').waitFor();
      tree.write('sum.js', 'exports.sum = 3;\n');
      await task.toggle('2. Run the gate stale').waitFor();
      await task.button('Run Gate').click();
      await task.header.getByText('gate: failed').waitFor();
      await window.status('gate: failed').waitFor();
      await window.row(/^2\. Run the gate, (?:failed|stale)/).waitFor();
      await window.lens(/Step 2: (?:failed|stale)/).waitFor();
      await task.primary('Run').click();
      await task
        .card('2. Run the gate failed')
        .getByRole('row', { name: /^Differs/ })
        .first()
        .waitFor();
    });
  });
});

describe('a folder that is not yet trusted', () => {
  const window = oneWindow({ workspaceTrust: true, settings: { 'security.workspace.trust.startupPrompt': 'always' } });

  it('is checked, and nothing runs', async () => {
    const tree = waitingTask();
    await window.openFolder(tree.root, PLAN);
    await window.dialog.getByRole('button', { name: /^No/ }).click();
    await window.lens('1 edit checked').waitFor();
    await window.clickOnLens('Run Task', 'Run Task', window.toast('Manage Workspace Trust'));
    await window.showChecklist();
    await window.sidebar.getByText('Restricted Mode').waitFor();
    assert.equal(existsSync(join(tree.root, 'starts')), false);
  });

  it('can be worked in when trust comes while the server starts', async () => {
    const { extensions } = window.profile;
    const server = join(
      extensions,
      readdirSync(extensions).find((name) => name.startsWith('planstep')),
      'dist',
      'server.cjs',
    );
    const signals = folder('signals');
    const [starting, go] = ['starting', 'go'].map((name) => JSON.stringify(join(signals.root, name)));
    const hold = `require('fs').writeFileSync(${starting}, '');
      while (!require('fs').existsSync(${go})) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 50);`;
    writeFileSync(server, `${hold}\n${readFileSync(server, 'utf8')}`);

    const tree = waitingTask();
    await window.openFolder(tree.root, PLAN);
    await until(() => signals.read('starting'));
    await window.dialog.getByRole('button', { name: /^Yes/ }).click();
    await window.status('Restricted Mode').waitFor({ state: 'hidden' });
    signals.write('go', '');
    await window.clickOnLens('E1: ready', 'Apply', window.lens('E1: applied'));
    tree.write('go', '');
    await window.clickOnLens('Step 1', 'Run', window.lens('Step 1: passed'));
  });
});
