import assert from 'node:assert/strict';
import { emptyFolder, folder, repo, Tree, until } from '../support/repo.mjs';
import { CLEAN_TREE, edit, onlyFiles, PLAN, SECOND, sh, task } from '../support/plans.mjs';

const ending = ({ exit, outcome, step }) => [exit, outcome, step];
const trace = (word) => sh(`echo ${word} >> trace`);
const withTask = (parts, files = {}) =>
  repo({ '.gitignore': 'trace\n', 'a.txt': 'old\n', ...files, [PLAN]: task(parts) });
const RENEW = [edit('E1', 'a.txt', 'old', 'new')];

describe('run', () => {
  it('stops where a step differs, reports it, and resumes there', () => {
    const tree = withTask({ steps: [trace('one'), '`cat a.txt` prints `new`.', trace('three')] });
    const stopped = tree.json('run', PLAN);
    assert.deepEqual(ending(stopped), [93, 'stopped', 2]);
    assert.match(
      stopped.report,
      /Stopped at step 2[^]*cat a\.txt[^]*\| differs \| prints the line “new” \|[^]*\nold\n/,
    );
    const [{ steps, diagnostics }] = tree.json('check', PLAN).plans;
    assert.deepEqual(
      steps.map(({ state }) => state),
      ['passed', 'failed', 'todo'],
    );
    assert.deepEqual(
      diagnostics.map(({ code, line }) => [code, line]),
      [['step-differs', steps[1].line]],
    );
    assert.deepEqual(ending(tree.write({ 'a.txt': 'new\n' }).json('run', PLAN)), [0, 'done', null]);
    assert.equal(tree.read('trace'), 'one\nthree\n');
  });

  it('runs up to --until, and one step by --step even if it has passed', () => {
    const tree = withTask({ steps: ['one', 'two', 'three'].map(trace) });
    assert.equal(tree.json('run', PLAN, '--until', '2').outcome, 'done');
    tree.json('run', PLAN, '--step', '1');
    assert.equal(tree.read('trace'), 'one\ntwo\none\n');
  });

  it('needs every edit to be sound, but for one step only its own', () => {
    const tree = withTask({ edits: [edit('E1', 'a.txt', 'gone', 'new')], steps: [trace('one'), 'Make E1.'] });
    assert.deepEqual([tree.json('run', PLAN).exit, tree.has('trace')], [95, false]);
    assert.equal(tree.json('run', PLAN, '--step', '1').exit, 0);
  });

  it('pauses at a dangerous command, and suggests the same run with --yes', () => {
    const tree = withTask({ steps: [sh('git reset --hard', 'echo reset >> trace'), trace('two')] });
    const paused = tree.json('run', PLAN, '--until', '1');
    assert.deepEqual([...ending(paused), tree.has('trace')], [91, 'paused', 1, false]);
    assert.deepEqual(paused.error.suggestions, [`planstep run ${PLAN} --until 1 --yes`]);
    tree.json('run', PLAN, '--until', '1', '--yes');
    assert.equal(tree.read('trace'), 'reset\n');
  });

  it('pauses at an edit that no step makes', () => {
    const tree = withTask({ edits: RENEW, steps: [trace('one')] });
    assert.deepEqual(tree.json('run', PLAN).error.suggestions, [`planstep apply ${PLAN} E1`]);
    assert.equal(tree.json('status').next.command, `planstep apply ${PLAN}`);
  });

  it('warns when an earlier task is not done', () => {
    const tree = withTask({ steps: [trace('one')] }, { [SECOND]: task({ steps: [trace('two')] }) });
    assert.deepEqual(tree.json('run', SECOND).warnings, [`${PLAN} comes before this task, and is not done.`]);
  });

  it('does a ticked-off task only with --again, and resumes that too', () => {
    const tree = withTask({ steps: [trace('one'), '`cat a.txt` prints `new`.'] });
    tree.write({ [PLAN]: tree.read(PLAN).replaceAll('[ ]', '[x]') });
    assert.equal(tree.json('run', PLAN).finished, 'every box is ticked');
    assert.deepEqual(tree.json('run', PLAN, '--again').error.suggestions, [`planstep run ${PLAN} --again`]);
    assert.equal(tree.write({ 'a.txt': 'new\n' }).json('run', PLAN, '--again').outcome, 'done');
    assert.equal(tree.read('trace'), 'one\n');
  });

  it('keeps the progress of a finished task when --again is refused', () => {
    const tree = withTask({ head: CLEAN_TREE, steps: [sh('git reset --hard'), trace('two')] });
    tree.json('run', PLAN, '--yes');
    tree.json('write-ticks', PLAN);
    tree.commit();
    assert.equal(tree.json('run', PLAN, '--again').exit, 91);
    assert.equal(tree.write({ stray: '' }).json('run', PLAN, '--again', '--yes').exit, 90);
    assert.deepEqual(tree.stepStates(PLAN), ['passed', 'passed']);
    tree.remove('stray').json('run', PLAN, '--again', '--yes');
    assert.equal(tree.read('trace'), 'two\ntwo\n');
  });

  it('keeps stdout for the JSON, and command output on stderr', () => {
    const { stdout, stderr } = withTask({ steps: [sh('expr 40 + 2')] }).cli('run', PLAN, '--json');
    assert.equal(JSON.parse(stdout).outcome, 'done');
    assert.match(stderr, /^42$/m);
  });

  it('takes the timeout from the settings, and ranks it above a stray file', () => {
    const parts = { head: onlyFiles('a.txt'), steps: [sh('touch stray', 'sleep 30')] };
    assert.deepEqual(ending(withTask(parts, { 'planstep.json': '{"timeout":0.3}' }).json('run', PLAN)), [
      105,
      'stopped',
      1,
    ]);
  });
});

