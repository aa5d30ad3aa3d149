import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { emptyFolder, example, folder, repo, TASKS, until } from '../support/repo.mjs';
import { edit, PLAN, SECOND, sh, subject, task } from '../support/plans.mjs';

const COMMIT = 'Stage with `git add -A`, then commit.';
const outcomes = ({ tasks }) => tasks.map(({ outcome, step }) => [outcome, step]);

/** Gives a check that nothing of the user's has changed since, and that the clone is gone. */
function watch(tree) {
  tree.env.TMPDIR = emptyFolder();
  const state = () => [
    tree.git('status', '--short', '--ignored'),
    tree.git('for-each-ref'),
    tree.git('branch'),
    tree.has('.git/planstep'),
    readdirSync(tree.env.TMPDIR),
  ];
  const before = state();
  return () => assert.deepEqual(state(), before);
}

describe('rehearse', () => {
  it('carries out a task after the one before it, from another branch, and leaves no trace', () => {
    const tree = example();
    tree.git('switch', '--quiet', '--create', 'drafts');
    const assertUntouched = watch(tree);
    const { exit, stdout, stderr } = tree.cli('rehearse', TASKS[1]);
    assert.deepEqual([exit, stderr], [0, '']);
    assert.match(stdout, /\*\*Totals:\*\* 2 of 2 tasks done; 14 steps green, 0 failed/);
    assertUntouched();
  });

  it('uses uncommitted plans, given files and set-up, has no remote, and says what it leaves out', () => {
    const steps = [sh('cp plans/files/given.txt .', 'test -f prepared'), '`git remote` prints nothing.'];
    const tree = repo({ 'a.txt': 'old\n' }).write({
      [PLAN]: task({ steps }),
      'plans/files/given.txt': 'x\n',
      'planstep.json': '{ "setup": "touch prepared" }',
      'a.txt': 'mine\n',
    });
    const { exit, warnings } = tree.json('rehearse', PLAN);
    assert.deepEqual([exit, warnings], [0, ['The rehearsal leaves out what is not committed: a.txt.']]);
    const failed = tree.write({ 'planstep.json': '{ "setup": "false" }' }).json('rehearse', PLAN);
    assert.deepEqual([failed.exit, outcomes(failed)], [93, [['not-run', null]]]);
  });

  it('exits as its first stopped task, and writes expected beside actual to both files', () => {
    const tree = repo({
      [PLAN]: task({ steps: [`${sh('echo banner')}\nExpected: the banner looks centred`] }),
      [SECOND]: task({ steps: [sh('touch made'), '`echo "<no>"` prints `yes`.'] }),
      'plans/03-third.md': task({ steps: [sh('true')] }),
    });
    const [assertUntouched, out] = [watch(tree), folder()];
    const answer = tree.json('rehearse', 'plans', '--junit', out.path('junit.xml'), '--report', out.path('report.md'));
    assert.deepEqual(
      [answer.exit, outcomes(answer)],
      [
        93,
        [
          ['paused', 1],
          ['stopped', 2],
          ['not-run', null],
        ],
      ],
    );
    assert.match(answer.error.message, /^plans\/02-second\.md: Stopped at step 2/);
    assert.equal(out.read('report.md'), answer.report);
    assert.match(
      answer.report,
      /### Not checked\n\n.*banner looks centred[^]*\| differs \| prints the line “yes” \| .*\\<no\\>/,
    );
    assert.match(out.read('junit.xml'), /<testsuite name="plans\/02-second.md" tests="2" failures="1"[^]*&#60;no&#62;/);
    assertUntouched();
  });

  it('leaves no trace after a cancel', async () => {
    const tree = repo({ [PLAN]: task({ steps: [sh('touch made', 'expr 40 + 2', 'sleep 30')] }) });
    const assertUntouched = watch(tree);
    const { child, output, result } = tree.start('rehearse', PLAN);
    await until(() => /^42$/m.test(output.stderr)).finally(() => child.kill('SIGINT'));
    assert.equal((await result).exit, 130);
    assertUntouched();
  });

  it("stays in its clone when a git hook has named the user's repository", () => {
    const tree = repo({ [PLAN]: task({ head: subject('Make'), steps: [sh('touch made'), COMMIT] }) });
    const assertUntouched = watch(tree);
    tree.env.GIT_DIR = tree.path('.git');
    assert.equal(tree.json('rehearse', PLAN).exit, 0);
    assertUntouched();
  });

  it('fails when nothing was checked, and at once when it could not write its report', () => {
    const tree = repo({ [PLAN]: task({ steps: [sh('true')] }).replace('[ ]', '[x]') });
    assert.equal(tree.json('rehearse', 'plans').exit, 85);
    assert.equal(tree.json('rehearse', 'plans', '--report', 'plans').exit, 80);
    assert.equal(folder({ [PLAN]: task() }).json('rehearse', PLAN).exit, 90);
  });

  it('keeps its flags in the line that agrees to a dangerous command', () => {
    const tree = repo({ [PLAN]: task({ steps: [sh('git reset --hard')] }) });
    assert.deepEqual(tree.json('rehearse', PLAN, '--repeat', '2', '--mutate').error.suggestions, [
      `planstep rehearse ${PLAN} --repeat 2 --mutate --yes`,
    ]);
  });

  it('exposes a flaky gate with --repeat', () => {
    // The step runs twice, as it writes a file. So the fourth run is the second repeat.
    const gate = 'echo x >> runs; test "$(wc -l < runs)" -ne 4';
    const tree = repo({ 'gate.sh': gate, [PLAN]: task({ steps: ['Run the gate: `sh gate.sh`.'] }) });
    const { exit, error, tasks } = tree.json('rehearse', PLAN, '--repeat', '3');
    assert.deepEqual([exit, tasks[0].repeats], [93, { passed: 2, of: 3 }]);
    assert.match(error.message, /The gate is flaky/);
  });

  const NOTICES = {
    'a step': { parts: { steps: ['Make E1 and E2.', sh('sh test.sh'), COMMIT] } },
    "the setting's gate": { files: { 'planstep.json': '{ "gate": "sh test.sh" }' } },
    '"Done when"': { parts: { tail: '## Done when\n\n- `sh test.sh` prints nothing.' } },
  };
  for (const [name, { parts, files }] of Object.entries(NOTICES)) {
    it(`names with --mutate the edit whose absence ${name} does not notice`, () => {
      const edits = [edit('E1', 'a.txt', 'old', 'new'), edit('E2', 'b.txt', 'old', 'new')];
      const plan = task({ head: subject('Renew'), edits, steps: ['Make E1 and E2.', COMMIT], ...parts });
      const tree = repo({ 'a.txt': 'old\n', 'b.txt': 'old\n', 'test.sh': 'grep -q new a.txt', [PLAN]: plan, ...files });
      const { mutants } = tree.json('rehearse', PLAN, '--mutate').tasks[0];
      assert.deepEqual(
        mutants.map(({ id, result }) => `${id} ${result}`),
        ['E1 noticed', 'E2 unnoticed'],
      );
    });
  }
});
