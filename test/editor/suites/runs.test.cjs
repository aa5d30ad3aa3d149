const assert = require('node:assert/strict');
const { execFile } = require('node:child_process');
const { existsSync, readFileSync } = require('node:fs');
const { join } = require('node:path');
const { promisify } = require('node:util');
const vscode = require('vscode');
const editor = require('../support/in-editor.cjs');
const { isAlive } = require('../support/processes.cjs');

const { execute, extension, git, planstep, read, show, until, untilLens, untilRow, write } = editor;
const [FIRST] = editor.TASKS;

const cli = (...args) =>
  promisify(execFile)('node', [join(extension.extensionPath, 'dist', 'planstep.cjs'), ...args], { cwd: editor.root });
const untilEnded = (pid) => until(() => assert.equal(isAlive(pid), false));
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
  await untilRow(/01-quantities, not started, 0 of 7/);
});

describe('running in the editor', () => {
  it('runs a task through its gate, and commits it on request', async () => {
    assert.equal((await planstep('runTask', FIRST)).gate, 'gate: ok, 7 of 7 tests');
    await untilRow(/6\. Run the gate, passed/);
    assert.equal(git('rev-list', '--count', 'HEAD'), '1');

    await planstep('commit', FIRST, { note: 'As planned' });
    assert.equal(git('log', '-1', '--format=%s'), 'Count quantities in the total and on the receipt');
    assert.match(read('docs/implementer-log.md'), /M1\/01-quantities.*As planned/);
    await untilRow(/02-discount, not started.*1 finished\n01-quantities, done/s);
  });

  it('stops at a gate that counts too few, and says so on the words of the plan', async () => {
    const tests = read('test/receipt.test.js');
    write('test/receipt.test.js', tests.slice(0, tests.lastIndexOf('\ntest(')));
    git('commit', '--quiet', '--all', '--message', 'Drop a test');

    assert.equal((await planstep('runTask', FIRST)).step, 6);
    await untilRow(/6\. Run the gate, failed/);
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
    await untilRow(/01-quantities, not started, 0 of 7/);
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

describe('the extension', () => {
  it('has every command that it declares, and every one that a view may offer', async () => {
    const registered = await vscode.commands.getCommands();
    const declared = extension.packageJSON.contributes.commands.map(({ command }) => command);
    const protocol = readFileSync(join(extension.extensionPath, 'server', 'src', 'protocol.ts'), 'utf8');
    const offered = /ACTIONS = \[(.*?)\]/s
      .exec(protocol)[1]
      .match(/\w+/g)
      .map((name) => `planstep.${name}`);
    assert.deepEqual(
      [...declared, ...offered].filter((id) => !registered.includes(id)),
      [],
    );
  });

  it('keeps the released commands and settings', async () => {
    const commands = `runTask runActiveTask runNextStep runStep commit runGate runActiveGate cancel applyAll applyEdit
      applyReindented previewEdit revertEdit revertAll copyEdit openTarget tickStep resetStep resetTask writeTicks
      showOutput copyStopReport sendToTerminal reveal rehearse mendPlan mendEdit previewMend insertEditFromSelection
      insertEditsFromChanges newTask openExample refresh restartServer`;
    const registered = await vscode.commands.getCommands();
    for (const name of commands.split(/\s+/)) assert.ok(registered.includes(`planstep.${name}`), name);
    for (const name of ['plans', 'gate', 'timeout', 'setup', 'disable', 'maxLines'])
      assert.ok(vscode.workspace.getConfiguration('planstep').has(name), name);
  });

  it('has the pictures and commands that its walkthrough names', async () => {
    const registered = await vscode.commands.getCommands();
    for (const { media, description } of extension.packageJSON.contributes.walkthroughs[0].steps) {
      assert.ok(existsSync(join(extension.extensionPath, media.image)), media.image);
      for (const [, id] of description.matchAll(/\(command:([\w.]+)/g)) assert.ok(registered.includes(id), id);
    }
  });

  it("offers VS Code's agent an MCP server that starts, and serves this workspace", async () => {
    const { Client } = await import('@modelcontextprotocol/sdk/client/index.js');
    const { StdioClientTransport } = await import('@modelcontextprotocol/sdk/client/stdio.js');
    const [{ command, args, env }] = extension.exports.mcpServers.provideMcpServerDefinitions();
    const client = new Client({ name: 'test', version: '1' });
    await client.connect(new StdioClientTransport({ command, args, env: { ...process.env, ...env } }));
    try {
      assert.match(JSON.stringify(await client.callTool({ name: 'status', arguments: {} })), /01-quantities/);
    } finally {
      await client.close();
    }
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
