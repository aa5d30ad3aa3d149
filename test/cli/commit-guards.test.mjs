import assert from 'node:assert/strict';
import { execSync } from 'node:child_process';
import { repo } from '../support/repo.mjs';
import { edit, PLAN, sh, subject, task } from '../support/plans.mjs';

const CHECK = '`sh test.sh` prints `ok`.';
const stage = (paths) => `Stage with \`git add ${paths}\`, then commit.`;

function project({ commit = stage('src/a.txt'), before = [], head = '', files = {} } = {}) {
  const steps = ['Make E1.', ...before, CHECK, commit];
  const plan = task({ head: `${subject('Renew')}\n\n${head}`, edits: [edit('E1', 'src/a.txt', 'old', 'new')], steps });
  const test = 'grep -q BUG src/a.txt && exit 1\necho ok\n';
  return repo({ 'src/a.txt': 'top\n\nold\n', 'b.txt': 'b\n', 'test.sh': test, [PLAN]: plan, ...files });
}

const committed = (tree) => tree.git('show', '--name-only', '--format=').split('\n');

/** Runs the task to its commit, and gives the warnings. */
function commits(tree, files = ['src/a.txt']) {
  const { exit, error, warnings = [] } = tree.json('run', PLAN, '--commit');
  assert.equal(exit, 0, error?.message);
  assert.deepEqual([tree.git('log', '-1', '--format=%s'), committed(tree)], ['Renew', files]);
  return warnings;
}

/** The commit is refused for a reason, and the command that the refusal gives clears the way. */
function refusedUntilCleared(tree, reason, { suggestion = 0, files } = {}) {
  const [head, index] = [tree.git('rev-parse', 'HEAD'), tree.git('ls-files', '--stage')];
  const { exit, error } = tree.json('run', PLAN, '--commit');
  assert.deepEqual([exit, tree.git('rev-parse', 'HEAD'), tree.git('ls-files', '--stage')], [90, head, index]);
  assert.match(error.message, reason);
  execSync(error.suggestions[suggestion], { cwd: tree.root, env: tree.env, stdio: 'pipe' });
  commits(tree, files);
}

function readyToCommit(tree) {
  assert.equal(tree.json('run', PLAN).outcome, 'ready-to-commit');
  return tree;
}

