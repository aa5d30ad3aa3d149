import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { agentIn } from '../support/mcp.mjs';
import { CHECKOUT, repo, until } from '../support/repo.mjs';
import { edit, PLAN, sh, task } from '../support/plans.mjs';

describe('the MCP server', () => {
  const SLOW = 'plans/slow.md';
  let client, call, tree;

  before(async () => {
    const steps = ['Make E1.', '`cat a.txt` prints `new`.', sh('git reset --hard')];
    tree = repo({
      'a.txt': 'old\n',
      [PLAN]: task({ edits: [edit('E1', 'a.txt', 'old', 'new')], steps }),
      [SLOW]: task({ steps: [sh('touch started', 'sleep 50')] }),
    });
    ({ client, call } = await agentIn(tree));
  });
  after(() => client.close());

  it('says honestly which tools only read', async () => {
    const { tools } = await client.listTools();
    const readOnly = tools.filter(({ annotations }) => annotations.readOnlyHint).map(({ name }) => name);
    assert.deepEqual(readOnly, ['check', 'status']);
  });

  it('names no flag in its instructions, since a call cannot pass one', () => {
    assert.doesNotMatch(client.getInstructions(), /--\w/);
  });

  it('answers as the CLI does', async () => {
    const { next, ...checked } = await call('check', { paths: [PLAN] });
    assert.deepEqual([next.tool, { ...checked, exit: 0 }], ['status', tree.json('check', PLAN)]);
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

describe('an agent on MCP', () => {
  let agent;
  afterEach(() => agent.client.close());

  const waitingTask = () =>
    repo({
      '.gitignore': 'go\ncount\n',
      [PLAN]: task({ steps: [sh('echo x >> count', 'while [ ! -f go ]; do sleep 0.1; done')] }),
    });

  it('does not lose a run that outlasts its time limit, and is not told to start it again', async () => {
    const tree = waitingTask();
    agent = await agentIn(tree);
    await assert.rejects(agent.call('run', { plan: PLAN }, { timeout: 300 }), /timed out/);
    const status = await agent.call('status');
    assert.equal(status.next.tool, 'result');
    tree.write({ go: '' });
    assert.deepEqual([(await agent.follow(status)).outcome, tree.read('count')], ['done', 'x\n']);
    assert.notEqual((await agent.call('status')).next.tool, 'result');
  });

  it('hears that a long run goes on, and can end it', async () => {
    agent = await agentIn(waitingTask());
    const { outcome, next } = await agent.call('run', { plan: PLAN, wait: 0.2 });
    assert.deepEqual([outcome, next.tool], ['running', 'result']);
    assert.equal((await agent.call('result', { ...next.arguments, cancel: true })).error.code, 130);
    assert.equal((await agent.call('result', { id: 99 })).error.code, 92);
  });

  it('reaches no plan outside the root, wherever the server was started', async () => {
    const project = (word) => repo({ 'a.txt': 'old\n', [PLAN]: task({ edits: [edit('E1', 'a.txt', 'old', word)] }) });
    const [here, root] = [project('here'), project('root')];
    symlinkSync(here.path(PLAN), root.path('link.md'));
    agent = await agentIn(root, { cwd: here.root, args: [join(CHECKOUT, 'dist/mcp.cjs'), root.root] });
    for (const plan of [here.path(PLAN), 'link.md', '../plan.md']) {
      assert.match((await agent.call('apply', { plan })).error.message, /outside/);
      assert.match((await agent.call('check', { paths: [plan] })).error.message, /outside/);
    }
    assert.ok((await agent.call('apply', { plan: PLAN })).ok);
    assert.deepEqual([here.read('a.txt'), root.read('a.txt')], ['old\n', 'root\n']);
  });

  it('gets a short answer that starts with the next call and keeps what is wrong', async () => {
    const planFor = (before) =>
      task({ edits: [edit('E1', 'a.txt', before, 'new')], steps: Array(8).fill('`cat a.txt` prints `new`.') });
    const plans = Array.from({ length: 40 }, (_, at) => [`plans/p${at}/plan.md`, planFor('old')]);
    const stale = "plans/p9/it's stale.md";
    agent = await agentIn(repo({ 'a.txt': 'old\n', ...Object.fromEntries(plans), [stale]: planFor('gone') }));
    const { text } = (await agent.client.callTool({ name: 'check', arguments: {} })).content[0];
    assert.ok(text.length < 10_000 && text.startsWith('{"next":'));
    const { next, left_out, plans: shown } = JSON.parse(text);
    assert.deepEqual([next.tool, next.arguments], ['mend', { plan: stale }]);
    assert.ok(shown.some(({ path }) => path === stale));
    assert.equal(shown.length + left_out.plans, 41);
    assert.equal((await agent.call('result', { max_characters: 1e6 })).plans.length, 41);
  });
});
