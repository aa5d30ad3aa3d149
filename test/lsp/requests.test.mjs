import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { closeEditors, editorIn } from '../support/lsp.mjs';
import { create, edit, fence, PLAN, SECOND, sh, subject, task } from '../support/plans.mjs';
import { folder, repo, until } from '../support/repo.mjs';

const EXTENSION = { options: { extension: true } };
const RETRY = edit('E1', 'a.js', 'retry()', 'retry(3)');
const filesWith = (...steps) => ({ [PLAN]: task({ edits: [RETRY], steps }), 'a.js': 'retry()\n' });
const failure = (type) => (error) => error.data.type === type;

/** An editor that, like the extension, changes a file when the server asks and saves it. */
async function extensionIn(tree) {
  const editor = await editorIn(tree, [PLAN, 'a.js'], EXTENSION);
  editor.answers['planstep/write'] = ({ changes }) => {
    for (const { uri, range, text } of changes) editor.change(uri, range, text);
    for (const path of [PLAN, 'a.js']) editor.save(path);
    return 'written';
  };
  return editor;
}

/** In a container nobody may collect an orphan that has ended, so its id alone proves nothing. */
function isAlive(pid) {
  try {
    return process.kill(pid, 0) && !(process.platform === 'linux' && /\) Z /.test(readFileSync(`/proc/${pid}/stat`)));
  } catch {
    return false;
  }
}

const stepStates = async (editor) => (await editor.ask('plan', PLAN)).steps.map(({ status }) => status);