describe('the guards of a run', () => {
  it('rank an absent step, the branch, the tree and a stale edit in that order', () => {
    const tree = withTask({ head: CLEAN_TREE, edits: [edit('E1', 'a.txt', 'gone', 'new')], steps: ['Make E1.'] });
    tree.write({ 'notes.txt': '' }).git('switch', '--quiet', '--create', 'other');
    assert.equal(tree.json('run', PLAN, '--step', '0').exit, 80);
    assert.equal(tree.json('run', PLAN, '--step', '2').exit, 92);
    const { code, suggestions } = tree.json('run', PLAN).error;
    assert.deepEqual([code, suggestions], [90, ['git switch main']]);
    tree.git('switch', '--quiet', 'main');
    assert.match(tree.json('run', PLAN).error.message, /needs a clean tree, but notes\.txt has changed/);
    assert.equal(tree.remove('notes.txt').json('run', PLAN).exit, 95);
    // A run that was refused has not begun, so there are no changes of its own to accept.
    assert.equal(tree.write({ 'a.txt': 'gone\n' }).json('run', PLAN).exit, 90);
  });

  it("accept the task's own changes on resuming, and no others", () => {
    const tree = withTask({ head: [CLEAN_TREE, onlyFiles('a.txt')], edits: RENEW, steps: ['Make E1.', trace('two')] });
    tree.json('run', PLAN, '--until', '1');
    assert.equal(tree.write({ 'notes.txt': '' }).json('run', PLAN).exit, 90);
    assert.equal(tree.remove('notes.txt').json('run', PLAN).exit, 0);
  });

  it('stop at a deleted file outside the list, but rank a failing command higher', () => {
    const tree = withTask({ head: onlyFiles('a.txt'), steps: [sh('rm -f b.txt', 'test -f trace')] }, { 'b.txt': '' });
    assert.equal(tree.json('run', PLAN).exit, 93);
    const { exit, error } = tree.write({ trace: '' }).json('run', PLAN);
    assert.equal(exit, 94);
    assert.match(error.message, /b\.txt changed/);
  });

  it('never count the plan itself, not even in what git lists', () => {
    const steps = ['Make E1.', '`git diff --stat` lists only `a.txt`.'];
    const tree = withTask({ head: [CLEAN_TREE, onlyFiles('a.txt')], edits: RENEW, steps });
    assert.deepEqual(ending(tree.replace(PLAN, 'a change', 'a mended change').json('run', PLAN)), [0, 'done', null]);
  });

  it('allow one run in a tree, and an interrupt is 130 and frees it', async () => {
    const tree = withTask({ edits: RENEW, steps: [sh('touch trace', 'sleep 30'), 'Make E1.'] });
    const { child, result } = tree.start('run', PLAN);
    try {
      await until(() => tree.has('trace'));
      assert.deepEqual([tree.json('run', PLAN).exit, tree.json('apply', PLAN).exit], [90, 90]);
      assert.deepEqual([tree.json('apply', PLAN, 'E9').exit, tree.json('gate', PLAN).exit], [92, 92]);
    } finally {
      child.kill('SIGINT');
    }
    assert.deepEqual(ending(await result), [130, 'stopped', 1]);
    assert.deepEqual(tree.stepStates(PLAN), ['todo', 'todo']);
    assert.equal(tree.json('apply', PLAN).exit, 0);
  });
});

describe('the root of a run', () => {
  it('may be a folder without git, which gains no files', () => {
    const tree = folder({ 'a.txt': 'old\n', [PLAN]: task({ edits: RENEW, steps: ['Make E1.'] }) });
    assert.equal(tree.json('run', PLAN).outcome, 'done');
    assert.deepEqual([tree.stepStates(PLAN), tree.read('a.txt'), tree.has('.git')], [['passed'], 'new\n', false]);
    assert.equal(tree.write({ [PLAN]: task({ head: CLEAN_TREE, steps: [sh('true')] }) }).json('run', PLAN).exit, 90);
  });

  it('may be given for a plan that is kept elsewhere, and suggestions keep it', () => {
    const tree = repo({ 'a.txt': 'old\n' });
    const plans = folder({ 'plan.md': task({ edits: RENEW, steps: ['Make E1.', 'Admire it.'] }) });
    const { error } = plans.json('run', 'plan.md', '--root', tree.root);
    assert.equal(tree.read('a.txt'), 'new\n');
    assert.deepEqual(error.suggestions, [
      `planstep run ${plans.path('plan.md')} --confirm --root ${tree.root}`,
      `planstep tick ${plans.path('plan.md')} 2 --root ${tree.root}`,
    ]);
  });

  it("is the plan's own linked worktree, with its own progress", () => {
    const tree = withTask({ edits: RENEW, steps: ['Make E1.', 'Admire it.'] });
    const linked = new Tree(emptyFolder());
    tree.git('worktree', 'add', '--quiet', '-b', 'side', linked.root);
    assert.equal(tree.json('run', linked.path(PLAN)).error.suggestions[1], `planstep tick ${linked.path(PLAN)} 2`);
    assert.deepEqual([linked.stepStates(PLAN)[0], linked.read('a.txt')], ['passed', 'new\n']);
    assert.deepEqual([tree.stepStates(PLAN)[0], tree.read('a.txt')], ['todo', 'old\n']);
  });
});
