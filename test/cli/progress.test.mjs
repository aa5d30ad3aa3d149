import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { example, repo, TASKS } from '../support/repo.mjs';
import { CLEAN_TREE, edit, PLAN, SECOND, sh, task } from '../support/plans.mjs';

const withSteps = (...steps) => repo({ [PLAN]: task({ steps }) });
const next = (tree, ...paths) => tree.json('status', ...paths).next;

describe('progress', () => {
  it('is forgotten from the step whose edits or copies are no longer in place', () => {
    const steps = [sh('true'), sh('cp given.txt copy.txt'), 'Make E1.', sh('echo last')];
    const tree = repo({
      'a.txt': 'old\n',
      'given.txt': 'x\n',
      [PLAN]: task({ edits: [edit('E1', 'a.txt', 'old', 'new')], steps }),
    });
    tree.json('run', PLAN);
    tree.git('checkout', '.');
    assert.deepEqual(tree.stepStates(PLAN), ['passed', 'passed', 'todo', 'todo']);
    assert.deepEqual(tree.remove('copy.txt').stepStates(PLAN), ['passed', 'todo', 'todo', 'todo']);
    assert.deepEqual(
      tree.json('run', PLAN).steps.map(({ number }) => number),
      [2, 3, 4],
    );
  });

  it('tells twin steps apart, also after a step is put before them', () => {
    const tree = withSteps(sh('true'), sh('true'));
    tree.json('run', PLAN, '--until', '1');
    tree.write({ [PLAN]: task({ steps: [sh('echo new'), sh('true'), sh('true')] }) });
    assert.deepEqual(tree.stepStates(PLAN), ['todo', 'passed', 'todo']);
  });

  it('is ticked by a person, written to the plan, and reset', () => {
    const tree = withSteps(sh('true'), 'Admire it.', sh('echo last'));
    assert.equal(tree.json('run', PLAN).error.tick, 2);
    assert.equal(tree.json('tick', PLAN, '4').exit, 92);
    tree.json('tick', PLAN, '2', '--note', 'lovely');
    assert.deepEqual([tree.stepStates(PLAN), tree.git('status', '--short')], [['passed', 'ticked', 'todo'], '']);
    tree.json('reset', PLAN, '--step', '1');
    assert.equal(tree.json('write-ticks', PLAN).ticked, 1);
    assert.deepEqual(tree.read(PLAN).match(/\[.\]/g), ['[ ]', '[x]', '[ ]']);
    assert.equal(tree.json('run', PLAN).message, 'The task is done; 1 step of 3 ticked by hand, not checked.');
    tree.json('reset', PLAN);
    assert.deepEqual(tree.stepStates(PLAN), ['todo', 'ticked', 'todo']);
  });

  it('sets a damaged record aside, and says so', () => {
    const tree = withSteps(sh('true'));
    tree.json('run', PLAN);
    const records = () => readdirSync(tree.path('.git/planstep/progress'));
    const { exit, warnings, plans } = tree
      .write({ [`.git/planstep/progress/${records()[0]}`]: '{"ver' })
      .json('status');
    assert.deepEqual([exit, plans[0].steps[0].state], [0, 'todo']);
    assert.match(warnings[0], /was damaged/);
    assert.equal(tree.read(`.git/planstep/progress/${records()[0]}`), '{"ver');
  });
});

describe('what status says is next', () => {
  it('is the first task, even when a later one is asked about', () => {
    const tree = example();
    const { stdout } = tree.cli('status', '--json');
    assert.deepEqual(JSON.parse(stdout).next, {
      plan: TASKS[0],
      step: 1,
      why: 'Step 1 is next.',
      command: `planstep run ${TASKS[0]}`,
    });
    assert.deepEqual(
      JSON.parse(stdout).plans.map(({ state }) => state),
      ['next', 'waiting', 'waiting'],
    );
    assert.ok(stdout.length < 1800, `${stdout.length} characters`);
    assert.equal(next(tree, TASKS[2]).command, `planstep status ${TASKS[0]}`);
  });

  it('is to mend a stale plan, with exit 0', () => {
    const answer = repo({ 'a.txt': 'x\n', [PLAN]: task({ edits: [edit('E1', 'a.txt', 'old', 'new')] }) }).json(
      'status',
    );
    assert.deepEqual([answer.exit, answer.plans[0].state, answer.next.command], [0, 'stale', `planstep mend ${PLAN}`]);
  });

  it('is to satisfy a guard that would refuse the run', () => {
    const tree = repo({ [PLAN]: task({ head: CLEAN_TREE, steps: [sh('true')] }) });
    assert.match(next(tree.write({ 'notes.txt': '' })).why, /needs a clean tree/);
    tree.git('branch', '--move', 'other');
    assert.equal(next(tree).command, 'git switch --create main');
  });

  it('is to run a failed step again, to confirm one for a person, and at last nothing', () => {
    const tree = withSteps(sh('test -f fixed'), 'Admire it.');
    tree.json('run', PLAN);
    assert.match(next(tree).why, /^Step 1 failed: /);
    tree.write({ fixed: '' }).json('run', PLAN);
    assert.equal(next(tree).command, `planstep run ${PLAN} --confirm`);
    tree.json('tick', PLAN, '2');
    assert.deepEqual(next(tree), { plan: PLAN, why: 'Everything in the plan is done.', command: null });
  });

  it('is nothing where there is no plan', () => {
    assert.deepEqual(next(repo()), {
      plan: null,
      why: 'No plan was found. Name a markdown file to read it as one.',
      command: null,
    });
  });

  it('stays short among 200 old plans', () => {
    const done = task({ steps: [sh('true')] }).replace('[ ]', '[x]');
    const old = Array.from({ length: 200 }, (_, at) => [`plans/old/${at + 1}-task.md`, done]);
    const { omitted, plans } = repo({ ...Object.fromEntries(old), [SECOND]: task() }).json('status');
    assert.deepEqual([omitted, plans.map(({ path }) => path)], [200, [SECOND]]);
  });
});
