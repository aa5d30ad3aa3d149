import assert from 'node:assert/strict';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { CLI, emptyFolder, repo, until } from '../support/repo.mjs';
import { edit, PLAN, sh, task } from '../support/plans.mjs';

describe('the MCP server', () => {
  const SLOW = 'plans/slow.md';
  let client, tree;
  const call = async (name, parameters, options) =>
    (await client.callTool({ name, arguments: parameters }, undefined, options)).structuredContent;

  before(async () => {
    const steps = ['Make E1.', '`cat a.txt` prints `new`.', sh('git reset --hard')];
    tree = repo({
      'a.txt': 'old\n',
      [PLAN]: task({ edits: [edit('E1', 'a.txt', 'old', 'new')], steps }),
      [SLOW]: task({ steps: [sh('touch started', 'sleep 50')] }),
    });
    client = new Client({ name: 'tests', version: '1.0.0' });
    const args = [CLI, 'mcp', '--root', tree.root];
    await client.connect(
      new StdioClientTransport({ command: process.execPath, args, cwd: emptyFolder(), env: tree.env }),
    );
  });
  after(() => client.close());

  it('says honestly which tools only read', async () => {
    const { tools } = await client.listTools();
    const hints = tools.map(({ name, annotations }) => [name, annotations.readOnlyHint, annotations.destructiveHint]);
    assert.deepEqual(hints, [
      ['check', true, false],
      ['status', true, false],
      ['apply', false, true],
      ['run', false, true],
      ['gate', false, true],
    ]);
  });

  it('names no flag in its instructions, since a call cannot pass one', () => {
    assert.doesNotMatch(client.getInstructions(), /--\w/);
  });

  it('answers as the CLI does', async () => {
    assert.deepEqual({ ...(await call('check', { paths: [PLAN] })), exit: 0 }, tree.json('check', PLAN));
    assert.match((await call('apply', { plan: PLAN, dry_run: true })).patch, /^-old\n\+new$/m);
    assert.equal((await call('gate', { command: 'echo "2 tests passed"' })).summary, 'gate: ok, 2 of 2 tests');
  });

  it('runs with progress, and with the guards of the CLI', async () => {
    const messages = [];
    const { outcome, step, error } = await call(
      'run',
      { plan: PLAN },
      { onprogress: ({ message }) => messages.push(message) },
    );
    assert.deepEqual([outcome, step, error.code, tree.read('a.txt')], ['paused', 3, 91, 'new\n']);
    assert.deepEqual(messages, ['Step 1: Work', 'Step 2: Work']);
    assert.equal((await call('status', { paths: [PLAN] })).next.step, 3);
  });

  it('marks a failure and an unknown parameter as errors', async () => {
    const absent = await client.callTool({ name: 'apply', arguments: { plan: 'nope.md' } });
    assert.deepEqual([absent.isError, absent.structuredContent.error.code], [true, 92]);
    assert.equal((await client.callTool({ name: 'apply', arguments: { plan: PLAN, dryRun: true } })).isError, true);
  });

  it('ends a run that the client cancels', async () => {
    const controller = new AbortController();
    const running = call('run', { plan: SLOW }, { signal: controller.signal });
    await until(() => tree.has('started'));
    assert.equal((await call('apply', { plan: PLAN })).error.code, 90);
    controller.abort();
    await assert.rejects(running);
    await until(async () => (await call('apply', { plan: PLAN })).ok, 15_000);
  });
});
