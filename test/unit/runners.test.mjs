import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { MOST_TARGETS, MOST_TESTS } from '../../server/src/core/runners/ledger.ts';
import { TestCounter } from '../../server/src/core/runners/test-counter.ts';

// Every fixture is a real runner's output, saved by record.sh in that folder.
const FIXTURES = new URL('../fixtures/runners/', import.meta.url);
const fixture = (name) => readFileSync(new URL(`${name}.txt`, FIXTURES), 'utf8');
const linesOf = (text) => text.match(/[^\n]*\n/g);

function count(...chunks) {
  const counter = new TestCounter();
  for (const chunk of chunks) counter.write(chunk);
  return counter.result();
}

const tally = ({ passed, failed, skipped }) => `${passed}/${failed}/${skipped}`;

/** `passed/failed/skipped`, then `uncounted`, the targets and the broken ones. */
function summary(run) {
  if (!run) return undefined;
  const targets = [...run.targets].map(([name, counts]) => `${name} ${tally(counts)}`);
  const broken = run.broken.map((name) => `broken ${name}`);
  return [tally(run) + (run.counted ? '' : ' uncounted'), ...targets, ...broken].join(', ');
}

const CARGO = 'src/lib.rs 1/0/1, tests/api.rs 2/0/0';
const GO = 'calc/docs 0/0/0, calc/math 2/0/1';
const NODE = '3/0/2, deep 1/0/0, math 2/0/2';
const PYTEST = '4/2/2, tests/test_fail.py 1/2/0, tests/test_pass.py 3/0/2';
const UNITTEST = '2/0/2, test_pass 2/0/2, test_pass.Math 1/0/2, test_pass.Text 1/0/0';

