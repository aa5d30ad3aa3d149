import assert from 'node:assert/strict';
import { emptyFolder, folder, repo, Tree } from '../support/repo.mjs';
import { edit, PLAN, SECOND, sh, subject, task } from '../support/plans.mjs';

const TEST = '`sh test.sh` prints `ok`.';
const COMMIT = 'Stage with `git add a.txt`, then commit.';
const FILES = {
  '.gitignore': 'count\nflaky\n',
  'a.txt': 'top\n\n\n\nold\n',
  'test.sh': 'test ! -f flaky && ! grep -q BUG a.txt && echo ok\n',
  'migrate.sh': 'echo x >> count; echo migrated > schema.txt\n',
};

const renewal = (steps, parts) =>
  task({ head: subject('Renew'), edits: [edit('E1', 'a.txt', 'old', 'new')], steps, ...parts });
const withPlan = (plan, files) => repo({ ...FILES, ...files, [PLAN]: plan });
const planOf = (tree, path = PLAN) => tree.json('status', path).plans[0];
const ran = (answer) => answer.steps.map(({ number }) => number);

describe('a closing check', () => {
  let ready;
  before(() => (ready = withPlan(renewal(['Make E1.', TEST, COMMIT]))).json('run', PLAN));

  it('reopens with its reason when a file changes, and stands again when the change is taken back', () => {
    const tree = ready.copy().replace('a.txt', 'top', 'tidy');
    const { state, reason } = planOf(tree).steps[1];
    assert.deepEqual([state, reason], ['todo', 'passed, but a.txt changed since']);
    assert.deepEqual(tree.replace('a.txt', 'tidy', 'top').stepStates(PLAN), ['passed', 'passed', 'todo']);
  });

  it('is run again before the commit, which is not made if it now fails', () => {
    const tree = ready.copy().replace('a.txt', 'top', 'BUG');
    assert.deepEqual([tree.json('run', PLAN, '--commit').exit, tree.git('log', '-1', '--format=%s')], [93, 'Start']);
  });

  it('does not mind a change to the plan', () => {
    assert.equal(ready.copy().replace(PLAN, 'a change', 'a small change').stepStates(PLAN)[1], 'passed');
  });

  it('reopens when its command fails later on the same files', () => {
    const tree = withPlan(task({ steps: [TEST, `Run \`true\`. ${TEST}`] }));
    tree.json('run', PLAN, '--until', '1');
    tree.write({ flaky: '' }).json('run', PLAN);
    assert.deepEqual(tree.stepStates(PLAN), ['todo', 'failed']);
  });

  it('is run once more when it changes the tree, and a report that it always writes does not keep it open', () => {
    const tree = withPlan(task({ steps: [TEST] }), { 'test.sh': 'echo x >> count; cp count report.txt; echo ok\n' });
    assert.deepEqual([tree.json('run', PLAN).outcome, tree.read('count')], ['done', 'x\nx\n']);
    assert.deepEqual(tree.stepStates(PLAN), ['passed']);
  });

  it('stands through the changes of a later task', () => {
    const tree = withPlan(task({ steps: [TEST] }), { [SECOND]: renewal(['Make E1.']) });
    for (const plan of [PLAN, SECOND]) tree.json('run', plan);
    assert.equal(planOf(tree).finished_as, 'done');
  });
});

describe('a step that changed a file', () => {
  const appends = (word) => sh(`echo ${word} >> a.txt`);

  it('is not brought back by an earlier step that is done again, in its own plan or another', () => {
    const stamp = sh('od -N8 /dev/urandom > a.txt');
    const tree = withPlan(task({ steps: [stamp, appends('x')] }), { [SECOND]: task({ steps: [appends('y')] }) });
    for (const plan of [PLAN, SECOND]) tree.json('run', plan);
    tree.git('reset', '--hard');
    assert.deepEqual([ran(tree.json('run', PLAN)), tree.stepStates(SECOND)], [[1, 2], ['todo']]);
  });

  it('does not append twice unasked when only another of its files is gone', () => {
    const tree = withPlan(task({ steps: [sh('echo x >> log.txt', 'touch made')] }));
    tree.json('run', PLAN);
    assert.deepEqual([tree.remove('made').json('run', PLAN).exit, tree.read('log.txt')], [91, 'x\n']);
  });

  it('stands when git comes to ignore that file', () => {
    const tree = withPlan(task({ steps: [sh('touch made')] }));
    tree.json('run', PLAN);
    assert.deepEqual(tree.write({ '.gitignore': 'made\n' }).stepStates(PLAN), ['passed']);
  });
});

