// What goes wrong when two things happen at once: double clicks, reloads, and trust that comes as the server starts.
import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { oneWindow } from '../support/one-window.mjs';
import { editOf, PLAN, planOf, WAITING } from '../support/plans.mjs';
import { extensionHostsOf, isAlive } from '../support/processes.cjs';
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

  describe('a double click', () => {
    const tree = waitingTask();
    // Slow enough for the first click to have changed what is under the pointer.
    const twice = (options) => ({ ...options, clickCount: 2, delay: 60 });
    before(() => window.openFolder(tree.root, PLAN));

    it('applies and reverts once', async () => {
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

    it('on a row runs once, and Ctrl+C in the terminal still cancels', async () => {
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

    it('on the page runs once, misses Cancel, and commits once', async () => {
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
  });

  describe('a reload', () => {
    const tree = waitingTask();

    it('during a run ends its command and the extension host, and the step says so', async () => {
      await window.openTask(tree, PLAN);
      await window.task.primary('Run').click();
      await window.task.card('1. Wait running').getByText('waiting for go').waitFor();
      const hosts = extensionHostsOf(window.serverId);
      assert.notEqual(hosts.length, 0);
      await window.reload();
      for (const id of [...startsIn(tree), ...hosts]) await untilEnded(id);
      await window.task.card('1. Wait').getByRole('group', { name: 'Reason' }).getByText('cut short').waitFor();
    });

    it('while a message shows ends the extension host', async () => {
      await window.command('View: Close All Editors');
      await window.command('Planstep: Mend Plan');
      await window.toast('Nothing is stale').waitFor();
      const hosts = extensionHostsOf(window.serverId);
      await window.reload();
      for (const id of hosts) await untilEnded(id);
    });
  });

  describe('the gate', () => {
    const files = {
      'package.json': '{ "scripts": { "test": "node --test" } }',
      'sum.js': 'exports.sum = 2;\n',
      'sum.test.js': "require('node:test')('adds', () => require('node:assert').equal(require('./sum').sum, 2));\n",
    };

    it('is offered where none is set, and its command and answer outlast a reload', async () => {
      const tree = repository(files);
      await window.openFolder(tree.root);
      await window.showChecklist();
      await window.command('Planstep: Run Gate');
      await window.quickInput.getByRole('option', { name: /npm test.*package\.json/ }).click();
      await window.status('gate: ok, 1 of 1 tests').waitFor();
      await window.reload();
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
      const tree = repository({
        ...files,
        'a.js': 'retry()\n',
        [PLAN]: planOf(steps, { above: editOf('E1', 'a.js', 'retry()', 'retry(3)') }),
      });
      await window.openTask(tree, PLAN);
      await window.showChecklist();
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