const EXPECTED = {
  'cargo/pass': `4/0/1, ${CARGO}, Doc-tests calc 1/0/0`,
  'cargo/fail': `5/1/1, ${CARGO}, tests/bad.rs 1/1/0, Doc-tests calc 1/0/0`,
  'cargo/abort': `4/1/1 uncounted, ${CARGO}, Doc-tests calc 1/0/0`,
  'cargo/doctests': '2/0/0, Doc-tests calc 2/0/0',
  'cargo/nocapture': '2/0/0, tests/api.rs 2/0/0',
  'cargo/quiet': '4/0/1',
  'cargo/quiet-fail': '1/1/0',
  'cargo/zero': '0/0/0, src/lib.rs 0/0/0, tests/api.rs 0/0/0',
  'cargo/broken': '0/0/0, broken bad',
  'cargo/broken-lib': '0/0/0, broken calc',
  'cargo/build-error': undefined,

  'go/pass': '1/0/0 uncounted, calc/docs 0/0/0, calc/math 1/0/0',
  'go/cover': '1/0/0 uncounted, calc/docs 0/0/0, calc/math 1/0/0',
  'go/pass-verbose': `2/0/1, ${GO}`,
  'go/fail': '1/1/0 uncounted, calc/docs 0/0/0, calc/math 1/0/0',
  'go/fail-verbose': `3/1/1, ${GO}, calc/parser 1/1/0`,
  'go/exit-verbose': '1/1/0 uncounted',
  'go/zero': '0/0/0, calc/docs 0/0/0, calc/math 0/0/0',
  'go/zero-verbose': '0/0/0, calc/docs 0/0/0, calc/math 0/0/0',
  'go/broken': `2/0/1, ${GO}, broken calc/parser`,

  'jest/pass': '4/0/2',
  'jest/single': '3/0/1, pass.test.js 3/0/1',
  'jest/verbose': '5/1/2, fail.test.js 1/1/0, pass.test.js 3/0/1, todo.test.js 1/0/1',
  'jest/fail': '4/1/1',
  'jest/zero': '0/0/0',
  'jest/empty': '0/0/0, broken empty.test.js',
  'jest/broken': '3/0/1, broken broken.test.js',

  'mocha/pass': '3/0/1',
  'mocha/fail': '4/1/1',
  'mocha/dot': '4/1/1',
  'mocha/tap': '4/1/1',
  'mocha/noisy': '1/0/0',
  'mocha/zero': '0/0/0',
  'mocha/broken': undefined,

  'node/direct': NODE,
  'node/tap-pass': NODE,
  'node/spec-pass': NODE,
  'node/tap-fail': '3/2/1, math 1/1/0',
  'node/spec-fail': '3/2/1',
  'node/tap-filtered': '1/0/0, deep 0/0/0, math 0/0/0',
  'node/spec-filtered': '1/0/0, deep 0/0/0, math 0/0/0',
  'node/tap-zero': '0/0/0, /project/empty.test.mjs 0/0/0, nothing 0/0/0',
  'node/spec-zero': '0/0/0',
  'node/tap-broken': `${NODE}, broken /project/broken.test.mjs`,
  'node/spec-broken': `${NODE}, broken /project/broken.test.mjs`,

  'prove/pass': '6/0/0',
  'prove/single': '2/0/0, t/plain.t 2/0/0',
  'prove/pass-verbose': '4/0/2, t/pass.t 2/0/2, t/plain.t 2/0/0',
  'prove/fail': '3/1/0, t/fail.t 1/1/0',
  'prove/fail-verbose': '3/1/0, t/fail.t 1/1/0, t/plain.t 2/0/0',
  'prove/short': '3/1/0, t/short.t 1/1/0',
  'prove/short-verbose': '3/1/0, t/short.t 1/1/0, t/plain.t 2/0/0',
  'prove/zero': '0/0/0',
  'prove/broken': '2/0/0, broken t/broken.t',
  'prove/broken-verbose': '2/0/0, t/plain.t 2/0/0, broken t/broken.t',

  'pytest/pass': '3/0/2, tests/test_pass.py 3/0/2',
  'pytest/fail': PYTEST,
  'pytest/verbose': PYTEST,
  'pytest/quiet': '4/2/2',
  'pytest/nocapture': '4/2/2',
  'pytest/silent': '3/0/2 uncounted',
  'pytest/wrapped': '150/0/0, many/test_many.py 150/0/0',
  'pytest/deselected': '1/0/0, tests/test_pass.py 1/0/0',
  'pytest/skipped-module': '3/0/3, tests/test_pass.py 3/0/2',
  'pytest/nested': '0/1/0, nested/test_outer.py 0/1/0',
  'pytest/zero': '0/0/0',
  'pytest/zero-quiet': '0/0/0',
  'pytest/collect-only': undefined,
  'pytest/broken': '0/0/0, broken broken/test_broken.py',
  'pytest/broken-quiet': '4/2/2, broken broken/test_broken.py',

  'tap/pass': '2/0/2',
  'tap/plain': '2/0/0',
  'tap/fail': '1/1/0',
  'tap/short': '1/1/0',
  'tap/bail': '1/1/0 uncounted',
  'tap/none': '0/0/0',

  'unittest/pass': '2/0/2',
  'unittest/pass-verbose': UNITTEST,
  'unittest/fail': '1/2/0',
  'unittest/fail-verbose': '1/2/0, test_fail 1/2/0, test_fail.Parser 1/2/0',
  'unittest/sub': '1/1/0',
  'unittest/sub-verbose': '1/1/0, test_sub 1/1/0, test_sub.Cases 1/1/0',
  'unittest/setup': '1/1/0',
  'unittest/setup-verbose': '1/1/0, test_setup 1/1/0, test_setup.Up 1/0/0, test_setup.Down 0/1/0',
  'unittest/skip': '1/0/1',
  'unittest/skip-verbose': '1/0/1, test_skip 1/0/1, test_skip.Down 0/0/1, test_skip.Up 1/0/0',
  'unittest/zero': '0/0/0',
  'unittest/broken': '2/0/2, broken test_broken',
  'unittest/broken-verbose': `${UNITTEST}, broken test_broken`,

  'vitest/pass': '4/0/2, pass.test.js 3/0/1, todo.test.js 1/0/1',
  'vitest/single': '3/0/1, pass.test.js 3/0/1',
  'vitest/verbose': '5/1/2, pass.test.js 3/0/1, fail.test.js 1/1/0, todo.test.js 1/0/1',
  'vitest/fail': '4/1/1, fail.test.js 1/1/0, pass.test.js 3/0/1',
  'vitest/dot': '4/1/1',
  'vitest/zero': '0/0/0',
  'vitest/empty': '0/0/0, broken empty.test.js',
  'vitest/broken': '3/0/1, pass.test.js 3/0/1, broken broken.test.js',

  'bun/broken': '3/0/1, pass.test.js 3/0/1, broken broken.test.js',
  'bun/fail': '4/1/1, fail.test.js 1/1/0, pass.test.js 3/0/1',
  'bun/filtered': '0/0/0',
  'bun/pass': '4/0/2, pass.test.js 3/0/1, todo.test.js 1/0/1',
  'bun/quiet': '4/1/1',
  'bun/skipped': '0/0/1, pass.test.js 0/0/1',
  'bun/zero': '0/0/0',
  'deno/broken': '2/0/1, pass_test.js 2/0/1, broken broken_test.js',
  'deno/dot': '2/0/1',
  'deno/fail': '3/1/1, fail_test.js 1/1/0, pass_test.js 2/0/1',
  'deno/pass': '2/0/1, pass_test.js 2/0/1',
  'deno/zero': '0/0/0',
  'maven/fail': '3/2/1, shop.MathTest 1/0/1, shop.ParserTest 1/2/0, shop.TextTest 1/0/0',
  'maven/filtered': '0/0/0',
  'maven/pass': '2/0/1, shop.MathTest 1/0/1, shop.TextTest 1/0/0',
  'maven/skipped': '0/0/0',
  'maven/zero': '0/0/0',
  'nextest/fail': '3/1/1, calc 1/0/0, calc::api 2/0/0, calc::bad 0/1/0',
  'nextest/nocapture': '3/0/1, calc 1/0/0, calc::api 2/0/0',
  'nextest/one': '1/0/3, calc::api 1/0/0',
  'nextest/pass': '3/0/1, calc 1/0/0, calc::api 2/0/0',
  'nextest/zero': '0/0/4',
  'node24/spec-one': '1/0/0, math 1/0/0, b.test.mjs 0/0/0',
  'node24/spec-pass': '2/0/1, math 1/0/1',
  'node24/spec-zero': '0/0/0 uncounted, a.test.mjs 0/0/0, b.test.mjs 0/0/0',
  'node24/tap-one': '1/0/0, math 1/0/0, b.test.mjs 0/0/0',
  'node24/tap-pass': '2/0/1, math 1/0/1',
  'node24/tap-zero': '0/0/0, a.test.mjs 0/0/0, b.test.mjs 0/0/0, checks/plain.mjs 0/0/0',
  'playwright/broken': '0/0/0',
  'playwright/dot': '2/0/1',
  'playwright/fail': '3/1/1, fail.spec.js 1/1/0, pass.spec.js 2/0/1',
  'playwright/flaky': '1/0/0',
  'playwright/line': '3/1/1',
  'playwright/pass': '2/0/1, pass.spec.js 2/0/1',
  'playwright/skipped': '0/0/1, pass.spec.js 0/0/1',
  'playwright/zero': '0/0/0',
  'summaries/ctest-fail': '1/1/1',
  'summaries/ctest-skipped': '0/0/1',
  'summaries/ctest-zero': '0/0/0',
  'summaries/minitest-fail': '1/1/1',
  'summaries/minitest-zero': '0/0/0',
  'summaries/phpunit-fail': '1/1/1',
  'summaries/phpunit-pass': '1/0/0',
  'summaries/phpunit-zero': '0/0/0',
  'summaries/rspec-fail': '1/1/1',
  'summaries/rspec-zero': '0/0/0',
  'workspaces/bun': '6/0/3, cart.test.js 2/0/1, web.test.js 2/0/1',
  'workspaces/concurrently': '6/0/3, cart.test.js 2/0/1, web.test.js 2/0/1',
  'workspaces/lerna': '6/0/3, web.test.js 2/0/1, cart.test.js 2/0/1',
  'workspaces/npm': '6/0/3, cart.test.js 2/0/1, web.test.js 2/0/1',
  'workspaces/nx-stream': '6/0/3, cart.test.js 2/0/1, web.test.js 2/0/1',
  'workspaces/nx': '6/0/3, web.test.js 2/0/1, cart.test.js 2/0/1',
  'workspaces/pnpm': '6/0/3, cart.test.js 2/0/1, web.test.js 2/0/1',
  'workspaces/turbo': '6/0/3, cart.test.js 2/0/1, web.test.js 2/0/1',
};

