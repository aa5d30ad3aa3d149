import assert from 'node:assert/strict';
import { rulesForPerson } from '../../server/src/core/plan/stop-rules.ts';
import { judge, taskWith } from '../support/steps.mjs';

const cargo = (target, passed, ignored = 0) =>
  `     Running tests/${target}.rs (target/debug/deps/${target}-0123456789abcdef)\n\nrunning ${passed + ignored} tests\n\n` +
  `test result: ok. ${passed} passed; 0 failed; ${ignored} ignored; 0 measured; 0 filtered out; finished in 0.00s\n`;
const unbuilt = (code, target) =>
  `error[${code}]: no such thing\nerror: could not compile \`a\` (test "${target}") due to 1 previous error\n`;
const raising = (...names) =>
  `${names.map((name, at) => `FAILED t.py::test_${at} - ${name}: no\n`).join('')}${names.length} failed in 0.01s\n`;
const tap = (...failures) =>
  `TAP version 13\n${failures
    .map(
      ([file, error], at) =>
        `not ok ${at + 1} - case ${at}\n  ---\n  location: '/t/${file}.test.js:${at + 1}:1'\n  error: '${error}'\n  stack: |-\n    ${error}\n  ...\n`,
    )
    .join(
      '',
    )}1..${failures.length}\n# tests ${failures.length}\n# pass 0\n# fail ${failures.length}\n# duration_ms 1\n`;
const stopIf = (rule) => `## Stop and report if\n\n- ${rule}`;