describe('a commit', () => {
  it("meets no guard in an honest run, whatever else lies in the user's tree", () => {
    assert.deepEqual(commits(project().write({ 'b.txt': 'mine\n', 'draft.txt': '' })), []);
    const sweeping = project({ before: [sh('touch made')], commit: sh('git add -A', 'git commit -m Renew') });
    assert.deepEqual(commits(sweeping, ['made', 'src/a.txt']), []);
    const applied = project();
    applied.json('apply', PLAN);
    assert.deepEqual(commits(applied), []);
    const named = project({ commit: sh('git commit -m Renew -- src/a.txt') }).write({ 'b.txt': 'mine\n' });
    named.git('add', 'b.txt');
    assert.deepEqual(commits(named), []);
  });

  it('takes what a build wrote, and not what a person saved while it ran', () => {
    const building = (script) =>
      project({
        before: [sh('sh build.sh')],
        commit: sh('git add -A', 'git commit -m Renew'),
        files: { 'build.sh': script },
      });
    const built = building('cp src/a.txt out.txt; test -f Cargo.lock || touch Cargo.lock');
    assert.deepEqual(commits(built, ['Cargo.lock', 'out.txt', 'src/a.txt']), []);
    const { error } = building('test -f draft.txt || touch draft.txt').json('run', PLAN, '--commit');
    assert.match(error.message, /would also commit draft\.txt/);
  });

  it('warns when it leaves out what was changed to make a check pass', () => {
    const tree = project({ files: { 'test.sh': 'grep -q fixed b.txt && echo ok' } });
    tree.json('run', PLAN);
    assert.match(commits(tree.write({ 'b.txt': 'fixed\n' }))[0], /b\.txt changed while a step was failing/);
  });

  it('takes what the implementer added to a folder that it stages', () => {
    const tree = readyToCommit(project({ commit: stage('src') })).write({ 'src/helper.txt': '' });
    assert.deepEqual(commits(tree, ['src/a.txt', 'src/helper.txt']), []);
  });

  it('is refused while something else is staged', () => {
    const tree = project().write({ 'b.txt': 'mine\n' });
    tree.git('add', 'b.txt');
    refusedUntilCleared(tree, /b\.txt is staged/);
    assert.equal(tree.read('b.txt'), 'mine\n');
  });

  for (const [commit, file] of [
    [sh('git add -A && git commit -m Renew'), 'my draft.txt'],
    [sh('git commit -am Renew'), 'b.txt'],
    [stage('src'), 'src/draft.txt'],
  ]) {
    it(`is refused when it would sweep in ${file}`, () =>
      refusedUntilCleared(project({ commit }).write({ [file]: 'mine\n' }), /would also commit/));
  }

  it('is refused when what is staged is older than what was checked', () => {
    const tree = project({
      before: [sh('git add src/a.txt', 'echo more >> src/a.txt')],
      commit: sh('git commit -m Renew'),
    });
    refusedUntilCleared(readyToCommit(tree), /is not what the checks saw/);
  });

  it('is refused during a merge', () => {
    const tree = project();
    tree.git('switch', '--quiet', '--create', 'other');
    tree.write({ 'b.txt': 'theirs\n' }).commit().git('switch', '--quiet', 'main');
    tree.git('merge', '--no-ff', '--no-commit', 'other');
    refusedUntilCleared(tree, /merge is under way/, { suggestion: 1 });
  });

  it('is refused on another branch than the steps ran on', () => {
    const tree = readyToCommit(project());
    tree.git('switch', '--quiet', '--create', 'other');
    const meant = tree.copy();
    refusedUntilCleared(tree, /began on the branch main/);
    assert.deepEqual(
      [meant.json('run', PLAN, '--commit').exit, meant.json('run', PLAN, '--commit', '--confirm').exit],
      [90, 0],
    );
    assert.equal(meant.git('log', '-1', '--format=%s', 'other'), 'Renew');
  });

  it('is refused when a given file was changed', () => {
    const parts = {
      before: [sh('cp plans/files/t.txt .')],
      commit: stage('src t.txt'),
      files: { 'plans/files/t.txt': 't\n' },
    };
    const tree = readyToCommit(project(parts)).write({ 't.txt': 'weaker\n' });
    refusedUntilCleared(tree, /the task gives t\.txt/, { files: ['src/a.txt', 't.txt'] });
  });

  it("warns of the user's earlier changes in it, and of a file that it leaves out", () => {
    assert.match(commits(project().replace('src/a.txt', 'top', 'mine'))[0], /src\/a\.txt had changes from before/);
    assert.match(commits(project({ before: [sh('touch made')] }))[0], /made, which the commit leaves out/);
  });

  it('is checked again when a hook has changed it', () => {
    const hooked = (script) => project().write({ '.git/hooks/pre-commit': `#!/bin/sh\n${script}\n` });
    assert.deepEqual(commits(hooked('echo tidy >> src/a.txt; git add src')), []);
    const spoilt = hooked('echo BUG >> src/a.txt; git add src');
    assert.equal(spoilt.json('run', PLAN, '--commit').exit, 93);
    spoilt.remove('.git/hooks/pre-commit').replace('src/a.txt', 'BUG', '');
    assert.equal(spoilt.json('run', PLAN).outcome, 'ready-to-commit', 'the fix is in no commit yet');
    const unseen = hooked('cp src/a.txt .git/a; echo BUG >> src/a.txt; git add src; cp .git/a src/a.txt');
    assert.match(unseen.json('run', PLAN, '--commit').error.message, /A hook changed src\/a\.txt/);
  });
});
