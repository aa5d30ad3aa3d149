import assert from 'node:assert/strict';
import { closeEditors, editorIn } from '../support/lsp.mjs';
import { edit, fence, PLAN, task } from '../support/plans.mjs';
import { folder, repo } from '../support/repo.mjs';

const planOf = (...edits) => task({ edits: edits.map((one, at) => edit(`E${at + 1}`, ...one)) });
const FILES = {
  [PLAN]: planOf(['a.js', 'retry()', 'retry(3)'], ['b.js', 'stop()', 'halt()']),
  'a.js': 'start()\nretry()\n',
  'b.js': 'stop()\n',
};

describe('code actions in a plain LSP client', () => {
  afterEach(closeEditors);

  it('apply an edit to a file that is not open, and revert it', async () => {
    const editor = await editorIn(folder(FILES), [PLAN]);
    await editor.click(PLAN, 'retry()', 'Apply E1');
    assert.deepEqual([editor.tree.read('a.js'), editor.tree.read('b.js')], ['start()\nretry(3)\n', 'stop()\n']);
    await editor.click(PLAN, 'retry()', 'Revert E1');
    assert.equal(editor.tree.read('a.js'), FILES['a.js']);
  });

  it('apply all, through the buffer where there is one, keeping its unsaved text', async () => {
    const editor = await editorIn(folder(FILES), [PLAN, 'a.js']);
    editor.type('a.js', 'start()', '// 🙂\nbegin()');
    await editor.click(PLAN, 'retry()', 'Apply all edits');
    assert.equal(editor.text('a.js'), '// 🙂\nbegin()\nretry(3)\n');
    assert.deepEqual([editor.tree.read('a.js'), editor.tree.read('b.js')], [FILES['a.js'], 'halt()\n']);
  });

  it('keep the line ends of a CRLF buffer', async () => {
    const files = { [PLAN]: planOf(['a.js', 'retry()', 'wait()\nretry(3)']), 'a.js': 'start()\r\nretry()\r\n' };
    const editor = await editorIn(folder(files), [PLAN, 'a.js']);
    await editor.click(PLAN, 'retry()', 'Apply E1');
    assert.equal(editor.text('a.js'), 'start()\r\nwait()\r\nretry(3)\r\n');
  });

  it('write a file with mixed line ends directly, which an editor would even out', async () => {
    const editor = await editorIn(folder({ ...FILES, 'a.js': 'start()\r\nretry()\n' }), [PLAN, 'a.js']);
    await editor.click(PLAN, 'retry()', 'Apply E1');
    assert.equal(editor.tree.read('a.js'), 'start()\r\nretry(3)\n');
  });

  it('leave alone a saved buffer that lags behind the disk', async () => {
    const editor = await editorIn(folder(FILES), [PLAN, 'a.js']);
    const click = await editor.action(PLAN, 'retry()', 'Apply E1');
    editor.tree.write({ 'a.js': 'retry()\n' });
    await click();
    assert.deepEqual([editor.text('a.js'), editor.tree.read('a.js')], [FILES['a.js'], 'retry(3)\n']);
  });

  it('judge again on click: a moved block is followed, a repeated one refused', async () => {
    const editor = await editorIn(folder(FILES), [PLAN]);
    const click = await editor.action(PLAN, 'retry()', 'Apply E1');
    editor.tree.write({ 'a.js': 'retry()\nretry()\n' });
    await click();
    assert.equal(editor.tree.read('a.js'), 'retry()\nretry()\n');
    assert.match(editor.messages.join(), /E1/);
    editor.tree.write({ 'a.js': 'one()\ntwo()\nretry()\n' });
    await click();
    await click();
    assert.equal(editor.tree.read('a.js'), 'one()\ntwo()\nretry(3)\n');
  });

  it('write nothing when the editor refuses its part', async () => {
    const editor = await editorIn(folder(FILES), [PLAN, 'a.js']);
    editor.answers['workspace/applyEdit'] = () => ({ applied: false });
    await editor.click(PLAN, 'retry()', 'Apply all edits');
    assert.equal(editor.tree.read('b.js'), FILES['b.js']);
    assert.match(editor.messages.join(), /Nothing was written/);
  });

  it('apply an edit re-indented, only under that name', async () => {
    const files = { [PLAN]: planOf(['a.js', 'open()\nretry()', 'open()\nretry(3)']), 'a.js': '  open()\n  retry()\n' };
    const editor = await editorIn(folder(files), [PLAN]);
    await assert.rejects(editor.action(PLAN, 'retry()', 'Apply E1'));
    await editor.click(PLAN, 'retry()', 'Apply E1 re-indented');
    assert.equal(editor.tree.read('a.js'), '  open()\n  retry(3)\n');
  });

  it('refresh a stale block, carrying the drift into the after block', async () => {
    const lines = (first, last) => `function connect(${first}) {\n  prepareSocket();\n  logAttempt();\n  ${last};\n}`;
    const plan = planOf(['a.js', lines('host', 'retry()'), lines('host', 'retry(3)')]);
    const editor = await editorIn(folder({ [PLAN]: plan, 'a.js': `${lines('host, port', 'retry()')}\n` }), [PLAN]);
    await editor.click(PLAN, 'retry()', 'Refresh E1 from a.js');
    assert.equal(editor.text(PLAN), plan.replaceAll('(host)', '(host, port)'));
    await editor.shows(PLAN);
  });

  it('widen a repeated block at the match that is picked', async () => {
    const editor = await editorIn(folder({ ...FILES, 'a.js': 'one()\nretry()\ntwo()\nretry()\n' }), [PLAN]);
    await editor.click(PLAN, 'retry()', 'Widen E1 at the match on line 4');
    await editor.click(PLAN, 'retry()', 'Apply E1');
    assert.equal(editor.tree.read('a.js'), 'one()\nretry()\ntwo()\nretry(3)\n');
  });

  it('follow a renamed file', async () => {
    const tree = repo(FILES);
    tree.git('mv', 'a.js', 'c.js');
    const editor = await editorIn(tree.commit(), [PLAN]);
    await editor.click(PLAN, 'retry()', 'Follow the rename to c.js');
    assert.equal(editor.text(PLAN), FILES[PLAN].replace('a.js', 'c.js'));
  });

  it("give a repeated block's present lines, each with its function", async () => {
    const files = {
      [PLAN]: planOf(
        ['a.js', 'function open() {', '// One.\n// Two.\n// Three.\nfunction open() {'],
        ['a.js', '  retry()', '  retry(3)'],
      ),
      'a.js': 'function open() {\n  retry()\n}\nfunction close() {\n  retry()\n}\n',
    };
    const editor = await editorIn(folder(files), [PLAN]);
    assert.match((await editor.shows(PLAN, 'before-ambiguous'))[0].message, /at lines 2 and 5\./);
    await editor.action(PLAN, '  retry()', 'Widen E2 at the match on line 2, in open');
    await editor.click(PLAN, '  retry()', 'Widen E2 at the match on line 5, in close');
    await editor.click(PLAN, '  retry()', 'Apply all edits');
    assert.match(editor.tree.read('a.js'), /open\(\) \{\n {2}retry\(\)\n[^]*close\(\) \{\n {2}retry\(3\)/);
  });

  it("follow a rename in a diff's headers, in commands and in a short form, but not in quoted code", async () => {
    const plan = (path, name) =>
      task({
        edits: [
          fence(
            `diff --git a/${path} b/${path}\n--- a/${path}\n+++ b/${path}\n@@ -1 +1 @@\n-echo go.sh\n+echo go.sh now`,
            'diff',
          ),
        ],
        steps: [`Make the edits to \`${name}\`, and leave \`lib/go.sh\`.`, `Run \`./${path}\`.`],
      });
    const tree = repo({ [PLAN]: plan('bin/go.sh', 'go.sh'), 'bin/go.sh': 'echo go.sh\n' });
    tree.git('mv', 'bin/go.sh', 'bin/start.sh');
    const editor = await editorIn(tree.commit(), [PLAN]);
    await editor.click(PLAN, '-echo', 'Follow the rename to bin/start.sh');
    assert.equal(editor.text(PLAN), plan('bin/start.sh', 'start.sh'));
  });

  for (const [form, body] of Object.entries({
    prose: edit('E1', 'a.js', 'retry()', 'retry(3)'),
    'a diff': fence('--- a/a.js\n+++ b/a.js\n@@ -1 +1 @@\n-retry()\n+retry(3)', 'diff'),
  })) {
    it(`offer each file that a bare name in ${form} fits`, async () => {
      const files = { [PLAN]: task({ edits: [body] }), 'src/a.js': 'retry()\n', 'test/a.js': 'retry()\n' };
      const editor = await editorIn(folder(files), [PLAN]);
      await editor.action(PLAN, 'retry()', 'Name the target: path=src/a.js');
      await editor.click(PLAN, 'retry()', 'Name the target: path=test/a.js');
      await editor.click(PLAN, 'retry()', 'Apply all edits');
      assert.deepEqual([editor.tree.read('src/a.js'), editor.tree.read('test/a.js')], ['retry()\n', 'retry(3)\n']);
    });
  }

  it('offer each file that a bare name fits, for a block with no before block', async () => {
    const plan = task({ steps: [`Add to \`a.js\`:\n\n${fence('function stop() {}', 'js')}`] });
    const editor = await editorIn(folder({ [PLAN]: plan, 'src/a.js': 'go();\n', 'lib/a.js': 'go();\n' }), [PLAN]);
    await editor.click(PLAN, 'function stop', 'Name the target: path=lib/a.js');
    await editor.click(PLAN, 'function stop', 'Apply all edits');
    assert.match(editor.tree.read('lib/a.js'), /function stop/);
  });

  it('offer each base folder that a new file may be meant for', async () => {
    const plan = task({ edits: [`Create \`src/tax.js\`:\n\n${fence('tax()')}`] });
    const editor = await editorIn(folder({ [PLAN]: plan, 'web/package.json': '{}', 'web/src/a.js': '' }), [PLAN]);
    await editor.action(PLAN, 'tax()', 'Create src/tax.js: add root: .');
    await editor.click(PLAN, 'tax()', 'Create web/src/tax.js: add root: web');
    await editor.click(PLAN, 'tax()', 'Apply all edits');
    assert.equal(editor.tree.read('web/src/tax.js'), 'tax()\n');
  });

  it('apply a plan to the files of its own workspace folder', async () => {
    const [plan, paths] = [
      planOf(['src/index.js', 'retry()', 'retry(3)']),
      ['', 'api/', 'web/'].map((top) => `${top}src/index.js`),
    ];
    const tree = repo({
      [`api/${PLAN}`]: plan,
      [`web/${PLAN}`]: plan,
      ...Object.fromEntries(paths.map((path) => [path, 'retry()\n'])),
    });
    const editor = await editorIn(tree, [`web/${PLAN}`], { folders: ['api', 'web'] });
    await editor.click(`web/${PLAN}`, 'retry()', 'Apply E1');
    assert.equal(tree.git('status', '--short'), ' M web/src/index.js');
  });

  it('lengthen a fence that holds another, and not once the plan has changed', async () => {
    const plan = task({ head: fence(`Usage:\n${fence('run', 'sh')}`, 'markdown') });
    const editor = await editorIn(folder({ [PLAN]: plan }), [PLAN]);
    const click = await editor.action(PLAN, '```markdown', 'Lengthen the outer fence');
    await click();
    await click();
    assert.match(editor.text(PLAN), /^````markdown\nUsage:\n```sh\nrun\n```\n````$/m);
    assert.match(editor.messages.join(), /no longer applies/);
  });

  it("name an edit's target in its fence", async () => {
    const plan = task({ edits: [`**E1.** The lines\n\n${fence('retry()')}\n\nbecome\n\n${fence('retry(3)')}`] });
    const editor = await editorIn(folder({ ...FILES, [PLAN]: plan }), [PLAN]);
    await editor.click(PLAN, 'retry()', 'Name the target: path=FILE');
    editor.type(PLAN, 'FILE', 'a.js');
    await editor.click(PLAN, 'retry()', 'Apply E1');
    assert.equal(editor.tree.read('a.js'), 'start()\nretry(3)\n');
  });
});

describe('quick fixes for unread words', () => {
  afterEach(closeEditors);
  const withStep = (words) => repo({ [PLAN]: task({ steps: [words] }), 'p.sh': 'echo 3 rows' });

  it('make a tail a note', async () => {
    const editor = await editorIn(withStep('`sh p.sh` succeeds (nobody calls it yet).'), [PLAN]);
    await editor.click(PLAN, 'nobody', 'Make “nobody calls it yet” a note');
    assert.match(editor.text(PLAN), /`sh p.sh` succeeds\. Note: nobody calls it yet\.\n/);
  });

  it('replace a sentence with what the run showed', async () => {
    const tree = withStep('Run: `sh p.sh`\nExpected: a count of the rows.');
    assert.equal(tree.json('run', PLAN).exit, 91);
    const editor = await editorIn(tree, [PLAN]);
    await editor.click(
      PLAN,
      'a count',
      'Replace “Expected: a count of the rows” with what was seen: “It prints `3 rows`”',
    );
    assert.match(editor.text(PLAN), /Expected: It prints `3 rows`\.\n/);
  });
});