/** A step, then outputs with their exit status and the verdict that each must get. */
const CASES = [
  [
    '`cargo build --tests`: `a` does not compile. `b` still builds.',
    [unbuilt('E0599', 'a'), 101, 'held'],
    [unbuilt('E0599', 'a') + unbuilt('E0599', 'b'), 101, 'differs'],
  ],
  [
    '`make -k`: `build/a` is not made, while `build/b` builds.',
    ['cc -o build/b\nmake: *** [Makefile:3: build/a] Error 1\n', 2, 'held'],
    ['make: *** [Makefile:3: build/a] Error 1\nmake: *** [Makefile:3: build/b] Error 1\n', 2, 'differs'],
    ['cc -o build/a\nmake: *** [Makefile:3: build/c] Error 1\n', 2, 'differs'],
  ],
  [
    '`node --test`: the two tests of `a.test.js` fail. Nothing in `b.test.js` fails.',
    [tap(['a', 'boom'], ['a', 'boom']), 1, 'held'],
    [tap(['a', 'boom'], ['b', 'boom']), 1, 'differs'],
  ],
  [
    '`node --test` has three failures, each of them `bad entry`.',
    [tap(['a', 'bad entry'], ['a', 'bad entry'], ['a', 'bad entry']), 1, 'held'],
    [tap(['a', 'bad entry'], ['a', 'bad entry'], ['a', 'boom']), 1, 'differs'],
  ],
  [
    '`pytest -q` fails with an `ImportError`: no name `band`.',
    ["    from tax import RATE, band\nE   ImportError: cannot import name 'band' from 'tax'\n", 2, 'held'],
    ["    from tax import RATE, band\nE   ImportError: cannot import name 'RATE' from 'tax'\n", 2, 'unknown'],
    ["E   ImportError: cannot import name 'RATE' from 'tax'\n", 2, 'differs'],
  ],
  [
    '`cargo test` fails with two errors, each `E0599`.',
    [`error[E0599]: another\n${unbuilt('E0599', 'a')}`, 101, 'held'],
    [unbuilt('E0599', 'a'), 101, 'differs'],
  ],
  [
    '`cargo build --tests`. Neither `a` nor `b` compiles.',
    [unbuilt('E0599', 'a') + unbuilt('E0599', 'b'), 101, 'held'],
    [`   Compiling b\n${unbuilt('E0599', 'a')}`, 101, 'differs'],
  ],
  [
    '`pytest -q`: 2 tests fail, each on an assertion.',
    [raising('AssertionError', 'AssertionError'), 1, 'held'],
    [raising('AssertionError', 'KeyError'), 1, 'differs'],
  ],
  [
    '`cargo test`: the 3 in `a` pass, and `b` keeps its 4.',
    [cargo('a', 3) + cargo('b', 4), 0, 'held'],
    [cargo('a', 3) + cargo('b', 3), 0, 'differs'],
  ],
  [
    '`cargo test`: 4 pass in each.',
    [cargo('a', 4) + cargo('b', 4), 0, 'held'],
    [cargo('a', 5) + cargo('b', 3), 0, 'differs'],
    ['4 passed\n', 0, 'unknown'],
  ],
  [
    '`cargo test`: the 4 new tests pass, and so do the 3 in `b`.',
    [cargo('a', 4) + cargo('b', 3), 0, 'held'],
    [cargo('a', 5) + cargo('b', 3), 0, 'unknown'],
  ],
  [
    '`make gate`: 7 tests (4 in `a`, 3 in `b`).',
    ['7 passed in 0.01s\n', 0, 'unknown'],
    ['6 passed in 0.01s\n', 0, 'differs'],
    [cargo('a', 3) + cargo('b', 4), 0, 'differs'],
  ],
  ['`cargo test` runs the same 4.', [cargo('a', 4), 0, 'held'], [cargo('a', 3), 0, 'unknown']],
  [
    '`cargo test a` passes 2, with nothing filtered out.',
    [cargo('a', 2), 0, 'held'],
    [cargo('a', 2).replace('0 filtered', '1 filtered'), 0, 'differs'],
  ],
  [
    '`sh tests/run.sh` reports 5 passed for `band` and 3 for `edge`.',
    ['== band\n5 passed, 0 failed\n== edge\n3 passed, 0 failed\n', 0, 'held'],
    ['== band\n3 passed, 0 failed\n== edge\n5 passed, 0 failed\n', 0, 'differs'],
  ],
  ['`grep -c FEE a b` counts one line in each file.', ['a:1\nb:1\n', 0, 'held'], ['a:1\nb:2\n', 0, 'differs']],
  [
    '`go test ./a` fails, and ends in `[build failed]`.',
    ['a/a_test.go:3:1: undefined: F\nFAIL\ta [build failed]\nFAIL\n', 1, 'held'],
    ['--- FAIL: TestF\nFAIL\ta 0.1s\nFAIL\n', 1, 'differs'],
  ],
  [
    '`sh t.sh` exits 1, failing on `local prefix`.',
    ['FAIL local prefix\n', 1, 'held'],
    ['ok local prefix\nFAIL other\n', 1, 'unknown'],
  ],
  [
    '`pytest -q` fails. Both failures are `KeyError`.',
    [raising('KeyError', 'KeyError'), 1, 'held'],
    [raising('KeyError', 'TypeError'), 1, 'differs'],
  ],
  [
    '`sh t.sh` fails. A `TypeError` here is the wrong failure.',
    ['boom\n', 1, 'held'],
    ['TypeError: x\n', 1, 'differs'],
  ],
  [
    '`sh p.sh` prints `3`.',
    ['3\n', 0, 'held'],
    ['13\n', 0, 'differs'],
    ['3.5\n', 0, 'differs'],
    ['-3\n', 0, 'differs'],
    ['3\n', 1, 'differs'],
  ],
  [
    '`sh p.sh` prints `ok`.',
    ['\x1b[32mok\x1b[0m\r\n', 0, 'held'],
    ['not ok\n', 0, 'differs'],
    ['a\nok then\n', 0, 'unknown'],
  ],
  ['`sh p.sh` prints `1` and nothing else.', ['1\n', 0, 'held'], ['1\ndebug\n', 0, 'differs']],
  ['`sh p.sh` prints `a`, then `b`.', ['a\nb\n', 0, 'held'], ['b\na\n', 0, 'differs']],
  [
    '`grep -n TODO a.txt` prints nothing.',
    ['', 1, 'held'],
    ['1:TODO\n', 0, 'differs'],
    ['grep: a.txt: No such file\n', 2, 'differs'],
  ],
  ['`sh p.sh` prints nothing.', ['\n', 0, 'held'], ['', 1, 'differs']],
  ['`make gate`. Last line `gate: ok`.', ['x\ngate: ok\n\n', 0, 'held'], ['gate: ok\nskipped\n', 0, 'differs']],
  [
    '`pytest -q` ends with `5 passed`.',
    ['5 passed in 0.01s\n', 0, 'held'],
    ['5 passed, 1 skipped in 0.01s\n', 0, 'differs'],
    ['15 passed in 0.01s\n', 0, 'differs'],
  ],
  [
    '`make` prints no warning.',
    ['cc -Werror a.c\n0 warnings\n', 0, 'held'],
    ['a.c:1:1: warning: unused\n', 0, 'differs'],
    ['(node:1) DeprecationWarning: old\n', 0, 'differs'],
  ],
  [
    '`make t` fails with `E0599`.',
    [unbuilt('E0599', 'a'), 101, 'held'],
    [unbuilt('E0425', 'a'), 101, 'differs'],
    ['E0599\n', 0, 'differs'],
  ],
  [
    '`make t` fails.',
    ['AssertionError: 1 is not 2\n', 1, 'held'],
    ['boom\n', 1, 'unknown'],
    ['bash: make: command not found\n', 127, 'differs'],
    ["make: *** No rule to make target 't'.\n", 2, 'differs'],
  ],
  [
    '`make t` fails with `E0599`. No other error appears.',
    [unbuilt('E0599', 'a'), 101, 'held'],
    [unbuilt('E0599', 'a') + unbuilt('E0080', 'b'), 101, 'differs'],
  ],
  [
    '`make t`: `a` does not compile. Every other target builds.',
    [unbuilt('E0599', 'a'), 101, 'held'],
    [unbuilt('E0599', 'a') + unbuilt('E0599', 'b'), 101, 'differs'],
  ],
  [
    '`pytest -q`: both tests fail, each with `TypeError`.',
    [raising('TypeError', 'TypeError'), 1, 'held'],
    [`TypeError: again\n${raising('TypeError', 'NameError')}`, 1, 'differs'],
  ],
  [
    '`sh t.sh` exits 1. The bad ones are `upper` and `mixed`.',
    ['BAD upper\nBAD mixed\n', 1, 'held'],
    ['good upper\nBAD mixed\n', 1, 'differs'],
  ],
  [
    '`cargo test`: every test passes.',
    [cargo('a', 2), 0, 'held'],
    [cargo('a', 0), 0, 'differs'],
    ['done\n', 0, 'unknown'],
  ],
  [
    '`cargo test`: 2 in `a`, 3 in `b`.',
    [cargo('a', 2) + cargo('b', 3), 0, 'held'],
    [cargo('a', 3) + cargo('b', 2), 0, 'differs'],
    [cargo('a', 2), 0, 'unknown'],
  ],
  [
    '`make gate`. Test count 5.',
    [cargo('a', 2) + cargo('b', 3), 0, 'held'],
    [cargo('a', 4, 1), 0, 'differs'],
    ['5 tests passed\n', 0, 'held'],
    ['cases: 5 good, 0 bad\n', 0, 'held'],
  ],
];

