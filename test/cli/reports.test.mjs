import assert from 'node:assert/strict';
import { edit, PLAN, sh, task } from '../support/plans.mjs';
import { folder, repo } from '../support/repo.mjs';

describe('rehearse --junit', () => {
  const STOPS = {
    'pauses after its command': `${sh('echo banner')}\nExpected: the banner looks centred`,
    'pauses before its command': 'Whenever the moon is full, run `echo hi` twice.',
    'is work for a person': 'Implement the parser.',
    fails: sh('false'),
  };
  for (const [what, step] of Object.entries(STOPS)) {
    it(`has one case for each step, where the second ${what}`, () => {
      const [tree, out] = [repo({ [PLAN]: task({ steps: [sh('true'), step, sh('echo last')] }) }), folder()];
      tree.json('rehearse', PLAN, '--junit', out.path('junit.xml'));
      const names = [...out.read('junit.xml').matchAll(/<testcase .*? name="([^"]*)/g)].map(([, name]) => name);
      assert.deepEqual(names.sort(), ['Step 1: Work', 'Step 2: Work', 'Step 3: Work']);
    });
  }
});

describe('--report', () => {
  it("adds to a job's summary, and replaces any other file", () => {
    const tree = repo({ 'a.txt': 'old\n', [PLAN]: task({ edits: [edit('E1', 'a.txt', 'old', 'new')] }) });
    const out = folder({ summary: 'Earlier\n', 'report.md': 'Earlier\n' });
    tree.env.GITHUB_STEP_SUMMARY = out.path('summary');
    for (const command of ['rehearse', 'verify']) {
      const held = out.read('summary');
      for (const file of ['summary', 'report.md']) tree.json(command, PLAN, '--report', out.path(file));
      const [title] = out.read('report.md').split('\n');
      assert.match(title, /^#/);
      assert.ok(out.read('summary').startsWith(`${held}\n\n${title}\n`), command);
    }
  });
});
