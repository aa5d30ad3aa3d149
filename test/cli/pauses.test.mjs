import assert from 'node:assert/strict';
import { emptyFolder, repo, Tree } from '../support/repo.mjs';
import { edit, fence, PLAN, sh, subject, task } from '../support/plans.mjs';

const SHOW = { '.gitignore': 'count\n', 'show.sh': 'echo x >> count; echo "banner: centred"; echo ok\n' };
const withTask = (parts, files) => repo({ ...SHOW, ...files, [PLAN]: task(parts) });
const remark = (words) => `\`sh show.sh\` prints \`ok\` (${words}).`;
const pauseOf = ({ exit, turn }) => [exit, turn?.kind, turn?.steps];

describe('remarks', () => {
  const steps = [remark('the banner is centred'), remark('nobody calls it yet'), sh('touch last')];

  it('are put to a person together before the commit, beside the output, and nothing runs twice', () => {
    const tree = withTask({ head: subject('Add'), steps: [...steps, 'Stage with `git add last`, then commit.'] });
    const paused = tree.json('run', PLAN, '--commit');
    assert.deepEqual([...pauseOf(paused), tree.has('last')], [91, 'confirm', [1, 2], true]);
    assert.ok(paused.turn.output.includes('banner: centred'));
    assert.deepEqual(tree.json('status').turn, paused.turn);
    assert.deepEqual(pauseOf(tree.json('run', PLAN)), [91, 'confirm', [1, 2]]);
    assert.equal(tree.json('run', PLAN, '--commit', '--confirm').outcome, 'done');
    assert.deepEqual([tree.stepStates(PLAN), tree.read('count')], [['ticked', 'ticked', 'passed', 'passed'], 'x\nx\n']);
  });

  it('are not confirmed unseen', () => {
    const tree = withTask({ steps });
    assert.equal(tree.json('run', PLAN, '--confirm').exit, 91);
    tree.replace(PLAN, 'nobody calls it yet', 'everybody likes it');
    assert.deepEqual(pauseOf(tree.json('run', PLAN, '--confirm')), [91, 'confirm', [2]]);
  });

  it('need no second run once they are taken out of the plan', () => {
    const tree = withTask({ steps: steps.slice(0, 1) });
    tree.json('run', PLAN);
    assert.deepEqual(tree.replace(PLAN, ' (the banner is centred)', '').stepStates(PLAN), ['passed']);
  });

  it('are not confirmed for files that have changed since', () => {
    const tree = withTask({ steps: ['`cat a.txt` prints `ok` (it looks fine).'] }, { 'a.txt': 'ok\n' });
    tree.json('run', PLAN);
    assert.equal(tree.write({ 'a.txt': 'broken\n' }).json('run', PLAN, '--confirm').exit, 93);
  });
});

describe('a pause before a command', () => {
  it('comes for an unread guard in the header, once', () => {
    const head = '**Branch:** `main`. Make sure that the moon is full; otherwise stop.';
    const tree = withTask({ head, steps: [sh('touch one'), sh('touch two')] });
    assert.deepEqual([...pauseOf(tree.json('run', PLAN)), tree.has('one')], [91, 'before', [1], false]);
    assert.equal(tree.json('run', PLAN, '--confirm').outcome, 'done');
  });

  it('comes for a dangerous command, which a confirmation runs and no other', () => {
    const tree = withTask({ steps: [sh('git reset --hard'), sh('git clean -fd')] });
    tree.json('run', PLAN);
    assert.deepEqual(pauseOf(tree.json('run', PLAN, '--confirm')), [91, 'before', [2]]);
  });

  it('comes for a command that leaves the root, of which check warns', () => {
    const outside = emptyFolder();
    const tree = withTask({ steps: [sh(`cd ${outside} && ls`)] });
    assert.deepEqual(
      tree.json('check', PLAN).plans[0].diagnostics.map(({ code, severity }) => [code, severity]),
      [['leaves-root', 'warning']],
    );
    assert.deepEqual(pauseOf(tree.json('run', PLAN, '--yes')), [91, 'before', [1]]);
    assert.equal(tree.json('run', PLAN, '--confirm').outcome, 'done');
  });
});

describe("a cd to the author's own checkout", () => {
  it('is mended to stay in the root', () => {
    const main = repo({ 'api/keep': '' });
    main.write({ [PLAN]: task({ steps: [sh(`cd ${main.root}/api && touch ran`)] }) }).commit();
    const linked = new Tree(emptyFolder());
    main.git('worktree', 'add', '--quiet', '-b', 'side', linked.root);
    assert.equal(linked.json('mend', PLAN).mended.length, 1);
    assert.deepEqual(
      [linked.json('run', PLAN).outcome, linked.has('api/ran'), main.has('api/ran')],
      ['done', true, false],
    );
  });
});

