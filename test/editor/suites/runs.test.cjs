const assert = require('node:assert/strict');
const { execFile } = require('node:child_process');
const { join } = require('node:path');
const { promisify } = require('node:util');
const vscode = require('vscode');
const editor = require('../support/in-editor.cjs');

const { execute, extension, git, planstep, read, show, until, untilLens, untilRow, write } = editor;
const [FIRST] = editor.TASKS;

const cli = (...args) =>
  promisify(execFile)('node', [join(extension.extensionPath, 'dist', 'planstep.cjs'), ...args], { cwd: editor.root });
const untilEnded = (pid) => until(() => assert.throws(() => process.kill(pid, 0), { code: 'ESRCH' }));
const killServer = () => process.kill(extension.exports.server.processId, 'SIGKILL');

/** Starts a step that never ends by itself. */
async function startEndlessStep() {
  const plan = 'docs/plans/wait.md';
  write('wait.cjs', "require('fs').writeFileSync('pid', `${process.pid}\\n`); setTimeout(() => {}, 120_000);");
  write(plan, '# Wait\n\n## Steps\n\n- [ ] **1. Wait.** Run `node wait.cjs`.\n');
  await show(plan);
  const answer = planstep('runTask', plan);
  const pid = await until(() => Number(/^(\d+)\n/.exec(read('pid'))[1]));
  await untilRow(/1\. Wait, running/);
  return { answer, pid };
}

before(() => extension.activate());
beforeEach(async () => {
  await editor.startAfresh();
  await show(FIRST);
  await untilRow(/01-quantities, next · 0\/7/);
});

describe('running in the editor', () => {
  it('runs a task through its gate, and commits it on request', async () => {
    assert.equal((await planstep('runTask', FIRST)).gate, 'gate: ok, 7 of 7 tests');
    await untilRow(/6\. Run the gate, passed\n.*npm run gate\n(?:.*\n)?Held, 7 tests/);
    assert.equal(git('rev-list', '--count', 'HEAD'), '1');

    await planstep('commit', FIRST, { note: 'As planned' });
    assert.equal(git('log', '-1', '--format=%s'), 'Count quantities in the total and on the receipt');
    assert.match(read('docs/implementer-log.md'), /M1\/01-quantities.*As planned/);
    await untilRow(/01-quantities, done.*02-discount, next/s);
  });

  it('stops at a gate that counts too few, and says so on the words of the plan', async () => {
    const tests = read('test/receipt.test.js');
    write('test/receipt.test.js', tests.slice(0, tests.lastIndexOf('\ntest(')));
    git('commit', '--quiet', '--all', '--message', 'Drop a test');

    assert.equal((await planstep('runTask', FIRST)).step, 6);
    await untilRow(/Differs, 7 tests, 6/);
    await until(() => assert.match(editor.diagnosticsOf(FIRST, 'Warning')[0].message, /7.*6/));
    await planstep('copyStopReport', FIRST);
    assert.match(await vscode.env.clipboard.readText(), /npm run gate/);
    await planstep('showOutput', FIRST, { step: 6 });
    assert.match(vscode.window.activeTextEditor.document.getText(), /pass 6/);
  });

  it('shows a tick by hand apart from a pass, and resets it', async () => {
    await planstep('tickStep', FIRST, { step: 5 });
    await untilRow(/5\. Look at the diff, ticked by hand/);
    await planstep('resetStep', FIRST, { step: 5 });
    await untilRow(/01-quantities, next · 0\/7/);
  });

  it('shows what the CLI has run', async () => {
    await cli('run', FIRST, '--step', '1');
    await untilRow(/1\. Copy the given test, passed/);
    await untilLens(FIRST, 'Step 1: passed');
  });

  it('ends the command on cancel', async () => {
    const { answer, pid } = await startEndlessStep();
    await execute('planstep.cancel');
    assert.equal((await answer).error.type, 'interrupted');
    await untilEnded(pid);
  });

  it('rehearses a task, and leaves the tree alone', async () => {
    assert.equal((await planstep('rehearse', FIRST)).error, undefined);
    assert.match(vscode.window.activeTextEditor.document.getText(), /01-quantities/);
    assert.deepEqual([git('status', '--short'), git('rev-list', '--count', 'HEAD')], ['', '1']);
  });
});

describe('when the server is killed', () => {
  it('checks again by itself', async () => {
    killServer();
    await editor.replace('src/totals.js', 'sum + item.price', 'sum + item.cost');
    await untilRow(/01-quantities, stale/);
    await until(() => assert.equal(editor.diagnosticsOf(FIRST).length, 1));
  });

  it('ends the run and its command, and can run again', async () => {
    const { answer, pid } = await startEndlessStep();
    killServer();
    await answer;
    await untilEnded(pid);
    git('clean', '--quiet', '--force');
    await planstep('runStep', FIRST, { step: 1 });
    await untilRow(/1\. Copy the given test, passed/);
  });
});
