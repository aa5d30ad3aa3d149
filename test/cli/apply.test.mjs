import assert from 'node:assert/strict';
import { Tree, example, folder, repo, TASKS } from '../support/repo.mjs';
import { create, edit, fence, PLAN, SECOND, task } from '../support/plans.mjs';

const withEdits = (files, ...edits) => repo({ ...files, [PLAN]: task({ edits }) });

function takePatch(tree, ...args) {
  const { exit, stdout } = tree.cli(...args, '--dry-run');
  assert.equal(exit, 0);
  tree.git('apply', folder({ patch: stdout }).path('patch'));
}

describe('apply', () => {
  it('applies the named edit alone, then the rest, then nothing', () => {
    const tree = withEdits({ 'a.txt': 'one\ntwo\n' }, edit('E1', 'a.txt', 'one', '1'), edit('E2', 'a.txt', 'two', '2'));
    assert.deepEqual(tree.json('apply', PLAN, 'E2').applied, ['E2']);
    assert.equal(tree.read('a.txt'), 'one\n2\n');
    assert.deepEqual(tree.json('apply', PLAN).applied, ['E1']);
    const { exit, changed } = tree.json('apply', PLAN);
    assert.deepEqual([exit, changed, tree.read('a.txt')], [0, false, '1\n2\n']);
  });

  it('reads a plan whose lines end in CR alone', () => {
    const plan = task({ edits: [edit('E1', 'a.txt', 'one\ntwo', '1\n2')] }).replaceAll('\n', '\r');
    const tree = repo({ 'a.txt': 'one\ntwo\n', [PLAN]: plan });
    assert.deepEqual(tree.json('check').summary, { checked: 1, unchecked: 0, stale: 0 });
    assert.deepEqual([tree.json('apply', PLAN).applied, tree.read('a.txt')], [['E1'], '1\n2\n']);
  });

  it('is reverted to the byte, though it removed every line end of one kind', () => {
    const mixed = 'top\none\r\ntwo\nthree\nfour\r\nend\n';
    const edits = [edit('E1', 'a.txt', 'one\ntwo\nthree', 'joined'), edit('E2', 'a.txt', 'four', '')];
    const tree = withEdits({ 'a.txt': mixed }, ...edits);
    tree.json('apply', PLAN);
    assert.equal(tree.read('a.txt'), 'top\njoined\nend\n');
    tree.json('revert', PLAN);
    assert.equal(tree.read('a.txt'), mixed);
  });

  it('takes no edit for applied that only removes what an earlier task has yet to add', () => {
    const tree = repo({
      'a.txt': 'open()\nwait(9)\n',
      [PLAN]: task({ edits: [edit('E1', 'a.txt', 'open()', 'open()\nsomething = added')] }),
      [SECOND]: task({ edits: [edit('F1', 'a.txt', 'open()\nsomething = added\nwait(9)', 'open()')] }),
    });
    assert.match(tree.cli('apply', SECOND).stderr, /F1 waits for/);
    tree.json('revert', SECOND);
    assert.equal(tree.read('a.txt'), 'open()\nwait(9)\n');
  });

  it('writes nothing when one edit is stale', () => {
    const tree = withEdits({ 'a.txt': 'one\n' }, edit('E1', 'a.txt', 'one', '1'), edit('E2', 'a.txt', 'gone', '2'));
    const { exit, error } = tree.json('apply', PLAN);
    assert.deepEqual([exit, tree.read('a.txt')], [95, 'one\n']);
    assert.deepEqual(error.suggestions, [`planstep check ${PLAN}`, `planstep mend ${PLAN}`]);
  });

  it('prints a patch that git takes: CRLF, no final newline, odd names and a new file', () => {
    const files = { 'crlf.txt': 'a\r\nold\r\nz\r\n', 'bare.txt': 'a\nold', 'my dir/né.txt': 'old\n' };
    const edits = Object.keys(files).map((path, at) => edit(`E${at + 1}`, path, 'old', 'new\nmore'));
    const tree = withEdits(files, ...edits, create('new/file.txt', 'fresh'));
    takePatch(tree, 'apply', PLAN);
    assert.deepEqual(
      [...Object.keys(files), 'new/file.txt'].map((path) => tree.read(path)),
      ['a\r\nnew\r\nmore\r\nz\r\n', 'a\nnew\nmore', 'new\nmore\n', 'fresh\n'],
    );
    takePatch(tree, 'revert', PLAN);
    assert.equal(tree.git('status', '--short'), '');
  });

  it('prints a patch that git takes when the root is a subfolder', () => {
    const tree = repo({ 'pkg/a.txt': 'old\n', [`pkg/${PLAN}`]: task({ edits: [edit('E1', 'a.txt', 'old', 'new')] }) });
    takePatch(new Tree(tree.path('pkg')), 'apply', PLAN, '--root', '.');
    assert.equal(tree.read('pkg/a.txt'), 'new\n');
  });

  it('shifts a block only with --reindent, and can take that back', () => {
    const text = 'if (a) {\n    go();\n    stop();\n}\n';
    const tree = withEdits({ 'a.js': text }, edit('E1', 'a.js', 'go();\nstop();', 'go();\nwait();\nstop();'));
    assert.ok(tree.json('apply', PLAN).error.suggestions.includes(`planstep apply ${PLAN} E1 --reindent`));
    tree.json('apply', PLAN, 'E1', '--reindent');
    assert.equal(tree.read('a.js'), 'if (a) {\n    go();\n    wait();\n    stop();\n}\n');
    tree.json('revert', PLAN);
    assert.equal(tree.read('a.js'), text);
  });

  it('leaves a finished task alone, unless --again', () => {
    const plan = task({ edits: [edit('E1', 'a.txt', 'old', 'new')] }).replace('[ ]', '[x]');
    const tree = repo({ 'a.txt': 'old\n', [PLAN]: plan });
    const { exit, changed, finished } = tree.json('apply', PLAN);
    assert.deepEqual([exit, changed], [0, false]);
    assert.equal(finished, 'every box is ticked');
    assert.equal(tree.json('apply', PLAN, '--again').changed, true);
  });

  it('warns ahead of a step that must be seen to fail, in a dry run too', () => {
    const tree = example();
    assert.match(tree.cli('apply', TASKS[0], '--dry-run').stderr, /Step 2 must be seen to fail before T1 and R1/);
    assert.match(tree.json('apply', TASKS[0]).warning, /^Step 2 must be seen to fail/);
  });

  it('refuses an edit that waits for another task, as run does', () => {
    const tree = withEdits({ 'a.txt': 'one\n' }, edit('E1', 'a.txt', 'one', 'two'));
    tree.write({ [SECOND]: task({ edits: [edit('E2', 'a.txt', 'two', 'three')] }) });
    for (const command of ['apply', 'run']) {
      const { exit, error } = tree.json(command, SECOND);
      assert.equal(exit, 95);
      assert.match(error.message, /^E2 waits for E1 of 01-first\.md/);
      assert.ok(error.suggestions.includes(`planstep run ${PLAN}`));
    }
  });
});

describe('revert', () => {
  it('takes back edits that build on each other, a deletion and a new file', () => {
    const deletion = `### \`a.txt\`\n\n**E3.** Delete the lines\n\n${fence('spare')}`;
    const edits = [edit('E1', 'a.txt', 'one', 'two'), edit('E2', 'a.txt', 'two', 'three'), deletion];
    const tree = withEdits({ 'a.txt': 'one\nspare\nend\n' }, ...edits, create('b.txt', 'fresh'));
    tree.json('apply', PLAN);
    assert.deepEqual([tree.read('a.txt'), tree.has('b.txt')], ['three\nend\n', true]);
    assert.equal(tree.json('revert', PLAN, 'E1').exit, 95);
    assert.equal(tree.json('revert', PLAN).reverted.length, 4);
    assert.equal(tree.git('status', '--short'), '');
  });

  it('refuses, and does not report success, when the new text has since been changed', () => {
    const tree = withEdits({ 'a.txt': 'old\n' }, edit('E1', 'a.txt', 'old', 'new'));
    tree.json('apply', PLAN);
    assert.equal(tree.write({ 'a.txt': 'mine\n' }).json('revert', PLAN).exit, 95);
  });
});
