import assert from 'node:assert/strict';
import { folder, repo } from '../support/repo.mjs';
import { edit, fence, PLAN, sh, subject, task } from '../support/plans.mjs';

const [ESCAPE, REVERSE] = ['\x1b[2K', '\u202e'];
const ODD = `${ESCAPE}${REVERSE} ##[group] [x](command:y) | <b>`;

function assertInert(text) {
  assert.ok(!text.includes(ESCAPE) && !text.includes(REVERSE), `a control is shown as it is in:\n${text}`);
}

describe('text in a plan stays text', () => {
  it('in every form of check, status, apply and mend', () => {
    const edits = [edit('E1', 'a.txt', `keep\n::warning::${ODD}\nend`, 'new')];
    const steps = ['Make E1.', `${sh(`true '${ODD}'`, '::notice::x')}\nExpected: it looks ${ODD}`];
    const tree = repo({ 'a.txt': 'keep\nother\nend\n', [PLAN]: task({ edits, steps }) });
    for (const args of [['check'], ['status'], ['apply', PLAN], ['mend', PLAN], ['check', '--format', 'github']]) {
      const { stdout, stderr } = tree.cli(...args);
      assertInert(stdout + stderr);
      assert.doesNotMatch(stdout + stderr, /^\s*::(?!(?:error|notice) file=)|##\[/m);
    }
    assertInert(tree.cli('check', '--format', 'sarif').stdout);
    const { stdout } = tree.cli('check', '--json');
    assertInert(stdout);
    assert.ok(JSON.parse(stdout).plans[0].steps[1].commands[0].includes(ODD));
  });

  it('in a run and in the reports of a rehearsal', () => {
    const tree = repo({ [PLAN]: task({ steps: [`${sh(`true '${ODD}'`)}\nIt prints \`${ODD}\`.`] }) });
    const out = folder();
    const { stdout, stderr } = tree.cli('rehearse', PLAN, '--report', out.path('r.md'), '--junit', out.path('j.xml'));
    [stdout, stderr, out.read('r.md'), out.read('j.xml')].forEach(assertInert);
    assert.match(stdout, /\$ true '\\u\{1b\}\[2K\\u\{202e\}/);
    const row = /^\| differs .*/m.exec(out.read('r.md'))[0];
    assert.equal(row.split(/(?<!\\)\|/).length, 5);
    assert.doesNotMatch(row, /(?<!\\)[[<]/);
    assert.doesNotMatch(out.read('j.xml'), /<b>/);
  });

  it('in a commit subject and a file name', () => {
    const text = "--amend it's $(touch ran)";
    const edits = [fence('old', 'text before path=--all.txt'), fence('new', 'text after')];
    const tree = repo({
      '--all.txt': 'old\n',
      [PLAN]: task({ head: subject(text), edits, steps: ['Make the edits.', 'Commit.'] }).replace(
        '2. Work',
        '2. Commit',
      ),
    });
    assert.equal(tree.json('run', PLAN, '--commit').outcome, 'done');
    assert.deepEqual([tree.git('log', '--format=%s'), tree.git('status', '--short')], [`${text}\nStart`, '']);
  });

  it('in a suggested command', () => {
    const tree = repo({ "plans/it's.md": task({ steps: ['Admire it.'] }), '-p.md': task({ steps: ['Admire it.'] }) });
    assert.equal(tree.json('status', 'plans').next.command, `planstep run 'plans/it'\\''s.md'`);
    assert.equal(tree.json('status', './-p.md').next.command, 'planstep run ./-p.md');
  });
});
