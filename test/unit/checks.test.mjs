import assert from 'node:assert/strict';
import { DIAGNOSTICS, findingsOf } from '../../server/src/core/diagnostics/index.ts';
import { judgeChain } from '../../server/src/core/edits/chain.ts';
import { parsePlan } from '../../server/src/core/plan/parse.ts';
import { lastFirst, splice } from '../../server/src/core/text/span.ts';
import { create, edit, fence, onlyFiles, sh, subject, task } from '../support/plans.mjs';

const FILES = {
  'a.txt': 'old\n',
  'b.txt': 'old\n',
  'twice.txt': 'go()\ngo()\n',
  'guide.md': '# Guide\n\n## Set `up`!\n',
};

/** The findings of each task of a chain, over FILES. A task is its text, or the parts for `task`. */
function findings(plans, { maxLines, finished, files } = {}) {
  const contents = new Map(
    Object.entries({ ...FILES, ...files }).map(([path, text]) => [path, { kind: 'text', text }]),
  );
  const workspace = {
    root: '/project',
    read: (path) => contents.get(path) ?? { kind: 'absent' },
    list: () => [...contents.keys()],
  };
  const tasks = plans.map((plan, at) => ({
    path: `plans/0${at + 1}-task.md`,
    plan: parsePlan(typeof plan === 'string' ? plan : task(plan)),
    finished: at === 0 ? finished : undefined,
    recordOf: () => undefined,
    isDone: () => false,
  }));
  return judgeChain(tasks, workspace).map((judged) =>
    findingsOf(judged, { workspace, maxLines, isIgnored: () => false }),
  );
}

const summary = (found) => found.map(({ code, message }) => `${code}: ${message}`);
const RENEW = edit('E1', 'a.txt', 'old', 'new');
const making = (...edits) => ({ edits });
const gate = (count) => ({ steps: [`Run the gate: \`make gate\`. Test count ${count}.`] });
const files = (line) => ({ head: `## Files\n\n- ${line}`, steps: [sh('make')] });
const pointing = (pointer) => ({ head: [subject('Point'), `See \`${pointer}\`.`], steps: [sh('make')] });
const native = ({ listed = ['a.txt'], table = 'a.txt', staged = 'a.txt', done = 'a.txt' }) => ({
  head: [
    subject('Renew'),
    `## What changes\n\n| File | Change |\n|---|---|\n| \`${table}\` | edit E1 |`,
    onlyFiles(...listed),
  ],
  edits: [RENEW],
  steps: ['Make E1.', `Stage with \`git add ${staged}\`, then commit.`],
  tail: `## Done when\n\n- \`git diff HEAD~1 --stat\` lists only \`${done}\`.`,
});
const COPY = { steps: [sh('cp plans/files/t.js t.js')] };
const NESTED = task({ head: 'Create `new.md`:\n\n```markdown\nRun:\n```sh\nls\n```\nDone.\n```' });

/** For each code: a chain whose last task has the fault, what is said, and a near twin that is sound. */
const CASES = {
  'leaves-root': [
    [{ steps: [sh('cd /srv/other && make')] }],
    /changes to \/srv\/other/,
    [{ steps: [sh('cd src && make')] }],
  ],
  'before-missing': [[making(edit('E1', 'a.txt', 'ol', 'x'))], /not in a\.txt/, [making(RENEW)]],
  'before-ambiguous': [
    [making(edit('E1', 'twice.txt', 'go()', 'x'))],
    /2 times in twice\.txt, at lines 1 and 2/,
    [making(edit('E1', 'twice.txt', 'go()\ngo()', 'x'))],
  ],
  'target-unusable': [[making(edit('E1', 'c.txt', 'old', 'x'))], /c\.txt/, [making(create('c.txt', 'x'))]],
  'target-unnamed': [
    [making(`**E1.** The lines\n\n${fence('one')}\n\nbecome\n\n${fence('two')}`)],
    /names no one file/,
    [making(RENEW)],
  ],
  'edit-waiting': [
    [making(RENEW), making(edit('E2', 'a.txt', 'new', 'newer'))],
    /E2 waits for E1 of 01-task\.md/,
    [making(RENEW), making(edit('E2', 'b.txt', 'old', 'x'))],
  ],
  'edit-unchecked': [
    [files('Modify: `a.txt`.'), making(edit('E2', 'a.txt', 'made', 'x'))],
    /cannot be simulated/,
    [files('Modify: `a.txt`.'), making(RENEW)],
  ],
  'edit-manual': [
    [{ head: `In \`a.txt\`, add this to the parser:\n\n${fence('parse();', 'js')}` }],
    /manual edit in a\.txt/,
    [{ head: `The output looks like this:\n\n${fence('parsed', 'text')}` }],
  ],
  'after-missing': [
    [making(fence('old', 'text before path=a.txt'))],
    /no after block/,
    [making(fence('old', 'text before path=a.txt'), fence('new', 'text after'))],
  ],
  'fence-unclosed': [[task({ tail: '```sh\nls' })], /never closed/, [{ tail: fence('ls', 'sh') }]],
  'fence-nested': [
    [NESTED],
    /closes it early/,
    [NESTED.replace('```markdown', '````markdown').replace('Done.\n```', 'Done.\n````')],
  ],
  'files-disagree': [[native({ staged: 'b.txt' })], /a\.txt is in .*, but not in `git add`/, [native({})]],
  'given-missing': [[COPY], /plans\/files\/t\.js does not exist/, [making(create('plans/files/t.js', 'x')), COPY]],
  'edit-unused': [
    [{ edits: [RENEW, edit('E2', 'b.txt', 'old', 'x')], steps: ['Make E1.'] }],
    /No step makes E2/,
    [{ edits: [RENEW, edit('E2', 'b.txt', 'old', 'x')], steps: ['Make E1 to E2.'] }],
  ],
  'edit-unknown': [
    [{ edits: [RENEW], steps: ['Make E1 then E2.'] }],
    /makes E2, which this plan does not have/,
    [{ edits: [RENEW], steps: ['Make E1.'] }],
  ],
  'id-repeated': [
    [making(RENEW, edit('E1', 'b.txt', 'old', 'x'))],
    /E1 is already used/,
    [making(RENEW), making(edit('E1', 'b.txt', 'old', 'x'))],
  ],
  'count-sum': [[gate('**8** (4 before, plus 3)')], /4 plus 3 is 7, not 8/, [gate('**7** (4 before, plus 3)')]],
  'count-follows': [
    [gate('**7**'), gate('**9** (6 before, plus 3)')],
    /starts from 6 tests, but 01-task\.md ends with 7/,
    [gate('**6**'), gate('**9** (6 before, plus 3)')],
  ],
  'create-exists': [
    [files('Create: `c.txt`.'), files('Create: `c.txt`.')],
    /01-task\.md has made it by then/,
    [files('Create: `c.txt`.')],
  ],
  'modify-absent': [
    [files('Modify: `c.txt`.')],
    /will not exist/,
    [files('Create: `c.txt`.'), files('Modify: `c.txt`.')],
  ],
  'anchor-missing': [
    [pointing('guide.md#setup')],
    /no heading with the anchor #setup/,
    [making(edit('E1', 'guide.md', '# Guide', '# Setup')), pointing('guide.md#setup')],
  ],
  'anchor-unchecked': [[pointing('guide.md#<topic>')], /placeholder/, [pointing('guide.md#set-up')]],
  'line-limit': [
    [making(edit('E1', 'a.txt', 'old', '1\n2\n3\n4'))],
    /from 1 to 4 lines, past the limit of 3/,
    [making(edit('E1', 'a.txt', 'old', '1\n2\n3'))],
  ],
  'claim-unchecked': [
    [{ steps: [`${sh('make')}\nExpected: the banner looks centred`] }],
    /banner looks centred/,
    [{ steps: ['`make` prints `ok`.'] }],
  ],
  'plan-limit': [[task({ tail: '>'.repeat(100) })], /64/, [{ tail: `${'>'.repeat(10)} deep` }]],
};