describe('a commit', () => {
  let done;
  before(() => {
    done = withPlan(renewal(['Make E1.', TEST, COMMIT]));
    done.git('switch', '--quiet', '--create', 'work');
    done.json('run', PLAN, '--commit');
  });
  const withMainAhead = () => {
    const tree = done.copy();
    tree.git('switch', '--quiet', 'main');
    return tree.replace('a.txt', 'top', 'theirs').commit('Other work');
  };

  it('keeps its task done while later commits change the files', () => {
    assert.equal(planOf(done.copy().write({ 'a.txt': 'other\n' }).commit()).finished_as, 'done');
  });

  it('does not count on a branch without it, nor do the steps before it', () => {
    assert.deepEqual(withMainAhead().stepStates(PLAN), ['todo', 'todo', 'todo']);
  });

  it('stands after a rebase, also once git has collected the original', () => {
    const tree = withMainAhead();
    tree.git('rebase', '--quiet', 'main', 'work');
    tree.git('reflog', 'expire', '--expire=now', '--all');
    tree.git('gc', '--quiet', '--prune=now');
    assert.equal(planOf(tree).finished_as, 'done');
  });

  it('stands after a squash under another subject, until that is reverted', () => {
    const tree = withMainAhead();
    tree.git('merge', '--quiet', '--squash', 'work');
    assert.equal(planOf(tree.commit('All of it (#7)')).finished_as, 'done');
    tree.git('revert', '--no-edit', 'HEAD');
    assert.deepEqual(tree.stepStates(PLAN), ['todo', 'todo', 'todo']);
  });

  it('stands in a squashed pull request that holds the fixes of its review, and not in an amend that redoes it', () => {
    const amended = done.copy().replace('a.txt', 'new', 'newer');
    amended.git('commit', '--quiet', '--all', '--amend', '--no-edit');
    assert.equal(amended.stepStates(PLAN)[2], 'todo');
    assert.equal(planOf(withMainAhead().replace('a.txt', 'old', 'newer').commit('Renew (#7)')).finished_as, 'done');
  });

  it('that a person made under another subject is theirs to tick', () => {
    const tree = withPlan(renewal(['Make E1.', COMMIT]));
    tree.json('run', PLAN);
    assert.equal(tree.commit('Mine').json('run', PLAN, '--commit').error.suggestions[0], `planstep tick ${PLAN} 2`);
  });

  it('that a person made between two tasks is taken for what it is', () => {
    const steps = ['One', 'Two'].flatMap((word) => [
      sh(`touch ${word}`),
      sh(`git add ${word}`, `git commit -m "${word}"`),
    ]);
    const tree = withPlan(task({ steps }));
    tree.json('run', PLAN);
    assert.equal(tree.commit('One').json('run', PLAN).step, 4);
    assert.deepEqual(tree.stepStates(PLAN), ['passed', 'ticked', 'passed', 'todo']);
  });

  it('is all that a soft reset reopens', () => {
    const tree = done.copy();
    tree.git('reset', '--soft', 'HEAD~1');
    assert.deepEqual(tree.stepStates(PLAN), ['passed', 'passed', 'todo']);
  });
});

describe('a step that is not safe to repeat', () => {
  it('is not repeated unasked when its file is gone, but is once that is confirmed', () => {
    const tree = withPlan(task({ steps: [sh('sh migrate.sh')] }));
    tree.json('run', PLAN);
    const { exit, turn, message } = tree.remove('schema.txt').json('run', PLAN);
    assert.deepEqual([exit, turn.kind, turn.words, tree.read('count')], [91, 'before', ['sh migrate.sh'], 'x\n']);
    assert.match(message, /schema\.txt is gone/);
    assert.deepEqual([tree.json('run', PLAN, '--confirm').outcome, tree.read('count')], ['done', 'x\nx\n']);
  });

  it('is not repeated unasked because a command after it failed', () => {
    const tree = withPlan(task({ steps: [`Run \`sh migrate.sh\`. ${TEST}`] }), { 'a.txt': 'BUG\n' });
    assert.equal(tree.json('run', PLAN).exit, 93);
    assert.deepEqual([tree.write({ 'a.txt': '' }).json('run', PLAN).exit, tree.read('count')], [91, 'x\n']);
  });

  it('is repeated when its box is cleared', () => {
    const tree = withPlan(task({ steps: [sh('sh migrate.sh')] }));
    tree.json('run', PLAN);
    tree.json('write-ticks', PLAN);
    assert.deepEqual(ran(tree.replace(PLAN, '[x]', '[ ]').json('run', PLAN)), [1]);
    assert.deepEqual([tree.read('count'), tree.stepStates(PLAN)], ['x\nx\n', ['passed']]);
  });
});

