import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import { folder, repo } from '../support/repo.mjs';
import { PLAN, sh, subject, task } from '../support/plans.mjs';

const rehearse = (tree, parts, ...flags) => tree.write({ [PLAN]: task(parts) }).json('rehearse', PLAN, ...flags);

describe("a rehearsal's clone", () => {
  it('has no installed packages, and a failure says how to get them', () => {
    const tree = repo({ '.gitignore': 'node_modules\n', 'node_modules/a.js': '' });
    assert.match(rehearse(tree, { steps: [sh('test -d node_modules')] }).error.message, /`setup` setting/);
  });

  it("is where every way into the user's files leads", () => {
    const [tree, outside] = [repo({ 'src/a.txt': '' }), folder()];
    symlinkSync(tree.root, outside.path('link'));
    tree.git('worktree', 'add', '--quiet', outside.path('side'));
    Object.assign(tree.env, { SHOP: tree.root, ELSEWHERE: outside.root });
    const commands = [
      `touch ${tree.root}/by-name "$SHOP/by-variable"`,
      '(cd "$ELSEWHERE/link/src" && touch by-link)',
      '(cd "$ELSEWHERE/side" && touch by-worktree)',
      'test -f by-name -a -f by-variable -a -f src/by-link -a -f by-worktree',
    ];
    const { exit, error } = rehearse(tree, { steps: [sh(...commands)] }, '--yes');
    assert.equal(exit, 0, error?.message);
    assert.equal(tree.git('status', '--short'), '?? plans/');
    assert.equal(tree.git('-C', outside.path('side'), 'status', '--short'), '');
  });

  it('has the other branches, the tags and the submodules', () => {
    const tree = repo({ 'a.txt': '' });
    tree.git('-c', 'protocol.file.allow=always', 'submodule', 'add', repo({ 'lib.txt': '' }).root, 'vendor');
    tree.commit().git('tag', 'v1');
    tree.git('update-ref', 'refs/remotes/origin/main', 'HEAD');
    tree.git('switch', '--quiet', '--create', 'feature');
    const { exit, error } = rehearse(tree, {
      steps: [sh('git rev-parse main v1 origin/main', 'test -f vendor/lib.txt')],
    });
    assert.equal(exit, 0, error?.message);
  });

  for (const hooks of ['.git/hooks', '.husky/_']) {
    it(`runs the hooks in ${hooks} for the task's commit`, () => {
      const tree = repo({ '.gitignore': '_\n' }).write({ [`${hooks}/commit-msg`]: '#!/bin/sh\ngrep -q ^feat: "$1"\n' });
      if (hooks !== '.git/hooks') tree.git('config', 'core.hooksPath', hooks);
      const steps = [sh('touch made'), 'Stage with `git add made`, then commit.'];
      const exits = ['feat: make', 'Make'].map((words) => rehearse(tree, { head: subject(words), steps }).exit);
      assert.deepEqual(exits, [0, 93]);
    });
  }
});

describe("a rehearsal's reports", () => {
  it("hold no secret, and keep what a job's summary already held", () => {
    const [tree, out] = [repo({ 't.sh': 'echo "key $SHOP_TOKEN"; exit 1' }), folder({ summary: 'Earlier\n' })];
    Object.assign(tree.env, { SHOP_TOKEN: 'very-private', GITHUB_STEP_SUMMARY: out.path('summary') });
    const flags = ['--report', out.path('summary'), '--junit', out.path('junit.xml')];
    const answer = rehearse(tree, { steps: [sh('sh t.sh')] }, ...flags);
    assert.match(out.read('summary'), /^Earlier\n+# Rehearsal[^]*key \*\*\*/);
    assert.doesNotMatch(JSON.stringify(answer) + out.read('summary') + out.read('junit.xml'), /very-private/);
  });

  it('give a paused step one JUnit case', () => {
    const out = folder();
    rehearse(repo(), { steps: [`${sh('echo banner')}\nExpected: the banner looks centred`] }, '--junit', out.path('j'));
    assert.deepEqual(out.read('j').match(/<testcase .*? name="[^:"]*/g).length, 1);
  });
});

describe('rehearse --reference', () => {
  const given = { 'plans/files/sum.sh': 'echo todo\n', 'plans/files/test.sh': '[ "$(sh sum.sh)" = 3 ] && echo ok\n' };
  const head = `${subject('Add up')}\n\n## Files\n\n- Copy, from \`plans/files/\`: \`sum.sh\`, \`test.sh\`.\n- Modify: \`sum.sh\`.`;
  const steps = [
    sh('cp plans/files/sum.sh plans/files/test.sh .'),
    'Write the body of `sum.sh`. `sh test.sh` prints `ok`.',
    'Stage with `git add sum.sh test.sh`, then commit.',
  ];

  function withReference(files, ownSteps = steps) {
    const tree = repo({ ...given, [PLAN]: task({ head, steps: ownSteps }) });
    tree.git('switch', '--quiet', '--create', 'bodies');
    tree.write(files).commit().git('switch', '--quiet', 'main');
    return tree;
  }
  const rehearsed = (tree, reference = 'bodies') => tree.json('rehearse', PLAN, '--reference', reference);

  it("takes the implementer's files from a commit", () => {
    const tree = withReference({ 'sum.sh': 'expr 1 + 2\n' });
    assert.equal(tree.json('rehearse', PLAN).exit, 91);
    const { exit, error, tasks } = rehearsed(tree);
    assert.deepEqual([exit, tasks[0].outcome, tasks[0].steps.length], [0, 'done', 3], error?.message);
    assert.equal(rehearsed(tree, 'no-such-branch').exit, 80);
  });

  it('fails when they do not pass the check of a later step', () => {
    const apart = [steps[0], 'Write the body of `sum.sh`.', '`sh test.sh` prints `ok`.'];
    const { exit, error } = rehearsed(withReference({ 'sum.sh': 'echo 4\n' }, apart));
    assert.deepEqual([exit, /Step 3 still fails with sum\.sh/.test(error.message)], [93, true]);
  });

  it('fails when they do not pass, or pass only with a weakened test', () => {
    assert.match(rehearsed(withReference({ 'sum.sh': 'echo 4\n' })).error.message, /still fails with sum\.sh/);
    const { exit, error } = rehearsed(withReference({ 'sum.sh': 'echo 4\n', 'test.sh': 'echo ok\n' }));
    assert.equal(exit, 93);
    assert.match(error.message, /changes test\.sh, which the task gives/);
  });
});
