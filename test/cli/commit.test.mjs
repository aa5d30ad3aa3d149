import assert from 'node:assert/strict';
import { example, repo, TASKS } from '../support/repo.mjs';
import { edit, onlyFiles, PLAN, sh, subject, task } from '../support/plans.mjs';

const lastSubject = (tree) => tree.git('log', '-1', '--format=%s');
const COMMIT = 'Stage with `git add -A`, then commit.';
const GATE = { 'gate.sh': 'echo "3 tests passed"\n' };

const renewal = (parts, files) =>
  repo({
    'a.txt': 'old\n',
    [PLAN]: task({
      head: subject('Renew'),
      edits: [edit('E1', 'a.txt', 'old', 'new')],
      steps: ['Make E1.', COMMIT],
      ...parts,
    }),
    ...files,
  });

describe("committing the example's first task", () => {
  const [TASK] = TASKS;
  const LOG = 'docs/implementer-log.md';
  let ready, answer;
  before(() => {
    ready = example();
    answer = ready.json('run', TASK);
  });

  it('waits for --commit', () => {
    assert.deepEqual(
      [answer.exit, answer.outcome, answer.step, answer.gate],
      [0, 'ready-to-commit', 7, 'gate: ok, 7 of 7 tests'],
    );
    assert.deepEqual([answer.commit.command, answer.commit.note_fills], [`planstep run ${TASK} --commit`, ['Notes']]);
    assert.equal(ready.json('status').next.command, answer.commit.command);
  });

  it('runs the gate again after a late change, then logs, commits and checks "Done when"', () => {
    const tree = ready.copy().replace('src/totals.js', '// Amounts', '// All amounts');
    assert.equal(tree.json('run', TASK, '--step', '7', '--commit').exit, 90);
    assert.match(tree.json('status').next.why, /passed, but src\/totals\.js changed since/);
    const { outcome, steps, gate } = tree.json('run', TASK, '--commit', '--note', 'a | b');
    assert.equal(gate, 'gate: ok, 7 of 7 tests');
    assert.deepEqual([outcome, steps.at(-1).title, steps.at(-1).state], ['done', 'Done when', 'passed']);
    assert.deepEqual(
      [lastSubject(tree), tree.git('status', '--short')],
      ['Count quantities in the total and on the receipt', ''],
    );
    assert.match(tree.read(LOG), /\n\| M1\/01-quantities \| \d{4}-\d\d-\d\d \| 7 \| a \\\| b \|\n$/);
    assert.equal(tree.json('status').next.command, `planstep run ${TASKS[1]}`);
  });

  it('respects a hook, and logs one row however often it is tried', () => {
    const tree = ready.copy().write({ '.git/hooks/pre-commit': '#!/bin/sh\necho "not today"; exit 1\n' });
    const refused = tree.json('run', TASK, '--commit', '--note', 'first try');
    assert.deepEqual([refused.exit, refused.step], [93, 7]);
    assert.match(refused.report, /not today/);
    assert.equal(tree.remove('.git/hooks/pre-commit').json('run', TASK, '--commit').outcome, 'done');
    assert.deepEqual(
      tree
        .read(LOG)
        .match(/M1\/01.*/g)
        .map((row) => row.endsWith('| first try |')),
      [true],
    );
  });
});

describe('a commit step', () => {
  it('shows the rules that only a person can judge before it commits', () => {
    const tree = renewal({ tail: '## Stop and report if\n\n- The wording feels wrong.' });
    assert.match(tree.cli('run', PLAN, '--commit').stdout, /The wording feels wrong[^]*\$ git commit/);
  });

  it('commits nothing when a file outside the list has appeared', () => {
    const tree = renewal({ head: [subject('Renew'), onlyFiles('a.txt')] });
    tree.json('run', PLAN);
    assert.deepEqual([tree.write({ stray: '' }).json('run', PLAN, '--commit').exit, lastSubject(tree)], [94, 'Start']);
  });

  it('refuses, also when asked for alone, while an edit that no step makes is left', () => {
    const edits = [edit('E1', 'a.txt', 'old', 'new'), edit('E2', 'b.txt', 'old', 'new')];
    const tree = renewal({ edits }, { 'b.txt': 'old\n' });
    tree.json('run', PLAN, '--step', '1');
    const commit = () => tree.json('run', PLAN, '--step', '2', '--commit');
    assert.deepEqual(commit().error.suggestions, [`planstep apply ${PLAN} E2`]);
    tree.write({ 'b.txt': 'other\n' });
    assert.deepEqual([commit().exit, lastSubject(tree)], [95, 'Start']);
  });

  it("needs the setting's gate, which counts even if no plan was named to run it", () => {
    const tree = renewal({}, { ...GATE, 'planstep.json': '{ "gate": "sh gate.sh" }' });
    assert.equal(tree.json('run', PLAN, '--commit').exit, 90);
    assert.equal(tree.json('status').next.command, `planstep gate ${PLAN}`);
    tree.json('gate');
    assert.deepEqual([tree.json('run', PLAN, '--commit').exit, lastSubject(tree)], [0, 'Renew']);
  });

  it('takes neither a tick nor another command for the gate', () => {
    const tree = renewal({ steps: ['Make E1.', 'Run the gate: `sh gate.sh`.', COMMIT] }, { 'gate.sh': 'exit 1' });
    assert.equal(tree.json('run', PLAN).exit, 93);
    tree.json('tick', PLAN, '2');
    assert.match(tree.json('gate', PLAN, '--command', 'true').warnings[0], /does not count for its commit/);
    assert.equal(tree.json('run', PLAN, '--commit').exit, 90);
  });

  it('is guarded by its own gate in a plan with several', () => {
    const steps = ['One', 'Two'].flatMap((word) => [
      sh(`touch ${word}`),
      'Run the gate: `sh gate.sh`.',
      sh(`git add ${word}`, `git commit -m "${word}"`),
    ]);
    const tree = repo({ ...GATE, [PLAN]: task({ steps }) });
    tree.json('run', PLAN);
    const { steps: ran } = tree.write({ One: 'late\n' }).json('run', PLAN, '--commit');
    assert.deepEqual([ran.map(({ number }) => number), lastSubject(tree)], [[2, 3, 4, 5, 6], 'Two']);
  });

  it('finishes a plan with several commits only at the last, and until one is reverted', () => {
    const steps = ['One', 'Two'].flatMap((word) => [
      sh(`touch ${word}`),
      sh(`git add ${word}`, `git commit -m "${word}"`),
    ]);
    const tree = repo({ [PLAN]: task({ steps }) });
    const finished = () => tree.json('check', PLAN).plans[0].finished;
    assert.equal(tree.json('run', PLAN).commit.command, `planstep run ${PLAN} --commit`);
    tree.json('run', PLAN, '--commit', '--until', '2');
    assert.deepEqual([lastSubject(tree), finished()], ['One', undefined]);
    tree.json('run', PLAN, '--commit');
    assert.equal(finished(), `every step is done, up to commit ${tree.git('rev-parse', '--short=7', 'HEAD')}`);
    tree.git('revert', '--no-edit', 'HEAD');
    assert.equal(finished(), undefined);
  });
});

