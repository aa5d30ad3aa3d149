import assert from 'node:assert/strict';
import { repo } from '../support/repo.mjs';
import { edit, PLAN, sh, subject, task } from '../support/plans.mjs';

const lastSubject = (tree) => tree.git('log', '-1', '--format=%s');
const next = (tree) => tree.json('status', PLAN).next.command;
const COMMIT = 'Stage with `git add -A`, then commit.';
const GATE = 'Run the gate: `sh gate.sh`.';
const CLAIM = 'The banner looks centred.';
const PASSES = 'echo "  3 passing (1ms)"\n';
const EXITS_0 = { 'a failed test': `${PASSES}echo "  1 failing"\n`, 'no test': 'echo "  0 passing (1ms)"\n' };

const renewal = (steps, { head = [], tail, files } = {}) =>
  repo({
    'a.txt': 'old\n',
    'gate.sh': PASSES,
    [PLAN]: task({
      head: [subject('Renew'), ...head],
      edits: [edit('E1', 'a.txt', 'old', 'new')],
      steps: ['Make E1.', ...steps],
      tail,
    }),
    ...files,
  });

describe('the gate', () => {
  for (const [name, script] of Object.entries(EXITS_0)) {
    it(`fails on ${name} though it exits 0, in a step as alone`, () => {
      const tree = renewal([GATE, COMMIT], { files: { 'gate.sh': script } });
      const { exit, step, gate } = tree.json('run', PLAN, '--commit');
      assert.deepEqual([exit, step, gate], [93, 2, tree.json('gate', PLAN).summary]);
      tree.json('tick', PLAN, '2');
      assert.equal(tree.json('tick', PLAN, 'gate').exit, 90);
      assert.deepEqual([tree.json('run', PLAN, '--commit').exit, lastSubject(tree)], [90, 'Start']);
    });
  }

  it('is judged the same before an earlier commit', () => {
    const steps = ['One', 'Two'].flatMap((word) => [GATE, sh(`git commit --allow-empty -m "${word}"`)]);
    const tree = repo({ 'gate.sh': EXITS_0['no test'], [PLAN]: task({ steps }) });
    assert.equal(tree.json('run', PLAN, '--commit').exit, 93);
    tree.json('tick', PLAN, '1');
    assert.deepEqual([tree.json('run', PLAN, '--commit').exit, lastSubject(tree)], [90, 'Start']);
  });

  it('is not a step that must be seen to fail', () => {
    const files = { 'gate.sh': `grep -q new a.txt || { echo "  1 failing"; exit 1; }\n${PASSES}` };
    const tail = '## Done when\n\n- `sh ./gate.sh` passes.';
    const tree = renewal([], { files }).write({
      [PLAN]: task({
        edits: [edit('E1', 'a.txt', 'old', 'new')],
        steps: ['`sh gate.sh` fails with `1 failing`.', 'Make E1.'],
        tail,
      }),
    });
    assert.equal(tree.json('run', PLAN, '--until', '2').gate, undefined);
    assert.equal(tree.json('gate', PLAN).summary, 'gate: ok, 3 of 3 tests');
  });

  it('counts the tests of all its commands', () => {
    const steps = ['`sh first.sh`: all 2 tests pass. Then run `sh gate.sh`.', COMMIT];
    const tree = renewal(steps, { files: { 'first.sh': 'echo "  2 passing (1ms)"' } });
    assert.equal(tree.json('run', PLAN).gate, 'gate: ok, 5 of 5 tests');
    assert.equal(tree.json('gate', PLAN).summary, 'gate: ok, 5 of 5 tests');
  });

  it('leaves the plan out of a list of files when it is run alone', () => {
    const tree = renewal([`${GATE} \`git diff --stat\` lists only \`a.txt\`.`]);
    tree.json('apply', PLAN);
    assert.equal(tree.replace(PLAN, 'a change', 'a small change').json('gate', PLAN).exit, 0);
  });

  it('can be ticked when it needs a person and is no step, for these files only', () => {
    const tree = renewal([COMMIT], { tail: `## Done when\n\n- \`sh gate.sh\` passes. ${CLAIM}` });
    const tick = `planstep tick ${PLAN} gate`;
    tree.json('run', PLAN);
    assert.equal(tree.json('tick', PLAN, 'gate').exit, 90);
    const { error } = tree.json('gate', PLAN);
    assert.deepEqual([error.code, error.suggestions, error.tick, next(tree)], [91, [tick], 'gate', tick]);
    const refused = tree.json('run', PLAN, '--commit').error;
    assert.deepEqual([refused.code, refused.suggestions], [90, [tick]]);
    tree.json('tick', PLAN, 'gate');
    assert.equal(tree.copy().write({ late: '' }).json('run', PLAN, '--commit').exit, 90);
    assert.equal(next(tree), `planstep run ${PLAN} --commit`);
    tree.json('run', PLAN, '--commit');
    assert.equal(lastSubject(tree), 'Renew');
  });

  it('is not passed by a rehearsal that cannot judge it, and does not keep the rest from being checked', () => {
    const tree = renewal([COMMIT], { tail: `## Done when\n\n- \`sh gate.sh\` passes. ${CLAIM}` });
    const { exit, tasks, report } = tree.json('rehearse', PLAN, '--repeat', '2');
    assert.deepEqual([exit, tasks[0].steps[1].state, tasks[0].repeats], [91, 'passed', { passed: 0, of: 2 }]);
    assert.match(report, /### Not checked[^]*Repeat 2 of the gate/);
  });
});

describe('a step that runs the gate and then commits', () => {
  const BOTH = '`sh gate.sh`: all 3 tests pass. Then add the log row, run `git add a.txt log.md`, and commit.';
  const LOG = { 'log.md': '| Task | Tests |\n| --- | --- |\n' };
  const NAMED_BY = {
    itself: [BOTH],
    '"Done when"': [BOTH, { tail: '## Done when\n\n- `sh gate.sh` passes.' }],
    'the setting': [
      BOTH.replace('gate.sh', 'all.sh'),
      { files: { 'all.sh': PASSES, 'planstep.json': '{ "gate": "sh all.sh" }' } },
    ],
  };
  for (const [name, [step, { tail, files } = {}]] of Object.entries(NAMED_BY)) {
    it(`logs the count and commits, when the gate is named by ${name}`, () => {
      const tree = renewal([step], { tail, files: { ...LOG, ...files } });
      assert.equal(tree.json('run', PLAN).outcome, 'ready-to-commit');
      assert.equal(next(tree), `planstep run ${PLAN} --commit`);
      assert.deepEqual([tree.json('gate', PLAN).exit, tree.git('diff', '--cached')], [0, '']);
      tree.json('reset', PLAN);
      const { outcome, gate } = tree.json('run', PLAN, '--commit');
      assert.deepEqual([outcome, gate, lastSubject(tree)], ['done', 'gate: ok, 3 of 3 tests', 'Renew']);
      assert.match(tree.read('log.md'), /\| plans\/01-first \| 3 \|/);
    });
  }

  it('neither logs nor stages when the gate fails', () => {
    const step = BOTH.replace(': all 3 tests pass', '');
    const tree = renewal([step], { files: { ...LOG, 'gate.sh': EXITS_0['no test'] } });
    assert.deepEqual([tree.json('run', PLAN, '--commit').exit, tree.git('status', '--short')], [93, ' M a.txt']);
  });

  it('waits for a person to tick what cannot be judged of the gate', () => {
    const tree = renewal([BOTH.replace('Then', `${CLAIM} Then`)], { files: LOG });
    // The words stand before the commit's commands, so they are first put to the person as a possible condition.
    assert.equal(tree.json('run', PLAN, '--commit').turn.kind, 'before');
    const { error } = tree.json('run', PLAN, '--commit', '--confirm');
    const tick = `planstep tick ${PLAN} gate`;
    const confirm = `planstep run ${PLAN} --commit --confirm`;
    assert.deepEqual([error.code, error.suggestions, next(tree)], [91, [confirm, tick], confirm]);
    assert.equal(lastSubject(tree), 'Start');
    assert.equal(tree.copy().json('run', PLAN, '--commit', '--confirm').outcome, 'done');
    tree.json('tick', PLAN, 'gate');
    assert.equal(next(tree), `planstep run ${PLAN} --commit`);
    const { outcome, gate } = tree.json('run', PLAN, '--commit');
    assert.deepEqual([outcome, gate, lastSubject(tree)], ['done', 'gate: ticked by hand, 3 of 3 tests', 'Renew']);
  });
});
