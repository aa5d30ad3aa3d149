import assert from 'node:assert/strict';
import { asNote, plainestSentence } from '../../server/src/core/diagnostics/reword.ts';
import { parsePlan } from '../../server/src/core/plan/parse.ts';
import { shift, splice } from '../../server/src/core/text/span.ts';
import { judge } from '../support/steps.mjs';

describe('making unread words a note', () => {
  const cases = [
    ['`make` passes — nobody calls it yet.', '`make` passes. Note: nobody calls it yet.'],
    ['`make` passes (see `a()`).', '`make` passes. Note: see `a()`.'],
    ['`make` passes. It is **fast**.', '`make` passes. Note: It is **fast**.'],
    ['Run: `make`\n**Expected:** a tidy banner', 'Run: `make`\n**Note:** a tidy banner'],
  ];
  for (const [words, reworded] of cases) {
    it(words.replace('\n', ' '), () => {
      const {
        text,
        steps: [step],
      } = parsePlan(`- [ ] **1. Go.** ${words}`);
      const [unread] = step.reading.unread;
      const result = splice(text, asNote(text, shift(unread, step.start), unread.part));
      assert.deepEqual([result, parsePlan(result).steps[0].reading.unread], [`- [ ] **1. Go.** ${reworded}`, []]);
    });
  }
});

describe('the plainest sentence for what was seen', () => {
  const cases = [
    ['pytest -q', 0, '3 passed in 0.01s\n', 'All 3 tests passed'],
    ['pytest -q', 0, '3 passed, 1 skipped in 0.01s\n', '3 passed, 1 skipped'],
    ['pytest -q', 1, 'E   assert 1 == 2\n1 failed in 0.01s\n', '1 test failed, each on an assertion'],
    ['go test ./a', 0, 'ok  \tex/a\t0.01s\n', 'Every test passes'],
    [
      'go test ./a',
      1,
      'a/a_test.go:9:2: undefined: Tax\nFAIL\tex/a [build failed]\n',
      'It fails with `undefined: Tax`',
    ],
    ['cargo build', 101, 'error[E0599]: no method named `a` found\n', 'It fails with `E0599`'],
    ['grep old a.js', 1, '', 'It prints nothing'],
    ['cat .env', 0, 'PASSWORD=hush\n', 'It prints 1 line'],
    ['sh p.sh', 0, 'a\n`b`\n', 'The last line is `` `b` ``'],
    ['sh p.sh', 0, 'built in 12ms\n', 'It succeeds'],
    ['sh p.sh', 3, 'no\n', 'It exits 3'],
  ];
  for (const [command, exit, output, sentence] of cases) {
    it(`is read, and holds: ${sentence}`, () => {
      assert.equal(plainestSentence({ command, exit, output, isWhole: true }), sentence);
      assert.equal(judge(`Run \`${command}\`. ${sentence}.`, output, exit), 'held');
    });
  }
});