describe('the log row', () => {
  const TABLE = '| Task |\n| --- |\n';
  const logging = (words, ...names) =>
    renewal(
      { steps: ['Make E1.', `${words}, run \`git add a.txt ${names.join(' ')}\`, then commit.`] },
      Object.fromEntries(names.map((name) => [name, TABLE])),
    );
  const written = (tree) =>
    tree.git('diff', '--name-only', tree.git('rev-list', '--max-parents=0', 'HEAD'), '--', '*.md');

  for (const names of [['log.md', 'journal.md'], ['one.md', 'two.md'], ['README.md']]) {
    it(`is neither guessed nor skipped with ${names.join(' and ')}`, () => {
      const tree = logging('Add the log row', ...names);
      assert.deepEqual([tree.json('run', PLAN, '--commit').exit, lastSubject(tree), written(tree)], [91, 'Start', '']);
      assert.equal(tree.json('status').next.command, `planstep run ${PLAN} --commit`);
    });
  }

  it('goes to the file that the step names, else to the one that is called a log', () => {
    const named = logging('Add the log row to `journal.md`', 'log.md', 'journal.md');
    assert.deepEqual([named.json('run', PLAN, '--commit').exit, written(named)], [0, 'journal.md']);
    const called = logging('Add the log row', 'catalog.md', 'log.md');
    assert.deepEqual([called.json('run', PLAN, '--commit').exit, written(called)], [0, 'log.md']);
  });
});

describe('"Done when"', () => {
  const tail = '## Done when\n\n- `cat a.txt` prints `newer`.';

  it('does not hold a mended plan against a clean tree, but does any other file', () => {
    const steps = ['Make E1.', '`git status --short` prints one line.', 'Stage with `git add a.txt`, then commit.'];
    const tree = renewal({ steps, tail: '## Done when\n\n- `git status --short` prints nothing.' });
    tree.replace(PLAN, 'a change', 'a small change');
    assert.equal(tree.json('run', PLAN).outcome, 'ready-to-commit');
    assert.equal(tree.copy().write({ stray: '' }).json('run', PLAN, '--commit').exit, 93);
    assert.equal(tree.json('run', PLAN, '--commit').outcome, 'done');
  });

  it('keeps a task open until it holds', () => {
    const tree = renewal({ head: [], steps: ['Make E1.'], tail });
    assert.match(tree.json('run', PLAN).error.message, /^Stopped at "Done when"/);
    assert.equal(tree.json('status').next.command, `planstep run ${PLAN}`);
    assert.equal(tree.write({ 'a.txt': 'new\nnewer\n' }).json('run', PLAN).outcome, 'done');
    assert.equal(tree.json('status').next.command, null);
  });

  it('is still to be checked when a person ticks the last step', () => {
    const tree = renewal({ head: [], edits: [], steps: ['Think it over.'], tail });
    tree.json('tick', PLAN, '1');
    assert.equal(tree.json('status').next.command, `planstep run ${PLAN}`);
  });
});

describe('gate', () => {
  it('answers with a number, and fails when no test ran', () => {
    const tree = repo({ ...GATE, 'none.sh': 'echo "  0 passing (1ms)"' });
    assert.equal(tree.json('gate').exit, 92);
    assert.match(tree.cli('gate', '--command', 'sh gate.sh').stdout, /\ngate: ok, 3 of 3 tests\n$/);
    assert.equal(tree.json('gate', '--command', 'sh none.sh').exit, 93);
  });

  it('asks before a dangerous command', () => {
    const { code, suggestions } = repo().json('gate', '--command', 'git reset --hard').error;
    assert.deepEqual([code, suggestions], [91, ["planstep gate --command 'git reset --hard' --yes"]]);
  });
});