describe('what is not live', () => {
  it('is run alone on request, and settles nothing', () => {
    const tree = withTask({ steps: ['Run `touch one`. If it fails, run `touch two`.'] });
    assert.equal(tree.json('run', PLAN, '--step', '1', '--on-request', '2').exit, 92);
    assert.equal(tree.json('run', PLAN, '--step', '1', '--on-request', '1').exit, 0);
    assert.deepEqual([tree.has('one'), tree.has('two'), tree.json('status').plans[0].steps_done], [false, true, 0]);
  });

  it('includes an optional step, without which a plan is done', () => {
    const tree = repo({ [PLAN]: '# Tasks\n\n- [ ] 1.1 Run `touch one`\n- [ ]* 1.2 Run `touch two`\n' });
    assert.deepEqual([tree.json('run', PLAN).outcome, tree.has('two')], ['done', false]);
    assert.deepEqual([tree.json('run', PLAN, '--step', '2').exit, tree.has('two')], [0, true]);
  });

  it('includes all of an abandoned plan', () => {
    const tree = repo({ [PLAN]: `---\nstatus: abandoned\n---\n\n${task({ steps: [sh('touch one')] })}` });
    assert.deepEqual([tree.json('run', PLAN).exit, tree.has('one')], [90, false]);
    assert.equal(tree.json('status').next.command, null);
  });
});

describe('cd and export', () => {
  it('hold for the later steps of their task, with the value that was worked out once, and for no other task', () => {
    const step = (number, command) => `- [ ] **Step ${number}: Do**\n\n${fence(command, 'sh')}\n`;
    const first = ['cd api', 'export NAME=$(mktemp -u XXXXXX)', 'echo "$NAME" > one', 'echo "$NAME" > two'];
    const plan = ['# Plan\n\n### Task 1: Api\n', ...first.map((command, at) => step(at + 1, command))];
    const tree = repo({
      'api/keep': '',
      [PLAN]: [...plan, '### Task 2: Root\n', step(1, 'echo "$NAME" > three')].join('\n'),
    });
    assert.equal(tree.json('run', PLAN).outcome, 'done');
    assert.match(tree.read('api/one'), /^\w{6}\n$/);
    assert.deepEqual([tree.read('api/two'), tree.read('three')], [tree.read('api/one'), '\n']);
  });

  it('hold when a run resumes', () => {
    const tree = withTask({ steps: [sh('cd api'), sh('touch here')] }, { 'api/keep': '' });
    tree.json('run', PLAN, '--until', '1');
    tree.json('run', PLAN);
    assert.ok(tree.has('api/here'));
  });
});

describe('red, then green', () => {
  const TEST = "require('node:test')('doubles', () => require('node:assert').equal(require('./double.js')(2), 4));\n";
  const check = (expected) => `Run: \`node --test double.test.js\`\n\nExpected: ${expected}`;
  const withFix = (fix) =>
    withTask(
      { edits: [fix], steps: [check('FAIL — it hands back what it got'), 'Make E1.', check('PASS')] },
      { 'double.js': 'module.exports = (n) => n;\n', 'double.test.js': TEST },
    );

  it('passes the red step once the same tests pass', () => {
    const tree = withFix(edit('E1', 'double.js', 'module.exports = (n) => n;', 'module.exports = (n) => 2 * n;'));
    assert.deepEqual(
      tree.json('run', PLAN).steps.map(({ state }) => state),
      ['passed', 'passed', 'passed'],
    );
  });

  it('leaves it to a person when the tests themselves were changed', () => {
    const tree = withFix(edit('E1', 'double.test.js', TEST.trim(), TEST.trim().replace('4', '2')));
    assert.deepEqual(pauseOf(tree.json('run', PLAN)), [91, 'confirm', [1]]);
  });
});

