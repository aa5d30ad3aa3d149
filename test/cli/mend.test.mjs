import assert from 'node:assert/strict';
import { example, folder, repo, TASKS } from '../support/repo.mjs';
import { edit, fence, onlyFiles, PLAN, task } from '../support/plans.mjs';

const BEFORE = 'function send() {\n  const tries = 1;\n  connect();\n  write();\n}';
const AFTER = BEFORE.replace('write();', 'write();\n  close();');
const sending = () =>
  repo({
    'send.js': `${BEFORE}\n`,
    [PLAN]: task({ head: onlyFiles('send.js'), edits: [edit('E1', 'send.js', BEFORE, AFTER)] }),
  });

describe('mend', () => {
  it('says what is left when a plan needs more repairs than one mend makes', () => {
    const names = Array.from({ length: 202 }, (_, at) => `f${at}.js`);
    const tree = folder({
      ...Object.fromEntries(names.map((name) => [name, `${BEFORE.replace('tries = 1', 'tries = 3')}\n`])),
      [PLAN]: task({ edits: names.map((name, at) => edit(`E${at + 1}`, name, BEFORE, AFTER)) }),
    });
    const { exit, mended, refused, error } = tree.json('mend', PLAN);
    assert.deepEqual(
      [exit, mended.length, refused.map(({ id }) => id), error.suggestions[0]],
      [95, 200, ['E201', 'E202'], `planstep mend ${PLAN}`],
    );
    assert.equal(tree.json('mend', PLAN).exit, 0);
  });

  it('names the commit behind a drift, and carries the drift into both blocks', () => {
    const tree = sending().replace('send.js', 'tries = 1', 'tries = 3').commit('Try harder');
    const expected = tree.read(PLAN).replaceAll('tries = 1', 'tries = 3');
    assert.match(tree.json('check').error.message, /Commit \w+ \(Try harder\) changed the lines\.$/);
    const { stdout: patch } = tree.cli('mend', PLAN, '--dry-run');
    assert.equal(tree.git('status', '--short'), '');
    tree.git('apply', '--check', folder({ patch }).path('patch'));
    assert.equal(tree.json('mend', PLAN).changed, true);
    assert.equal(tree.read(PLAN), expected);
    assert.equal(tree.cli('mend', PLAN).stdout, 'Nothing is stale.\n');
  });

  it('refuses a drift in what the edit changes', () => {
    const tree = sending()
      .replace(PLAN, '  write();\n  close();', '  write(all);')
      .replace('send.js', 'write()', 'write(some)')
      .commit();
    const { exit, refused } = tree.json('mend', PLAN);
    assert.deepEqual([exit, refused.map(({ id }) => id), tree.git('status', '--short')], [95, ['E1'], '']);
  });

  it('follows a renamed file wherever the plan names it, and then a drift', () => {
    const tree = sending();
    tree.git('mv', 'send.js', 'post.js');
    tree.commit('Rename').replace('post.js', 'tries = 1', 'tries = 3');
    const expected = tree.read(PLAN).replaceAll('send.js', 'post.js').replaceAll('tries = 1', 'tries = 3');
    assert.equal(tree.json('mend', PLAN).exit, 0);
    assert.equal(tree.read(PLAN), expected);
  });

  it('widens a repeated block only at the match that is picked', () => {
    const tree = repo({
      'a.js': 'a();\nretry();\nb();\nretry();\n',
      [PLAN]: task({ edits: [edit('E1', 'a.js', 'retry();', 'retry(3);')] }),
    });
    assert.equal(tree.json('mend', PLAN).error.suggestions[0], `planstep mend ${PLAN} --pick E1=LINE`);
    assert.deepEqual(
      ['E1', 'E9=4', 'E1=3', 'E1=4'].map((pick) => tree.json('mend', PLAN, '--pick', pick).exit),
      [80, 92, 95, 0],
    );
    tree.json('apply', PLAN);
    assert.equal(tree.read('a.js'), 'a();\nretry();\nb();\nretry(3);\n');
  });

  it('widens the anchor of an insertion at the match that is picked', () => {
    const plan = task({ steps: [`In \`a.ini\`, after the line \`rate = 0\`, add:\n\n${fence('fee = 1')}`] });
    const tree = repo({ 'a.ini': '[net]\nrate = 0\n[gross]\nrate = 0\n', [PLAN]: plan });
    assert.equal(tree.json('mend', PLAN, '--pick', 'edit-1=2').exit, 0);
    tree.json('apply', PLAN);
    assert.equal(tree.read('a.ini'), '[net]\nrate = 0\nfee = 1\n[gross]\nrate = 0\n');
  });

  it('refreshes one hunk of a diff, and leaves it a diff', () => {
    const diff = (first) =>
      `--- a/a.txt\n+++ b/a.txt\n@@ -1,3 +1,3 @@\n ${first}\n the second line\n-old\n+new\n@@ -9 +9 @@\n-last\n+end`;
    const plan = (first) => task({ edits: [fence(diff(first), 'diff')] });
    const tree = repo({ 'a.txt': 'the opening\nthe second line\nold\nlast\n', [PLAN]: plan('the opening') });
    assert.equal(tree.replace('a.txt', 'opening', 'openings').json('mend', PLAN).exit, 0);
    assert.equal(tree.read(PLAN), plan('the openings'));
  });

  it('copies nothing from a file that git ignores', () => {
    const tree = sending().write({ '.gitignore': 'send.js\n' });
    tree.git('rm', '--cached', 'send.js');
    const plan = tree.commit().replace('send.js', 'tries = 1', 'tries = 3').read(PLAN);
    assert.match(tree.json('mend', PLAN).refused[0].reason, /git ignores send\.js/);
    assert.equal(tree.read(PLAN), plan);
  });

  it('leaves a plan that runs on, although it is not committed', () => {
    const tree = example()
      .replace('src/receipt.js', 'for (const item of order.items) {', 'for (const item of order.items ?? []) {')
      .commit();
    assert.equal(tree.json('mend', TASKS[0]).exit, 0);
    const { outcome, message } = tree.json('run', TASKS[0], '--commit');
    assert.equal(outcome, 'done', message);
  });
});

describe('draft', () => {
  it('writes edits that apply back to the same change, and says what it leaves out', () => {
    const changed = { 'a.js': 'a();\nretry();\nb();\nretry(3);\n', 'src/new.md': '```sh\nls\n```\n' };
    const tree = repo({ 'a.js': 'a();\nretry();\nb();\nretry();\n', 'gone.txt': 'x\n' });
    assert.equal(tree.json('draft').exit, 85);
    const clean = tree.copy();
    const { markdown, skipped } = tree.write(changed).remove('gone.txt').json('draft');
    assert.deepEqual(
      skipped.map(({ path }) => path),
      ['gone.txt'],
    );
    clean.write({ [PLAN]: markdown }).json('apply', PLAN);
    for (const [path, text] of Object.entries(changed)) assert.equal(clean.read(path), text);
    assert.doesNotMatch(tree.cli('draft', 'src').stdout, /a\.js/);
  });
});
