// Nothing here is timed: the quadratic forms of these inputs take minutes, or more memory than they are given.
import assert from 'node:assert/strict';
import { floodedTask, FLOODS, SHAPES } from '../support/reliability-shapes.mjs';
import { folderWith, measured, planstep, read } from '../support/reliability.mjs';

describe('under a 512 MB heap, check answers', () => {
  const cases = {
    '2 MB of `*a_ `': /past the limit of 128 KB/,
    '2 MB of `- - - ` and text': /nest more than 64 deep/,
    '2 MB of `>`': /nest more than 64 deep/,
    '2 MB in one step': /past the limit of 128 KB/,
    'a plan past 2 MB': /past the limit of 2 MB/,
    'a 64 MB target of short CRLF lines': undefined,
    'a 64 MB target of one letter': /starts or ends inside a word/,
    'a 64 MB target on one line': /is not in big\.txt/,
    'a 64 MB target, with misses between its edits': /is not in big\.txt/,
    'a target past 64 MB': /past the limit of 64 MB/,
  };
  for (const [name, error] of Object.entries(cases)) {
    it(name, async () => {
      const { exit, plans } = await measured(folderWith(SHAPES[name].files()), ['check', 'plan.md']);
      assert.equal(exit, SHAPES[name].exit);
      if (error) assert.match(plans[0].diagnostics[0].message, error);
      else assert.equal(plans[0].edits[0].state, 'ready');
    });
  }
});

describe('a plan past a limit', () => {
  for (const args of [['apply'], ['apply', 'E1'], ['revert'], ['revert', 'E1']]) {
    it(`is refused by ${args.join(' ')}, which names the limit`, async () => {
      const root = folderWith(SHAPES['a plan past 2 MB'].files());
      const { exit, error } = await planstep(root, args[0], 'plan.md', ...args.slice(1));
      assert.deepEqual([exit, read(root, 'a.txt')], [85, 'one\ntwo\n']);
      assert.match(error.message, /past the limit of 2 MB/);
    });
  }
});

describe('a command that prints more than planstep may keep', () => {
  for (const [name, flood] of Object.entries(FLOODS)) {
    it(`is judged in under 200 MB, with ${name}`, async () => {
      const { outcome, megabytes } = await measured(folderWith(floodedTask(flood(2e8))), ['run', 'plan.md']);
      assert.equal(outcome, 'done');
      assert.ok(megabytes < 200, `it took ${megabytes} MB`);
    });
  }

  it('is stopped by one warning in the middle', async () => {
    const half = FLOODS['short lines'](1e6);
    const root = folderWith(floodedTask(`${half}; echo; echo 'warning: old'; ${half}`));
    const { exit, error } = await measured(root, ['run', 'plan.md']);
    assert.equal(exit, 93);
    assert.match(error.message, /warning: old/);
  });
});
