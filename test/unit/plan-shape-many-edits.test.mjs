import assert from 'node:assert/strict';
import fc from 'fast-check';
import { applyIndependent } from '../../server/src/core/edits/independent.ts';
import { judgeFile } from '../../server/src/core/edits/judge-file.ts';

const replacement = (before, after) => ({ kind: 'replace', before, after });

describe('many edits in one file', () => {
  it('are judged together as they would be one at a time', () => {
    const word = fc.constantFrom(...'abcdefgh');
    const block = fc.array(word, { minLength: 1, maxLength: 3 }).map((words) => words.join('\n'));
    const lines = fc.shuffledSubarray([...'abcdefgh'], { minLength: 5 });
    const changes = fc.array(fc.tuple(fc.oneof(word, word, block), block), { minLength: 2, maxLength: 3 });
    let settled = 0;
    const agrees = (words, pairs) => {
      const file = { kind: 'text', text: words.join('\n') };
      const operations = pairs.map((pair) => ({ change: replacement(...pair), recorded: false }));
      const together = applyIndependent(
        file.text,
        operations.map(({ change }) => change),
      );
      if (together === undefined) return;
      settled++;
      const { verdicts, result } = judgeFile(file, file, operations);
      assert.deepEqual([verdicts, result.text], [pairs.map(() => ({ state: 'ready', occurrences: 1 })), together]);
    };
    fc.assert(fc.property(lines, changes, agrees), { numRuns: 1000 });
    assert.ok(settled > 20);
  });

  // Judged one at a time, these take minutes.
  it('cost one pass over the file', () => {
    const names = Array.from({ length: 40_000 }, (_, n) => `call(${n}, 'with an argument');`);
    const file = { kind: 'text', text: names.join('\n') };
    const operations = names.map((name, n) => ({ change: replacement(name, `next(${n});`), recorded: false }));
    assert.equal(judgeFile(file, file, operations).result.text, names.map((_, n) => `next(${n});`).join('\n'));
  });
});