const NAMED = {
  'cargo/fail': {
    failed: ['wrong'],
    passed: ['first', 'good', 'panics', 'src/lib.rs - add (line 1)', 'tests::adds'],
    skipped: ['tests::huge'],
  },
  'bun/fail': {
    failed: ['parser > wrong'],
    passed: ['math > adds', 'math > deep > nests', 'parser > reads', 'text > joins'],
    skipped: ['math > later'],
  },
  'deno/fail': { failed: ['wrong'], passed: ['adds', 'one', 'reads', 'table', 'two'], skipped: ['later'] },
  'maven/fail': { failed: ['raises', 'wrong'] },
  'nextest/fail': { failed: ['wrong'], passed: ['first', 'second', 'tests::adds'] },
  'playwright/fail': { failed: ['wrong'], passed: ['closes', 'reads', 'shop › opens'], skipped: ['shop › later'] },
  'playwright/flaky': { passed: ['wobbles'] },
  'cargo/quiet-fail': { failed: ['wrong'] },
  'go/pass-verbose': { passed: ['TestAdds', 'TestTable', 'TestTable/one', 'TestTable/two'], skipped: ['TestLater'] },
  'go/fail': { failed: ['TestWrong'] },
  'jest/fail': { failed: ['wrong'] },
  'jest/verbose': {
    failed: ['wrong'],
    passed: ['adds', 'joins', 'nests', 'now', 'reads'],
    skipped: ['later', 'some day'],
  },
  'mocha/fail': { failed: ['wrong'], passed: ['adds', 'joins', 'nests', 'reads'], skipped: ['later'] },
  'mocha/noisy': { passed: ['first'] },
  'node/tap-pass': { passed: ['adds', 'alone', 'nests #1'], skipped: ['later', 'some day'] },
  'node/tap-fail': { failed: ['slow', 'wrong'], passed: ['adds', 'child', 'parent'], skipped: ['unfinished'] },
  'node/spec-fail': { failed: ['slow', 'wrong'], passed: ['adds', 'child'], skipped: ['unfinished'] },
  'node/tap-zero': {},
  'node/spec-zero': {},
  'prove/fail-verbose': { failed: ['wrong'], passed: ['joins', 'reads', 'splits'] },
  'pytest/quiet': { failed: ['tests/test_fail.py::test_setup', 'tests/test_fail.py::test_wrong'] },
  'pytest/verbose': {
    failed: ['tests/test_fail.py::test_setup', 'tests/test_fail.py::test_wrong'],
    passed: [
      'tests/test_fail.py::test_reads',
      'tests/test_pass.py::TestText::test_joins[a b]',
      'tests/test_pass.py::TestText::test_joins[c]',
      'tests/test_pass.py::test_adds',
    ],
    skipped: ['tests/test_pass.py::test_known', 'tests/test_pass.py::test_later'],
  },
  'tap/pass': { passed: ['adds', 'group', 'one', 'two'], skipped: ['known'] },
  'unittest/fail-verbose': {
    failed: ['test_fail.Parser.test_raises', 'test_fail.Parser.test_wrong'],
    passed: ['test_fail.Parser.test_reads'],
  },
  'vitest/fail': { failed: ['parser > wrong'], passed: ['parser > reads'] },
};

