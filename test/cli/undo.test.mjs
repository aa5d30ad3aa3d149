import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readlinkSync, statSync } from 'node:fs';
import { folder, repo, until } from '../support/repo.mjs';
import { edit, PLAN, sh, subject, task } from '../support/plans.mjs';

const E1 = edit('E1', 'a.txt', 'old', 'new');
const status = (tree) => tree.git('status', '--short');

function succeeds(tree, command, ...flags) {
  const answer = tree.json(command, PLAN, ...flags);
  assert.equal(answer.exit, 0, answer.error?.message);
  return answer;
}

function afterRun(files, parts, make = repo) {
  const tree = make({ ...files, [PLAN]: task(parts) });
  succeeds(tree, 'run');
  return tree;
}

describe('undo', () => {
  for (const [where, make] of [
    ['in a repository', repo],
    ['without git', folder],
  ]) {
    it(`takes back edits and commands, leaves other changes, and is undone in turn, ${where}`, () => {
      const files = { 'a.txt': 'top\nold\n', 'run.sh': '#!/bin/sh\n', 'lib/b.txt': 'b\n' };
      const commands = sh('mkdir -p new/deep', 'touch new/deep/c', 'chmod -x run.sh', 'rm -r lib', 'ln -s a.txt lib');
      const tree = afterRun(files, { edits: [E1], steps: ['Make E1.', commands] }, make);
      tree.replace('a.txt', 'top', 'mine').write({ 'mine.txt': 'mine\n' });
      assert.deepEqual(succeeds(tree, 'undo').files, ['a.txt', 'lib', 'lib/b.txt', 'new/deep/c', 'run.sh']);
      assert.deepEqual([tree.read('a.txt'), tree.read('lib/b.txt'), tree.has('new')], ['mine\nold\n', 'b\n', false]);
      assert.ok(statSync(tree.path('run.sh')).mode & 0o100);
      assert.deepEqual([tree.read('mine.txt'), tree.stepStates(PLAN)], ['mine\n', ['todo', 'todo']]);

      assert.equal(succeeds(tree, 'undo').redo, true);
      assert.deepEqual([tree.read('a.txt'), readlinkSync(tree.path('lib'))], ['mine\nnew\n', 'a.txt']);
      assert.deepEqual(tree.stepStates(PLAN), ['passed', 'passed']);
    });
  }

  it('goes back to before one step, from where the task runs again', () => {
    const tree = afterRun({ n: '' }, { steps: [1, 2, 3].map((n) => sh(`echo ${n} >> n`)) });
    succeeds(tree, 'undo', '--step', '2');
    assert.deepEqual([tree.read('n'), tree.stepStates(PLAN)], ['1\n', ['passed', 'todo', 'todo']]);
    succeeds(tree, 'run');
    assert.equal(tree.read('n'), '1\n2\n3\n');
  });

  it('restores bytes that git converts, and an ignored file that an edit changed', () => {
    const files = { '.gitattributes': '* text=auto\n', '.gitignore': 'a.txt\n', 'a.txt': 'old\r\n', b: 'x\r\ny\n' };
    const tree = afterRun(files, { edits: [E1], steps: ['Make E1.', sh('echo z > b')] });
    assert.doesNotMatch(succeeds(tree, 'undo', '--dry-run').patch, /old/);
    succeeds(tree, 'undo');
    assert.deepEqual([tree.read('a.txt'), tree.read('b')], ['old\r\n', 'x\r\ny\n']);
  });

  it('keeps a file that git ignored until a step said otherwise', () => {
    const tree = afterRun({ '.gitignore': '*.env\n', 'my.env': 'mine\n' }, { steps: [sh('echo other > .gitignore')] });
    succeeds(tree, 'undo');
    assert.deepEqual([status(tree), tree.read('my.env')], ['', 'mine\n']);
  });

  it('restores an ignored file that a command is known to write', () => {
    const tree = afterRun({ '.gitignore': '.env\n', '.env': 'MINE=1\n' }, { steps: [sh('echo NEW=1 > .env')] });
    succeeds(tree, 'undo');
    assert.equal(tree.read('.env'), 'MINE=1\n');
  });

  it("takes back only the files that were handed over, while it is the implementer's turn", () => {
    const tree = repo({ [PLAN]: task({ steps: ['Implement the notes in `docs/notes.txt`.'] }) });
    tree.json('run', PLAN);
    tree.write({ 'docs/notes.txt': 'begun\n', 'mine.txt': 'mine\n' });
    assert.deepEqual([succeeds(tree, 'undo').files, status(tree)], [['docs/notes.txt'], '?? mine.txt']);
  });

  it('unstages what a step staged', () => {
    const tree = afterRun({ a: 'a\n' }, { steps: [sh('git mv a b')] });
    succeeds(tree, 'undo');
    assert.equal(status(tree), '');
  });

  it('takes back edits that were applied ahead of the run', () => {
    const tree = repo({ 'a.txt': 'old\n', [PLAN]: task({ edits: [E1], steps: ['Make E1.', sh('touch made')] }) });
    for (const command of ['apply', 'run', 'undo']) succeeds(tree, command);
    assert.equal(status(tree), '');
  });

  it('prints a patch with --dry-run, and writes nothing', () => {
    const tree = afterRun({ 'a.txt': 'old\n', gone: 'x\n' }, { edits: [E1], steps: ['Make E1.', sh('mv gone made')] });
    const { stdout } = tree.cli('undo', PLAN, '--dry-run');
    assert.equal(tree.read('a.txt'), 'new\n');
    execFileSync('git', ['apply'], { cwd: tree.root, input: stdout });
    assert.equal(status(tree), '');
  });

  it('writes nothing over a later change to the same lines, unless forced, and loses nothing then', () => {
    const tree = afterRun({ 'a.txt': 'old\n' }, { edits: [E1], steps: ['Make E1.', sh('touch made')] });
    const { exit, error } = tree.write({ 'a.txt': 'mine\n' }).json('undo', PLAN);
    assert.deepEqual([exit, error.suggestions, tree.has('made')], [95, [`planstep undo ${PLAN} --force`], true]);
    succeeds(tree, 'undo', '--force');
    assert.equal(status(tree), '');
    succeeds(tree, 'undo');
    assert.equal(tree.read('a.txt'), 'mine\n');
  });

  it('never rewrites a commit', () => {
    const steps = ['Make E1.', 'Stage with `git add a.txt`, then commit.'];
    const tree = repo({ 'a.txt': 'old\n', [PLAN]: task({ head: subject('Renew'), edits: [E1], steps }) });
    succeeds(tree, 'run', '--commit');
    assert.match(succeeds(tree, 'undo').message, /No commit is rewritten/);
    assert.deepEqual([tree.git('log', '--format=%s'), status(tree)], ['Renew\nStart', ' M a.txt']);
    assert.equal(tree.stepStates(PLAN)[0], 'todo');
  });

  it('takes back a step that was killed', async () => {
    const tree = repo({ 'a.txt': 'old\n', [PLAN]: task({ steps: [sh('rm a.txt', 'touch made', 'sleep 30')] }) });
    const { child, result } = tree.start('run', PLAN);
    await until(() => tree.has('made')).finally(() => child.kill('SIGKILL'));
    await result.catch(() => undefined);
    assert.match(succeeds(tree, 'undo').warnings[0], /did not end/);
    assert.equal(status(tree), '');
  });

  it('says when there is nothing to undo', () => {
    const { changed, message } = succeeds(repo({ [PLAN]: task({ steps: [sh('true')] }) }), 'undo');
    assert.equal(changed, false);
    assert.match(message, /nothing to undo/);
  });
});

