// For each common wording: output that is sound, and the kinds of output at which a careful person would stop.
import assert from 'node:assert/strict';
import { judge } from '../support/steps.mjs';

const step = (command, expected) => `Run: \`${command}\`\nExpected: ${expected}`;

const vitest = (files, total) =>
  `\n RUN  v3.2.4 /p\n\n${files.join('\n')}\n\n Test Files  1 passed (1)\n      Tests  ${total}\n`;
const pytest = (rows, total) =>
  `=== test session starts ===\ncollected 3 items\n\n${rows.join('\n')}\n\n=== ${total} in 0.10s ===\n`;
const raised = (source, ...errors) =>
  errors.map((error, at) => `____ test_${at} ____\n\n>       ${source}\nE       ${error}\n\nt.py:3: Error\n`).join('') +
  `=== ${errors.length} failed in 0.10s ===\n`;
const goTests = (...rows) =>
  `${rows.map(([result, name]) => `=== RUN   ${name}\n--- ${result}: ${name} (0.00s)\n`).join('')}PASS\nok  \tex/a\t0.01s\n`;
const goUnbuilt = (...messages) =>
  `# ex/a [ex/a.test]\n${messages.map((message) => `a/a_test.go:9:2: ${message}\n`).join('')}FAIL\tex/a [build failed]\nFAIL\n`;
const GO_OK = 'ok  \tex/a\t0.01s\n';
const GO_IDLE = 'ok  \tex/b\t0.01s [no tests to run]\n';
const ONE_FILE = vitest([' ✓ src/a.test.ts (2 tests) 3ms'], '2 passed (2)');