describe("the implementer's turn", () => {
  const CART = 'export function add(item) {\n  items.push(item);\n}\nexport function drop(item) {\n  items.pop();\n}\n';
  const CODE = 'audit(item.price);\nnotify(item.owner);';
  const placing = () =>
    withTask(
      { steps: [`Run \`sh show.sh\`. Add this to \`cart.js\`:\n\n${fence(CODE, 'js')}\n\nRun \`touch after\`.`] },
      { 'cart.js': CART },
    );

  it('hands over the code and its file, and goes on with no tick once it has landed', () => {
    const tree = placing();
    const { turn } = tree.json('run', PLAN);
    assert.deepEqual(
      [turn.kind, turn.edits[0].path, turn.edits[0].code, tree.has('after')],
      ['work', 'cart.js', CODE, false],
    );
    assert.equal(tree.json('run', PLAN).exit, 91);
    tree.replace('cart.js', '  items.push', `${CODE}\n  items.push`);
    assert.deepEqual([tree.json('run', PLAN).outcome, tree.read('count'), tree.has('after')], ['done', 'x\n', true]);
    assert.deepEqual([tree.stepStates(PLAN), tree.write({ 'cart.js': CART }).stepStates(PLAN)], [['passed'], ['todo']]);
  });

  it('takes a tick or a confirmation for absent code only with a note', () => {
    const tree = placing();
    tree.json('run', PLAN);
    assert.deepEqual([tree.json('tick', PLAN, '1').exit, tree.json('run', PLAN, '--confirm').exit], [90, 90]);
    assert.equal(tree.json('run', PLAN, '--confirm', '--note', 'Done in the caller').outcome, 'done');
    assert.deepEqual([tree.stepStates(PLAN), tree.has('after')], [['ticked'], true]);
  });

  const PROSE = 'Implement the export in `export.txt`. `sh test.sh` prints `ok`.';

  it('settles work in prose by a check that failed at the hand-over, and that is no stop until it passes', () => {
    const tree = withTask({ steps: [PROSE] }, { 'test.sh': 'grep -q csv export.txt && echo ok\n' });
    assert.deepEqual(pauseOf(tree.json('run', PLAN)), [91, 'work', [1]]);
    assert.deepEqual(pauseOf(tree.write({ 'export.txt': 'tsv\n' }).json('run', PLAN)), [91, 'work', [1]]);
    assert.equal(tree.write({ 'export.txt': 'csv\n' }).json('run', PLAN).outcome, 'done');
    assert.deepEqual(tree.stepStates(PLAN), ['passed']);
  });

  it('does not settle it by a check that passed all along, and reopens a tick whose work is gone', () => {
    const tree = withTask({ steps: [PROSE] }, { 'test.sh': 'echo ok\n' });
    tree.json('run', PLAN);
    assert.deepEqual(pauseOf(tree.write({ 'export.txt': 'csv\n' }).json('run', PLAN)), [91, 'work', [1]]);
    tree.json('tick', PLAN, '1');
    assert.deepEqual([tree.stepStates(PLAN), tree.remove('export.txt').stepStates(PLAN)], [['ticked'], ['todo']]);
  });

  it('ends with a ticked box, which then stands on what was changed in it', () => {
    const tree = withTask({ steps: ['Implement the export in `export.txt`.', sh('touch last')] });
    tree.json('run', PLAN);
    assert.equal(tree.write({ 'export.txt': '' }).replace(PLAN, '[ ]', '[x]').json('run', PLAN).outcome, 'done');
    assert.equal(tree.remove('export.txt').stepStates(PLAN)[0], 'todo');
  });

  it('goes to the first sub-step of a box that only heads others', () => {
    const tree = repo({
      [PLAN]: '# Tasks\n\n- [ ] 1. Build the cart\n  - [ ] 1.1 Create the model in `src/cart.js`\n',
    });
    assert.deepEqual(pauseOf(tree.json('run', PLAN)), [91, 'work', [2]]);
  });

  it('does not try a check early that is not safe to repeat', () => {
    const tree = withTask({ steps: ['Implement the export in `export.txt`. `sh show.sh` prints `ok`.'] });
    assert.deepEqual([tree.json('run', PLAN).exit, tree.has('count')], [91, false]);
    assert.deepEqual([tree.json('run', PLAN, '--confirm').outcome, tree.read('count')], ['done', 'x\n']);
  });

  it('is what the failing tests of a given skeleton are', () => {
    const head = '## Files\n\n- Copy, from `given/`: `body.txt`, `test.sh`.\n- Modify: `body.txt`.';
    const files = { 'given/body.txt': 'todo\n', 'given/test.sh': '! grep -q todo body.txt && echo ok\n' };
    const tree = withTask(
      { head, steps: [sh('cp given/body.txt given/test.sh .'), '`sh test.sh` prints `ok`.'] },
      files,
    );
    const paused = tree.json('run', PLAN);
    assert.deepEqual([...pauseOf(paused), paused.turn.files], [91, 'work', [2], ['body.txt']]);
    const weakened = tree.copy().write({ 'test.sh': 'echo ok\n' });
    assert.match(weakened.json('run', PLAN).error.message, /the task gives test\.sh/);
    assert.equal(tree.write({ 'body.txt': 'written\n' }).json('run', PLAN).outcome, 'done');
  });
});