describe('diagnostics', () => {
  for (const [code, [faulty, message, sound]] of Object.entries(CASES)) {
    it(`gives ${code} for the fault, and nothing for its sound twin`, () => {
      const options = { maxLines: code === 'line-limit' ? 3 : 99 };
      const found = findings(faulty, options).at(-1);
      assert.deepEqual(
        found.map((finding) => finding.code),
        [code],
        summary(found).join('\n'),
      );
      assert.match(found[0].message, message);
      assert.deepEqual(summary(findings(sound, options).at(-1)), []);
    });
  }

  it('has a case for every code that one task can show', () => {
    const others = DIAGNOSTICS.map(({ code }) => code).filter((code) => !(code in CASES));
    assert.deepEqual(others, ['spoils-later-task']);
  });

  it('reports a broken block on both tasks', () => {
    const [first, second] = findings([making(RENEW), making(edit('E2', 'a.txt', 'old', 'x'))]);
    assert.deepEqual(summary(first), [
      'spoils-later-task: After E1, the before block of E2 in 02-task.md is no longer in a.txt.',
    ]);
    assert.match(
      summary(second).join(),
      /^before-missing: E2: the before block is not in a\.txt after E1 of 01-task\.md/,
    );
  });

  it('judges an edit of a copy by what earlier edits made of its source', () => {
    const edits = [RENEW, edit('E2', 'c.txt', 'new', 'newer')];
    const [found] = findings([{ edits, steps: ['Make E1.', sh('cp a.txt c.txt'), 'Make E2.'] }]);
    assert.deepEqual(
      found.map(({ code }) => code),
      ['edit-waiting'],
    );
  });

  it('blames no earlier task for a block that was stale anyway', () => {
    assert.deepEqual(findings([making(RENEW), making(edit('E2', 'a.txt', 'gone', 'x'))])[0], []);
  });

  it('keeps a finished task quiet, and out of the way of the next', () => {
    const found = findings([making(RENEW, edit('E2', 'b.txt', 'gone', 'x')), making(RENEW)], { finished: 'so it is' });
    assert.deepEqual(found.map(summary), [['task-finished: This task is finished: so it is.'], []]);
  });

  it('says which part of a task leaves a file out', () => {
    const omitting = (parts) =>
      findings([native(parts)])[0].map(({ message }) => message.replace(/ is in .*, but/, ''));
    assert.ok(omitting({ listed: ['b.txt'] }).includes('a.txt not in Files.'));
    assert.ok(omitting({ table: 'b.txt' }).includes('a.txt not in the change table.'));
    assert.ok(omitting({ done: 'b.txt' }).includes('a.txt not in "Done when".'));
    assert.deepEqual(omitting({ staged: '.' }), []);
  });

  it('finds a heading whose anchor is percent-encoded', () => {
    const options = { files: { 'guide.md': '# Café\n' } };
    assert.deepEqual(summary(findings([pointing('guide.md#caf%C3%A9')], options)[0]), []);
  });

  it('settles a nested fence with its own fix', () => {
    const [[{ fix }]] = findings([NESTED]);
    assert.deepEqual(findings([lastFirst(fix.changes).reduce(splice, NESTED)]), [[]]);
  });
});