describe("the extension's requests", () => {
  afterEach(closeEditors);

  it('list the plans in order with their states, open or not', async () => {
    const second = task({ edits: [edit('F1', 'a.js', 'gone()', 'here()')] });
    const editor = await editorIn(folder({ ...filesWith('Make E1.'), [SECOND]: second, 'notes.md': '# Hi' }));
    const candidates = [SECOND, 'notes.md', 'absent.md', PLAN].map((path) => editor.uri(path));
    const plans = await editor.request('planstep/plans', { candidates });
    assert.deepEqual(
      plans.map(({ path, state, stale }) => `${path} ${state} ${stale}`),
      [`${PLAN} next 0`, `${SECOND} stale 1`],
    );
  });

  it('offer lenses to preview and run, and a preview writes nothing', async () => {
    const editor = await extensionIn(folder(filesWith('Make E1.')));
    const titles = (await editor.feature('codeLens', PLAN)).map(({ command }) => command.title);
    for (const title of ['Run Task', 'Preview', 'Step 1: todo', 'Run']) assert.ok(titles.includes(title), title);
    const { previews } = await editor.ask('apply', PLAN, { id: 'E1', dryRun: true });
    assert.deepEqual(previews, [{ path: 'a.js', before: 'retry()\n', after: 'retry(3)\n' }]);
    assert.equal(editor.tree.read('a.js'), 'retry()\n');
    assert.deepEqual(await editor.ask('edit', PLAN, { id: 'E1' }), {
      text: 'retry(3)',
      target: { uri: editor.uri('a.js'), line: 1 },
    });
  });

  it('write to the disk when a saved buffer lags, and not when it has changed', async () => {
    const editor = await extensionIn(folder(filesWith('Make E1.')));
    editor.answers['planstep/write'] = () => 'changed';
    await assert.rejects(editor.ask('apply', PLAN), failure('conflict'));
    assert.equal(editor.tree.read('a.js'), 'retry()\n');
    editor.answers['planstep/write'] = () => 'lagging';
    await editor.ask('apply', PLAN);
    assert.equal(editor.tree.read('a.js'), 'retry(3)\n');
  });

  describe('when only part of a write succeeds', () => {
    const TEXT = 'keep()\ndrop()\nlast()\n';
    const DROP = `**E1.** In \`a.js\`, delete the line\n\n${fence('drop()')}`;

    it('can still revert a deletion that the editor made but could not save', async () => {
      const editor = await extensionIn(folder({ [PLAN]: task({ edits: [DROP] }), 'a.js': TEXT }));
      const write = editor.answers['planstep/write'];
      editor.answers['planstep/write'] = (request) => write(request) && 'unsaved';
      await assert.rejects(editor.ask('apply', PLAN), /could not be saved/);
      editor.answers['planstep/write'] = write;
      await editor.ask('revert', PLAN);
      assert.equal(editor.tree.read('a.js'), TEXT);
    });

    it('say which files were changed, and can revert those', async () => {
      const edits = [DROP, create('new.js', 'made()')];
      const editor = await extensionIn(folder({ [PLAN]: task({ edits }), 'a.js': TEXT }));
      const write = editor.answers['planstep/write'];
      editor.answers['planstep/write'] = (request) => editor.tree.write({ 'new.js': 'mine()\n' }) && write(request);
      await assert.rejects(editor.ask('apply', PLAN), /made in a\.js, but new\.js changed.*Apply again to finish\.$/);
      await editor.ask('revert', PLAN, { id: 'E1' });
      assert.equal(editor.tree.read('a.js'), TEXT);
    });
  });

  it('run a task until a step differs, and show expected beside actual', async () => {
    const editor = await extensionIn(folder(filesWith('Make E1.', '`cat a.js` prints `retry(4)`.', '`echo never`')));
    const { outcome, step, report } = await editor.ask('run', PLAN);
    assert.deepEqual([outcome, step], ['stopped', 2]);
    assert.match(editor.terminal, /retry\(3\)/);
    assert.deepEqual(await stepStates(editor), ['passed', 'failed', 'todo']);
    const { parts } = (await editor.ask('plan', PLAN)).steps[1];
    assert.equal(parts.find(({ kind }) => kind === 'run').checks[0].result, 'differs');
    const [{ range }] = await editor.shows(PLAN, 'step-differs');
    assert.match(editor.text(PLAN, range), /prints `retry\(4\)`/);
    assert.deepEqual(await editor.ask('output', PLAN), { output: '$ cat a.js\nretry(3)\n', report });
  });

  it('pause at a dangerous command until it is approved', async () => {
    const editor = await extensionIn(repo(filesWith(sh('git reset --hard'))));
    editor.tree.write({ 'a.js': 'retry()\nmine()\n' });
    const { outcome, dangers } = await editor.ask('run', PLAN);
    assert.deepEqual([outcome, editor.tree.read('a.js')], ['paused', 'retry()\nmine()\n']);
    await editor.ask('run', PLAN, { approved: dangers.map(({ key }) => key) });
    assert.equal(editor.tree.read('a.js'), 'retry()\n');
  });

  it('run the gate of a folder, and know when files have changed since', async () => {
    const editor = await extensionIn(repo(filesWith('Make E1.')));
    assert.equal(await editor.ask('gateStatus', ''), null);
    const { message } = await editor.ask('gate', '', { command: 'echo 9 tests passed' });
    assert.match(message, /^gate: ok, 9/);
    editor.tree.write({ 'a.js': 'changed\n' });
    const { summary, status, changed } = await editor.ask('gateStatus', '');
    assert.deepEqual([summary, status, changed], ['gate: files changed since it passed', 'stale', ['a.js']]);
  });

  it("offer the setting's gate in a plan, and show its answer there", async () => {
    const editor = await extensionIn(repo({ ...filesWith('Make E1.'), 'planstep.json': '{ "gate": "true" }' }));
    assert.ok((await editor.feature('codeLens', PLAN)).some(({ command }) => command.title === 'Run Gate'));
    const { message } = await editor.ask('gate', '');
    const { summary, status } = await editor.ask('gateStatus', PLAN);
    assert.deepEqual([summary, status], [message, 'passed']);
  });

  it('tick a gate that needs a person', async () => {
    const editor = await extensionIn(repo(filesWith('`true ./gate` exits 0. The banner looks centred.')));
    const { error } = await editor.ask('gate', PLAN);
    assert.equal((await editor.ask('gateStatus', PLAN)).status, 'paused');
    assert.equal(error.actions[0].name, 'tickGate');
    await editor.ask('tick', PLAN, { step: 'gate' });
    assert.equal((await editor.ask('gateStatus', PLAN)).status, 'passed');
  });

  it('tick, reset and write ticks back, and see what the CLI ticks', async () => {
    const editor = await extensionIn(folder(filesWith('Ask a friend.', 'Make E1.')));
    await editor.ask('tick', PLAN, { step: 1 });
    assert.equal(editor.tree.stepStates(PLAN)[0], 'ticked');
    await editor.ask('reset', PLAN);
    assert.deepEqual(await stepStates(editor), ['manual', 'todo']);
    editor.tree.json('tick', PLAN, '1');
    assert.deepEqual(await editor.ask('writeTicks', PLAN), { ticked: 1 });
    assert.match(editor.text(PLAN), /- \[x\] \*\*1\./);
    await assert.rejects(editor.ask('tick', PLAN, { step: 9 }), /9/);
  });

  it('rehearse without touching the tree, then run and commit on request', async () => {
    const steps = ['Make E1.', '`cat a.js` prints `retry(3)`.', 'Stage with `git add a.js`, then commit.'];
    const tree = repo({ [PLAN]: task({ head: subject('Retry thrice'), edits: [RETRY], steps }), 'a.js': 'retry()\n' });
    const editor = await extensionIn(tree);
    assert.equal((await editor.ask('rehearse', PLAN)).error, undefined);
    assert.equal(tree.read('a.js'), 'retry()\n');
    assert.equal((await editor.ask('run', PLAN)).outcome, 'ready-to-commit');
    assert.equal((await editor.ask('commitPreview', PLAN)).subject, 'Retry thrice');
    assert.equal((await editor.ask('run', PLAN, { commit: true })).outcome, 'done');
    await editor.shows(PLAN, 'task-finished');
  });

  it('draft edits from a selection and from the changes in the tree', async () => {
    const editor = await extensionIn(repo(filesWith('Make E1.')));
    const selection = { uri: editor.uri('a.js'), range: editor.rangeOf('a.js', 'retry()') };
    assert.match((await editor.ask('draft', PLAN, { selection })).markdown, /a\.js[^]*retry\(\)/);
    editor.tree.write({ 'a.js': 'retry(5)\n' });
    assert.match((await editor.ask('draft', PLAN)).markdown, /retry\(\)[^]*retry\(5\)/);
  });

  it('start no process and write nothing in an untrusted workspace', async () => {
    const edits = [RETRY, edit('E2', 'absent.js', 'gone()', 'here()')];
    const tree = repo({ [PLAN]: task({ head: subject('Retry'), edits }), 'a.js': 'retry()\n' });
    const spy = folder({ git: '#!/bin/sh\necho "$@" >> "$0.log"\n' });
    tree.env.PATH = `${spy.root}:${tree.env.PATH}`;
    const editor = await editorIn(tree, [PLAN], { options: { extension: true, trusted: false } });
    await editor.shows(PLAN, 'target-unusable');
    await editor.actions(PLAN, 'gone()');
    await editor.feature('completion', PLAN, '`abs');
    for (const name of ['gateStatus', 'commitPreview', 'draft', 'mend']) await editor.ask(name, PLAN).catch(() => null);
    for (const name of ['apply', 'run', 'gate', 'rehearse', 'fixPlan']) {
      const refusal = await editor.ask(name, PLAN, { id: 'E1', command: 'git status' }).catch((error) => error);
      assert.match(refusal.error?.message ?? refusal.message, /untrusted/, name);
    }
    assert.deepEqual([spy.has('git.log'), tree.read('a.js')], [false, 'retry()\n']);
  });

  describe('while a command runs', () => {
    async function running() {
      const editor = await extensionIn(folder(filesWith(sh('sleep 100 &', 'echo "child $!."', 'wait'))));
      const run = editor.ask('run', PLAN);
      run.catch(() => null);
      const [, pid] = await until(() => /child (\d+)\./.exec(editor.terminal));
      return { editor, run, childEnded: () => until(() => !isAlive(Number(pid))) };
    }

    it('typing is answered, a second run is refused, and a cancel ends its children', async () => {
      const { editor, run, childEnded } = await running();
      editor.type(PLAN, 'retry()', 'gone()');
      await editor.shows(PLAN, 'edit-unused', 'before-missing');
      await assert.rejects(editor.ask('gate', PLAN, { command: 'true' }), /Another run is active/);
      await assert.rejects(editor.ask('fixPlan', PLAN), /Another run is active/);
      run.cancel();
      assert.match((await run).message, /cancel/i);
      await childEnded();
    });

    it('closing the editor ends its children', async () => {
      const { editor, childEnded } = await running();
      await editor.stop();
      await childEnded();
    });

    it('killing the server ends its children', async () => {
      const { editor, childEnded } = await running();
      editor.process.kill('SIGKILL');
      await childEnded();
    });
  });
});
