import assert from 'node:assert/strict';
import { execSync, spawnSync } from 'node:child_process';
import { agentIn } from '../support/mcp.mjs';
import { CHECKOUT, CLI, ENV, folder, repo, Tree } from '../support/repo.mjs';
import { CLEAN_TREE, edit, fence, PLAN, SECOND, subject, task } from '../support/plans.mjs';

describe('an agent going through a folder', () => {
  it('is spared the output of commands with --quiet, which are still judged', () => {
    const tree = repo({ 'a.txt': 'noise\nok\n', [PLAN]: task({ steps: ['`cat a.txt` prints `ok`.'] }) });
    assert.match(tree.cli('run', PLAN, '--step', '1').stdout, /noise/);
    const { stdout } = tree.cli('run', PLAN, '--step', '1', '--quiet');
    assert.doesNotMatch(stdout, /noise/);
    assert.match(stdout, /Step 1: passed/);
  });

  it('is not sent to mend a task that only builds on a stale edit', () => {
    const tree = repo({
      'a.txt': 'drifted\n',
      [PLAN]: task({ edits: [edit('E1', 'a.txt', 'red', 'green')] }),
      [SECOND]: task({ edits: [edit('E1', 'a.txt', 'green', 'blue')] }),
    });
    assert.deepEqual(
      tree.json('check').plans.map(({ edits }) => edits[0].state),
      ['missing', 'unchecked'],
    );
  });

  it('is given the command that commits a changed plan which blocks the next task', () => {
    const steps = ['`cat a.txt` prints `ok`.'];
    const tree = repo({ 'a.txt': 'ok\n', [PLAN]: task({ steps }), [SECOND]: task({ head: [CLEAN_TREE], steps }) });
    tree.write({ [PLAN]: `${tree.read(PLAN)}\nMended.\n` });
    const { exit, error } = tree.json('run', SECOND);
    assert.equal(exit, 90);
    execSync(error.suggestions[0], { cwd: tree.root, env: ENV, stdio: 'ignore' });
    assert.equal(tree.json('run', SECOND).outcome, 'done');
  });
});

describe('an agent with no shell', () => {
  let agent;
  after(() => agent.client.close());

  it('takes a whole task through MCP by following `next`', async () => {
    const cart = (factor) =>
      `function total(items) {\n  let sum = 0;\n  for (const item of items) sum += item.price${factor};\n  return sum;\n}\n`;
    const body = (factor, last) => `  let sum = 0;\n  for (const item of items) sum += item.price${factor};\n  ${last}`;
    const logging = "console.log('the total of the cart is', sum);";
    const plan = task({
      head: subject('Round the total'),
      edits: [edit('E1', 'cart.js', body('', 'return sum;'), body('', 'return Math.round(sum);'))],
      steps: [
        'Make E1.',
        'Run `cat cart.js`. It must read well aloud.',
        `Add this to \`cart.js\`, wherever it fits best:\n\n${fence(logging, 'js')}\n`,
        'Stage with `git add cart.js`, then commit.',
      ],
    });
    const tree = repo({ 'cart.js': cart(''), [PLAN]: plan });
    tree.write({ 'cart.js': cart(' * item.count') }).commit('Count the items');
    agent = await agentIn(tree);
    const follow = (answer, tool) => {
      assert.equal(answer.next.tool, tool, JSON.stringify(answer));
      return agent.follow(answer);
    };

    const mended = await follow(await agent.call('status'), 'mend');
    const paused = await follow(mended, 'run');
    assert.deepEqual([paused.turn.kind, paused.turn.steps], ['confirm', [2]]);
    const handedOver = await follow(paused, 'confirm');
    assert.deepEqual([handedOver.turn.kind, handedOver.turn.edits[0].code], ['work', logging]);
    tree.replace('cart.js', '  return', `  ${logging}\n  return`);
    const ready = await follow(handedOver, 'run');
    assert.equal(ready.outcome, 'ready-to-commit');

    assert.ok((await agent.call('undo', { plan: PLAN, step: 1, dry_run: true })).ok);
    const done = await follow(ready, 'run');
    assert.deepEqual([done.outcome, done.next.tool], ['done', null]);
    assert.equal(tree.git('log', '-1', '--format=%s'), 'Round the total');
    // The logging went in between the lines of E1.
    const verified = await agent.call('verify', { paths: [PLAN] });
    assert.deepEqual([verified.ok, ...verified.plans[0].edits.map(({ landed }) => landed)], [true, 'altered', 'exact']);
  });
});

describe('the stop hook that the docs give', () => {
  it('sends an agent back while ticked work is absent', () => {
    const [, settings] = /```json\n(\{\s*"hooks"[^]*?)```/.exec(new Tree(CHECKOUT).read('docs/agents.md'));
    const { command } = JSON.parse(settings).hooks.Stop[0].hooks[0];
    const bin = folder({ planstep: `#!/bin/sh\nexec "${process.execPath}" "${CLI}" "$@"\n` });
    const [before, after] = ['const tries = limitFor(user);', 'const tries = Math.max(3, retriesOf(account));'];
    const tree = repo({ 'a.js': `${before}\n`, [PLAN]: task({ edits: [edit('E1', 'a.js', before, after)] }) });
    const env = { ...ENV, PATH: `${bin.root}:${ENV.PATH}` };
    const stop = () => spawnSync('sh', ['-c', command], { cwd: tree.root, env, encoding: 'utf8' });
    tree.replace(PLAN, '[ ]', '[x]');
    const { status, stderr } = stop();
    assert.equal(status, 2);
    assert.match(stderr, /01-first\.md/);
    tree.write({ 'a.js': `${after}\n` });
    assert.equal(stop().status, 0);
  });
});