describe('a step that would lose content', () => {
  const copying = (files) => repo({ 'given/a': 'given\n', [PLAN]: task({ steps: [sh('cp given/a a')] }), ...files });

  it('copies over what git holds, and pauses before anything else', () => {
    succeeds(copying({ a: 'committed\n' }), 'run');
    for (const files of [{}, { a: 'committed\n' }, { '.gitignore': '/a\n' }]) {
      const tree = copying(files).write({ a: 'mine\n' });
      assert.deepEqual([tree.json('run', PLAN).exit, tree.read('a')], [91, 'mine\n']);
      succeeds(tree, 'run', '--confirm');
      succeeds(tree, 'undo');
      assert.equal(tree.read('a'), 'mine\n');
    }
  });

  it('pauses for a copy by a pattern too', () => {
    const tree = copying({ [PLAN]: task({ steps: [sh('cp given/* lib/')] }) }).write({ 'lib/a': 'mine\n' });
    assert.deepEqual([tree.json('run', PLAN).exit, tree.read('lib/a')], [91, 'mine\n']);
  });

  it('creates no file that a sparse checkout hides', () => {
    const edits = ['**E1.** Create `lib/a`:\n\n```\nfresh\n```\n'];
    const tree = repo({ 'lib/a': 'held\n', [PLAN]: task({ edits, steps: ['Make E1.'] }) });
    tree.git('sparse-checkout', 'set', 'plans');
    for (const command of ['run', 'apply']) {
      const { exit, error } = tree.json(command, PLAN);
      assert.deepEqual([exit, error.suggestions[0], tree.has('lib/a')], [91, 'git sparse-checkout add -- lib', false]);
    }
  });
});