describe('the verdict on a command', () => {
  for (const [step, ...outcomes] of CASES) {
    it(step, () => {
      const verdicts = outcomes.map(([output, exit]) => judge(step, output, exit));
      const isRead = taskWith(step).steps[0].reading.unread.length === 0;
      // Of a step with unread words, only what was read can differ.
      const wanted = outcomes.map(([, , verdict], at) => (isRead || verdicts[at] !== 'unknown' ? verdict : 'unknown'));
      assert.deepEqual(verdicts, wanted);
    });
  }

  it('hands a person each stop rule that adds no check', () => {
    const rules = ['anything warns', 'a test is skipped', 'step 1 takes all day', 'step 1 fails'];
    const left = (step) => rulesForPerson(taskWith(step, stopIf(rules.join('; '))));
    assert.deepEqual(left('`cargo test`: all pass.'), ['step 1 takes all day']);
    assert.deepEqual(left('`grep -c a b` prints `1`.'), rules.slice(0, 3));
  });

  it('takes a warning, a skip and extra output from the stop rules, and only from them', () => {
    const cases = [
      ['`cargo check` succeeds.', 'warning: unused\n', '`cargo check` warns'],
      ['`cargo test`: all pass.', cargo('a', 2, 1), 'a test is skipped'],
      ['`sh p.sh` prints `1`.', '1\ndebug\n', 'step 1 prints anything else'],
    ];
    for (const [step, output, rule] of cases)
      assert.deepEqual([judge(step, output), judge(step, output, 0, stopIf(rule))], ['held', 'differs'], rule);
  });
});