describe('records', () => {
  const TWO = [sh('echo x >> a.txt'), sh('echo y >> a.txt')];

  it('follow a plan to its new name, and not to a copy of it', () => {
    const tree = withPlan(task({ steps: TWO }));
    tree.json('run', PLAN, '--until', '1');
    assert.deepEqual(tree.write({ 'plans/copy.md': tree.read(PLAN) }).stepStates('plans/copy.md'), ['todo', 'todo']);
    assert.deepEqual(ran(tree.remove(PLAN).json('run', 'plans/copy.md')), [2]);
  });

  it('are not inherited by another plan at the same path', () => {
    const tree = withPlan(task({ steps: [sh('touch one'), 'Decide on a name.'] }));
    tree.json('run', PLAN);
    tree.json('run', PLAN, '--confirm');
    tree.write({ [PLAN]: task({ steps: [sh('touch two'), 'Decide on a name.'] }).replace('a change', 'another') });
    assert.deepEqual(tree.stepStates(PLAN), ['todo', 'review']);
  });

  it('are not inherited by a plan with a new title that goes on from the same first step', () => {
    const tree = withPlan(task({ steps: [sh('sh migrate.sh')] }));
    tree.json('run', PLAN);
    tree.write({ [PLAN]: task({ steps: [sh('sh migrate.sh'), TEST] }).replace('a change', 'another') });
    assert.deepEqual(tree.stepStates(PLAN), ['todo', 'todo']);
  });

  it('outlive a step that makes the repository', () => {
    const steps = [sh('git init --quiet'), sh('echo x >> a.txt'), sh('git add a.txt', 'git commit -m First')];
    const tree = folder({ [PLAN]: task({ steps }) });
    tree.json('run', PLAN);
    assert.deepEqual([ran(tree.json('run', PLAN, '--commit')), tree.read('a.txt')], [[3], 'x\n']);
    assert.equal(tree.remove('a.txt').stepStates(PLAN)[1], 'todo');
  });

  it('outlive their worktree, and count where its work arrives', () => {
    const tree = withPlan(task({ steps: [sh('sh migrate.sh'), TEST] }));
    const linked = new Tree(emptyFolder());
    tree.git('worktree', 'add', '--quiet', '-b', 'side', linked.root);
    linked.json('run', PLAN);
    linked.commit();
    assert.deepEqual(tree.stepStates(PLAN), ['todo', 'todo']);
    tree.git('worktree', 'remove', '--force', linked.root);
    tree.git('merge', '--quiet', 'side');
    assert.equal(planOf(tree).finished_as, 'done');
  });
});

describe('a plan with no record', () => {
  const finish = (tree, path) => planOf(tree, path).finished_as;

  it('is carried out by its boxes, and costs no checkpoint', () => {
    const tree = withPlan(task({ steps: [TEST] }).replace('[ ]', '[x]'));
    assert.deepEqual([finish(tree), tree.has('.git/planstep')], ['carried-out', false]);
    assert.match(tree.cli('status', PLAN).stdout, /carried out/);
  });

  it('is carried out by a commit with its subject that came after it, once for each task', () => {
    const plan = task({ head: subject('Renew'), steps: [sh('touch made'), COMMIT] });
    const tree = repo(FILES)
      .commit('Renew')
      .write({ [PLAN]: plan, [SECOND]: plan })
      .commit('Plan');
    assert.equal(finish(tree), undefined);
    tree.commit('Renew (#12)');
    assert.deepEqual([finish(tree), finish(tree, SECOND)], ['carried-out', undefined]);
  });

  it('is not carried out by its boxes above a step that failed', () => {
    const tree = withPlan(task({ steps: [TEST] }), { 'a.txt': 'BUG\n' });
    tree.json('run', PLAN);
    assert.deepEqual([finish(tree.replace(PLAN, '[ ]', '[x]')), tree.stepStates(PLAN)], [undefined, ['failed']]);
  });
});

describe('status among several plans', () => {
  it('points to the newest open one, until another is in progress', () => {
    const [old, recent] = ['2026-01-05-old', '2026-03-01-new'].map((name) => `docs/plans/${name}.md`);
    const plan = task({ steps: [sh('true'), sh('false')] });
    const tree = repo({ [old]: plan, [recent]: plan });
    assert.equal(tree.json('status').next.plan, recent);
    tree.json('run', old);
    assert.equal(tree.json('status').next.plan, old);
  });
});
