const assert = require('node:assert/strict');
const { renameSync } = require('node:fs');
const vscode = require('vscode');
const { execute, extension, fileOf, rows, show, untilRow, write } = require('../support/in-editor.cjs');
const { until } = require('../support/until.cjs');

describe('a workspace with no plan', () => {
  before(() => extension.activate());

  it('never starts the server', async () => {
    await show('README.md');
    await execute('planstep.refresh');
    await extension.exports.plans.reload();
    assert.equal(extension.exports.server.isStarted, false);
    assert.deepEqual(await rows(), []);
  });

  it('runs the gate that the settings name', async () => {
    await vscode.workspace.getConfiguration('planstep').update('gate', 'npm run gate', true);
    assert.match((await execute('planstep.runGate')).message, /^gate: ok, 4 of 4 tests/);
  });

  it('lists a plan as soon as there is one', async () => {
    write('docs/plans/first.md', '# First\n\n- [ ] Run `npm test`.\n');
    await show('docs/plans/first.md');
    await untilRow(/^first, not started/);
  });

  it('follows a folder of plans that another program moves in and out', async () => {
    const isListed = (listed) => until(async () => assert.equal(/second/.test((await rows()).join()), listed));
    const [away, here] = ['node_modules/plans', 'plans'].map((name) => fileOf(name).fsPath);
    write('node_modules/plans/second.md', '# Second\n\n- [ ] Run `npm test`.\n');
    renameSync(away, here);
    await isListed(true);
    renameSync(here, away);
    await isListed(false);
  });
});
