import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { read, summary, taskWith } from '../support/steps.mjs';
import { FOR_A_PERSON, RELEASED, WORDINGS } from '../support/wordings.mjs';

describe('the wording of a step', () => {
  for (const [topic, rows] of Object.entries(WORDINGS)) {
    describe(topic, () => {
      for (const [words, reading] of rows) it(words.replaceAll('\n', ' '), () => assert.equal(read(words), reading));
    });
  }

  describe('words that the grammar does not know go to a person', () => {
    for (const words of FOR_A_PERSON)
      it(words.replaceAll('\n', ' '), () => assert.match(read(words), /(?:BEFORE|WORK|AFTER|REASON|REMARK)$/));
  });

  it('takes an optional box for a step', () =>
    assert.equal(taskWith('Go.', '- [ ]* 2.1 Try it').steps[1].title, '2.1 Try it'));

  it("runs another step's command when it points to one", () => {
    const { steps } = taskWith('`make t` fails.', '- [ ] **2. Again.** The command of step 1 now prints `ok`.');
    assert.equal(summary(steps[1]), 'make t => prints the line “ok”');
  });

  it('does not guess which of several commands a step points to', () => {
    const { steps } = taskWith('`sh a.t`, then `sh b.t`.', '- [ ] **2. Again.** Run the command of step 1 again.');
    assert.equal(summary(steps[1]), 'AFTER');
  });

  it('reads a "Done when" item that points to a step, or has its output in a fence', () => {
    const { doneWhen } = taskWith(
      '`sh a.t` fails.',
      '## Done when\n\n- The command of step 1 prints `OK`.\n- `ls out` is exactly:\n\n  ```text\n  a\n  ```',
    );
    assert.deepEqual(doneWhen.map(summary), ['sh a.t => prints the line “OK”', 'ls out => prints exactly “a”']);
  });

  it('reads "Done when" items that name the gate or a clean tree without a command', () => {
    const { doneWhen } = taskWith(
      '`make gate` passes.',
      '## Done when\n\n- The gate passes with 11 tests.\n- The tree is clean.\n- The docs read well.',
    );
    assert.deepEqual(doneWhen.map(summary), [
      'make gate => passes; 11 tests',
      'git status --short => prints nothing',
      'AFTER',
    ]);
  });
});

describe('the task format page', () => {
  const page = readFileSync(new URL('../../docs/task-format.md', import.meta.url), 'utf8');
  const sentences = [...page.split('## Expectations')[1].matchAll(/^\| `` (.*?) ``/gm)].map(([, sentence]) => sentence);

  it('gives, and gave, only sentences that are read in full', () => {
    assert.ok(sentences.length > 5);
    assert.deepEqual(
      [...sentences, ...RELEASED].filter(
        (sentence) => !/ => | @\d/.test(read(sentence)) || /\| [A-Z]+$/.test(read(sentence)),
      ),
      [],
    );
  });
});