function names(run) {
  const byOutcome = {};
  for (const name of [...run.tests.keys()].sort()) (byOutcome[run.tests.get(name)] ??= []).push(name);
  return byOutcome;
}

describe('counting tests', () => {
  it('has an expectation for every fixture', () => {
    const files = readdirSync(FIXTURES, { recursive: true }).filter(
      (file) => file.endsWith('.txt') && !file.startsWith('failures'),
    );
    assert.deepEqual(files.map((file) => file.slice(0, -4).replace('\\', '/')).sort(), Object.keys(EXPECTED).sort());
  });

  for (const [name, expected] of Object.entries(EXPECTED)) {
    it(`reads ${name}, however it is chunked`, () => {
      const whole = count(fixture(name));
      assert.equal(summary(whole), expected);
      const lines = linesOf(fixture(name));
      const polled = new TestCounter();
      for (const line of lines) {
        polled.write(line);
        polled.result();
      }
      assert.deepEqual(polled.result(), whole);
    });
  }

  for (const [name, expected] of Object.entries(NAMED)) {
    it(`names the tests in ${name}`, () => assert.deepEqual(names(count(fixture(name))), expected));
  }

  it('sums any two runs, counting neither twice', () => {
    const runs = Object.keys(EXPECTED)
      .filter((name) => EXPECTED[name] !== undefined)
      .map((name) => ({ name, text: fixture(name), run: count(fixture(name)) }));
    const wrong = [];
    // Each run goes before and after one run of every other kind.
    const samples = runs.filter(({ name }) => /[/-](?:fail|noisy)$|^tap\/|turbo/.test(name));
    for (const first of runs) {
      for (const second of samples.includes(first) ? runs : samples) {
        const sum = (outcome) => first.run[outcome] + second.run[outcome];
        const expected = `${sum('passed')}/${sum('failed')}/${sum('skipped')} ${first.run.counted && second.run.counted}`;
        const both = count(first.text, second.text);
        const targets = new Set([...first.run.targets.keys(), ...second.run.targets.keys()]);
        if (`${tally(both)} ${both.counted}` !== expected || both.targets.size !== targets.size) {
          wrong.push(`${first.name} + ${second.name}: ${summary(both)}`);
        }
      }
    }
    // A test's stray `ok 1` before a leading plan is ambiguous, and is reported as such.
    assert.deepEqual(wrong, ['mocha/noisy + tap/pass: 4/0/2 uncounted', 'mocha/noisy + tap/short: 3/1/0 uncounted']);
  });

  it('reads every run behind a prefix as it does without one', () => {
    for (const name of Object.keys(EXPECTED).filter((name) => !name.startsWith('workspaces'))) {
      const prefixed = linesOf(`cache miss\n${fixture(name)}`).map((line) => `web:test: ${line}`);
      assert.deepEqual(count(...prefixed), count(fixture(name)), name);
    }
  });

  it("adds a package's home-made summary to another's run", () => {
    const prefixed = (name, text) => linesOf(`cache miss\n${text}`).map((line) => `${name}:test: ${line}`);
    assert.equal(
      summary(count(...prefixed('a', fixture('mocha/pass')), ...prefixed('b', '9 tests passed\n'))),
      '12/0/1',
    );
  });

  // These two need a package registry to run, so their lines are written from their documented formats.
  it('reads the summaries of dotnet and Gradle', () => {
    const dotnet =
      'Failed!  - Failed:     1, Passed:     2, Skipped:     1, Total:     4, Duration: 9 ms - A.dll (net8.0)\n';
    assert.equal(summary(count(dotnet, dotnet)), '4/2/2');
    assert.equal(
      summary(count('Test summary: total: 3, failed: 0, succeeded: 2, skipped: 1, duration: 0.8s\n')),
      '2/0/1',
    );
    assert.equal(summary(count('No test matches the given testcase filter `Name=x` in A.dll\n')), '0/0/0');
    assert.equal(summary(count('5 tests completed, 1 failed, 1 skipped\n')), '3/1/1');
  });

  it('reads output that was cut by tail or grep without inventing a count', () => {
    const tail = (name, length) => summary(count(...linesOf(fixture(name)).slice(-length)));
    assert.equal(tail('node/tap-pass', 9), '3/0/2');
    assert.equal(tail('tap/plain', 2), '1/0/0 uncounted');
    assert.equal(tail('pytest/fail', 1), '4/2/2');
    assert.equal(tail('cargo/quiet', 2), '1/0/0');
    assert.equal(tail('go/pass-verbose', 5), '1/0/0 uncounted, calc/math 1/0/0');
    const grepped = linesOf(fixture('node/tap-pass')).filter((line) => /^# (pass|fail)/.test(line));
    assert.equal(summary(count(...grepped)), '3/0/0');
  });
});

describe('counting tests from a home-made summary', () => {
  const CASES = [
    ['9 tests passed', '9/0/0'],
    ['All 9 tests passed!', '9/0/0'],
    ['=== 9 tests passed in 0.3s ===', '9/0/0'],
    ['9 tests, 1 failed in 0.3s', '8/1/0'],
    ['12 passed, 0 failed, 1 skipped', '12/0/1'],
    ['Results: 12 passed, 2 failed (14 total)', '12/2/0'],
    ['passed: 7 failed: 0', '7/0/0'],
    ['Tests: 5 passed, 1 failed', '5/1/0'],
    ['Passed: 7 tests, Failed: 1', '7/1/0'],
    ['5 ok, 1 failed', '5/1/0'],
    ['test 1 passed\ntest 2 passed\n2 tests passed', '2/0/0'],
    ['PASS 1\nPASS 2\n2 tests passed', '2/0/0'],
    ['PASS=7 FAIL=1', '7/1/0'],
    ['Total: 8\nPassed: 7\nFailed: 1', '7/1/0'],
    ['7/7 passed', '7/0/0'],
    ['7 of 8 tests passed', '7/1/0'],
    ['1 of 8 tests failed', '7/1/0'],
    ['14 tests, 0 failures', '14/0/0'],
    ['5 runs, 12 assertions, 1 failures, 0 errors, 1 skips', '3/1/1'],
    ['9 checks, 1 failed', '8/1/0'],
    ['Tests run: 5, Failures: 0, Errors: 0, Skipped: 1', '4/0/1'],
    ['OK (5 tests)', '5/0/0'],
    ['OK (1 test)', '1/0/0'],
    ['OK (5 tests, 12 assertions)', '5/0/0'],
    ['0 tests passed', '0/0/0'],
    ['ok 1 - adds\nok 2 - joins\n2 tests passed', '2/0/0'],

    ['parser: 3 passed', '3/0/0, parser 3/0/0'],
    ['parser: 3 passed\nlexer: 4/5 passed', '7/1/0, parser 3/0/0, lexer 4/1/0'],
    ['parser: 3 passed\nlexer: 4 passed\n7 tests passed', '7/0/0, parser 3/0/0, lexer 4/0/0'],
    ['parser: 3 passed\nTOTAL: 3 passed, 0 failed', '3/0/0, parser 3/0/0'],
    ['parser: 3 passed\ntotal: 9 passed', '9/0/0, parser 3/0/0'],
    ['a: 1 passed\nb: 2 passed\nc: 3 passed\n6 passed', '6/0/0, a 1/0/0, b 2/0/0, c 3/0/0'],
    ['a: 3 passed\n3 passed\na: 3 passed\n3 passed', '6/0/0, a 6/0/0'],
    ['9 tests passed\n9 tests passed', '18/0/0'],
    ['3 passed\n4 passed\nTotal: 7 passed', '7/0/0'],

    ['parser: 3 passed\n9 tests passed', '9/0/0 uncounted, parser 3/0/0'],
    ['3 passed\n4 passed\n7 passed', '14/0/0 uncounted'],
    ['7/7 passed\nAll 7 tests passed', '14/0/0 uncounted'],
    ['12 passed\nTotal: 40', '12/0/0 uncounted'],
    ['5 tests, 3 passed, 1 failed', '3/1/0 uncounted'],
    ['2 tests failed', '0/2/0 uncounted'],

    ['12 passed\n3 errors', '12/0/0'],
    ['All tests passed', undefined],
    ['status: 200 OK', undefined],
    ['running 5 tests', undefined],
    ['3 errors in 0.5s', undefined],
    ['0 errors, 2 warnings', undefined],
    ['expected 9 tests passed but the build broke', undefined],
    ['echo "9 tests passed"', undefined],
    ['Test Suites: 2 passed, 2 total', undefined],
  ];
  for (const [output, expected] of CASES) {
    it(`reads ${JSON.stringify(output)}`, () => {
      assert.equal(summary(count(`${output}\n`)), expected);
      assert.deepEqual(count(...linesOf(`${output}\n`)), count(`${output}\n`));
    });
  }

  it('names tests, but does not take their number for a total', () => {
    const run = count('ok adds\nPASS joins words\nFAIL: splits\n[SKIP] later\n');
    assert.equal(summary(run), '2/1/1 uncounted');
    assert.deepEqual(names(run), { failed: ['splits'], passed: ['adds', 'joins words'], skipped: ['later'] });
  });

  it('gives way to a real runner', () => {
    assert.equal(summary(count('9 tests passed\n', fixture('mocha/pass'), '3 tests passed\n')), '3/0/1');
  });
});

describe('counting tests in huge output', () => {
  it('keeps exact totals and every failure when there are too many names', () => {
    const size = MOST_TESTS * 2;
    const passes = Array.from({ length: size }, (_, index) => `ok ${index + 1} - test ${index}\n`);
    const run = count(passes.join(''), `not ok ${size + 1} - last\n1..${size + 1}\n`);
    assert.equal(summary(run), `${size}/1/0`);
    assert.equal(run.tests.size, MOST_TESTS + 1);
    assert.deepEqual([...run.tests][0], ['last', 'failed']);
  });

  it('caps the targets', () => {
    const size = MOST_TARGETS + 10;
    const onePackage = (_, index) => `=== RUN   TestA\n--- PASS: TestA (0.00s)\nok  \tp${index}\t0.1s\n`;
    const run = count(Array.from({ length: size }, onePackage).join(''));
    assert.deepEqual([run.passed, run.targets.size], [size, MOST_TARGETS]);
  });

  it('reads the directive at the end of a very long line', () => {
    assert.equal(summary(count(`ok 1 - ${'x'.repeat(60_000)} # SKIP\n1..1\n`)), '0/0/1');
  });
});