/** A step, then outputs with their exit status and the verdict that each must get. */
const CASES = [
  [step('sh deploy.sh', 'success'), ['done\n', 0, 'held'], ['ERROR no such host\ndone\n', 0, 'unknown']],
  [step('pnpm --filter web build', 'PASS'), ['No projects matched the filters\n', 0, 'unknown']],
  ['`sh p.sh` prints `4`.', ['4\nTypeError: x is null\n', 0, 'unknown']],
  ['`sh p.sh` exits 1.', ['error: no input\n', 1, 'held'], ['Traceback (most recent call last):\n', 1, 'unknown']],
  [step('grep -c old a b', '`0`'), ['a:0\nb:2\n', 0, 'unknown']],
  [
    step('npm test -- cart', 'PASS'),
    [vitest([' ✓ x.test.ts (3 tests | 1 skipped) 3ms'], '2 passed | 1 skipped (3)'), 0, 'unknown'],
  ],
  [step('go test ./... -run TestA', 'PASS'), [GO_OK + GO_IDLE, 0, 'held'], [GO_IDLE, 0, 'differs']],
  [step('go test ./a ./b -run TestA', 'PASS'), [GO_OK + GO_IDLE, 0, 'unknown'], [GO_OK, 0, 'unknown']],
  [step('go test ./a/... && go test ./b/... -run X', 'PASS'), [GO_OK + GO_IDLE, 0, 'unknown']],
  [
    step("go test ./a -v -run 'TestA|TestB'", 'PASS'),
    [goTests(['PASS', 'TestA'], ['PASS', 'TestB']), 0, 'held'],
    [goTests(['PASS', 'TestA']), 0, 'unknown'],
    [goTests(['PASS', 'TestA'], ['SKIP', 'TestB']), 0, 'unknown'],
  ],
  [
    step('npx vitest run src/a.test.ts src/b.test.ts', 'PASS'),
    [vitest([' ✓ src/a.test.ts (2 tests) 3ms', ' ✓ src/b.test.ts (1 test) 3ms'], '3 passed (3)'), 0, 'held'],
    [ONE_FILE, 0, 'unknown'],
  ],
  [step('npm test -- src/b.test.ts', 'PASS'), [`\n> p@1 test\n> vitest run src/b.test.ts\n${ONE_FILE}`, 0, 'unknown']],
  [
    step('npm test', 'PASS'),
    [vitest([' ✓ src/a.test.ts (9 tests | 1 skipped) 3ms'], '8 passed | 1 skipped (9)'), 0, 'held'],
    [vitest([' ✓ src/a.test.ts (9 tests | 8 skipped) 3ms'], '1 passed | 8 skipped (9)'), 0, 'unknown'],
    ['No test files found, exiting with code 0\n', 0, 'differs'],
    ['done\n', 0, 'unknown'],
  ],
  [
    '**1. Add `test_tax`, and run it.** `pytest -v` passes.',
    [
      pytest(['t.py::test_a PASSED', 't.py::test_b PASSED', 't.py::test_tax SKIPPED'], '2 passed, 1 skipped'),
      0,
      'unknown',
    ],
  ],
  [
    step('pytest tests/test_a.py', 'PASS'),
    [pytest(['tests/test_a.py ...'], '3 passed'), 0, 'held'],
    [pytest(['tests/test_a.py ..s'], '2 passed, 1 skipped'), 0, 'unknown'],
    [pytest(['tests/test_a.py ..x'], '2 passed, 1 xfailed'), 0, 'unknown'],
  ],
  [step('pytest -q || true', 'PASS'), ['1 failed, 2 passed in 0.10s\n', 0, 'differs']],
  ['Run `pytest -q`.', ['2 passed in 0.10s\n', 0, 'held'], ['2 skipped in 0.10s\n', 0, 'unknown']],
  [step('pytest -q', 'all 2 tests pass'), ['2 passed, 1 skipped in 0.10s\n', 0, 'unknown']],
  [
    step('npm test', 'all login tests pass'),
    [ONE_FILE, 0, 'unknown'],
    [ONE_FILE.replace('a.test', 'login.test'), 0, 'held'],
  ],
  [step('npm run build', 'all tests pass'), ['built\n', 0, 'unknown']],
  [step('npm run build', 'PASS'), ['built\n', 0, 'held'], ['error: half built\n', 0, 'unknown']],
  [step('npm run build && npm test', 'PASS'), ['built\n', 0, 'unknown']],
  [step('sh check.sh', 'PASS'), ['FAIL\n', 0, 'unknown']],
  [step('gofmt -l .', 'PASS'), ['', 0, 'held'], ['a/a.go\n', 0, 'differs']],
  [step('go test ./...', 'all 2 packages pass'), [GO_OK + GO_OK, 0, 'held'], [GO_OK + GO_IDLE, 0, 'unknown']],
  [step('npm test', 'no new failures'), [vitest([], '1 failed | 1 passed (2)'), 1, 'unknown']],
  [step('npm test', 'PASS (or fails on a Mac)'), [vitest([], '1 failed | 1 passed (2)'), 1, 'unknown']],
  [step('npm test', 'PASS (nothing calls it yet)'), [vitest([], '1 failed | 1 passed (2)'), 1, 'differs']],
  [step('npm test', 'PASS. If it fails, look at the log.'), [vitest([], '1 failed | 1 passed (2)'), 1, 'differs']],
  [
    step('black .', 'clean'),
    ['All done! ✨\n3 files left unchanged.\n', 0, 'held'],
    ['reformatted a.py\n\nAll done! ✨\n1 file reformatted.\n', 0, 'unknown'],
  ],
  [step('git status --short', 'clean'), ['', 0, 'held'], [' M a.js\n', 0, 'unknown']],
  [
    step('npm run lint', 'no warnings'),
    ['\n> p@1 lint\n> eslint --max-warnings 9 .\n\n', 0, 'held'],
    ['a.js:3:1: x is unused\n', 0, 'unknown'],
    ['⚠ slow import\n', 0, 'unknown'],
  ],
  [step('npm run typecheck', 'no output'), ['\n> p@1 typecheck\n> tsc\n\n', 0, 'held']],
  [step('grep a x && grep b y', 'no matches'), ['', 1, 'unknown']],
  [step('cd src && grep -r a . | grep -v b', 'no matches'), ['', 1, 'held'], ['', 2, 'differs']],
  [step('grep -c a x', '2 matches'), ['2\n', 0, 'held'], ['3\n', 0, 'differs']],
  [step('grep a x', 'nothing of the old name'), ['', 1, 'unknown']],
  [step('sh p.sh; echo $?', '`2`'), ['2\n', 2, 'held'], ['1\n', 1, 'differs']],
  ['`sh p.sh` does not print `SKIP`.', ['SKIPPED a\n', 0, 'differs'], ['skip a\n', 0, 'unknown'], ['ok\n', 0, 'held']],
  ['`ls` lists `a.js`.', ['a.js\nb.js\n', 0, 'held'], ['a.js.bak\ndata.js\n', 0, 'differs']],
  [
    'Run: `sh p.sh`\nExpected output:\n\n```text\nrows: 3\n```',
    ['rows: 3\n', 0, 'held'],
    ['rows: 3\nand a trace\n', 0, 'unknown'],
    ['rows: 4\n', 0, 'unknown'],
    ['nothing\n', 0, 'differs'],
  ],
  [
    step('pytest', 'FAIL'),
    [raised('f()', 'assert 1 == 2'), 1, 'held'],
    [raised('f()', "NameError: name 'f' is not defined"), 1, 'held'],
    [raised('pytest.raises(E)', "NameError: name 'pytest' is not defined"), 1, 'unknown'],
    [raised('f()', 'assert 1 == 2', 'ConnectionError: refused'), 1, 'unknown'],
    ['no tests ran in 0.01s\n', 5, 'unknown'],
    ['2 passed in 0.10s\n', 0, 'differs'],
  ],
  [step('pytest a && pytest b', 'FAIL'), [raised('f()', 'assert 1 == 2'), 1, 'unknown']],
  [
    step('pytest', 'FAIL with `band`'),
    [raised('f()', "KeyError: 'band'"), 1, 'held'],
    [raised('band()', "KeyError: 'rate'"), 1, 'unknown'],
    [raised('f()', "KeyError: 'rate'"), 1, 'differs'],
  ],
  [step('pytest', 'FAIL with "no such band"'), [raised('f()', "KeyError: 'band'"), 1, 'unknown']],
  [
    step('go test ./a', 'FAIL — `Cart.Total` and `Tax` undefined'),
    [goUnbuilt('c.Total undefined (type Cart has no field or method Total)', 'undefined: Tax'), 1, 'held'],
    [goUnbuilt('undefined: Tax'), 1, 'unknown'],
    [goUnbuilt('undefined: Total', 'undefined: Tax', 'undefined: require'), 1, 'unknown'],
  ],
  [
    step('go test ./a', 'FAIL because `Cart` is not defined'),
    [goUnbuilt('c.Total undefined (type Cart has no field or method Total)'), 1, 'unknown'],
    [goUnbuilt('undefined: NewCart'), 1, 'unknown'],
  ],
  [
    step('go test ./a', 'compile error'),
    [goUnbuilt('undefined: Tax'), 1, 'held'],
    [goUnbuilt('syntax error: unexpected }'), 1, 'unknown'],
    ['--- FAIL: TestA (0.00s)\n    a_test.go:9: got 1\nFAIL\nFAIL\tex/a\t0.01s\n', 1, 'differs'],
  ],
  [
    step('node tax.test.js', 'FAIL with module not found'),
    ["Error: Cannot find module './tax'\n", 1, 'held'],
    ["Error: Cannot find module 'chai'\n", 1, 'unknown'],
  ],
];

describe('sound and unsound output', () => {
  for (const [words, ...outcomes] of CASES) {
    it(words.replaceAll('\n', ' '), () =>
      assert.deepEqual(
        outcomes.map(([output, exit]) => judge(words, output, exit)),
        outcomes.map((outcome) => outcome[2]),
      ),
    );
  }
});
