import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { firstError, readFailures } from '../../server/src/core/runners/failures.ts';
import { withoutQuotedSource } from '../../server/src/core/runners/quoted-source.ts';

// Real output, saved by record.sh as TOOL.KIND.txt. The word QUOTED stands only in the source that failed.
const FIXTURES = new URL('../fixtures/runners/', import.meta.url);
const fixture = (name) => readFileSync(new URL(name, FIXTURES), 'utf8');
const kindsIn = (output) => [...new Set(readFailures(output).map(({ kind }) => kind))];
const COMPILERS = /^(?:cargo|deno|gcc|go|javac|maven|tsc)$/;

describe('the kind of a failure', () => {
  for (const name of readdirSync(new URL('failures', FIXTURES))) {
    const [tool, kind] = name.split('.');
    it(`is ${kind} for ${tool}, also behind a prefix, and its quoted source is left out`, () => {
      const isFromCompiler = COMPILERS.test(tool) && !/assertion|other/.test(kind);
      const expected = [...new Set([kind, ...(isFromCompiler ? ['does-not-compile'] : [])])];
      const plain = fixture(`failures/${name}`);
      for (const output of [plain, plain.replace(/^/gm, 'web:test: ')]) {
        assert.deepEqual(kindsIn(output), expected);
        assert.doesNotMatch(withoutQuotedSource(output), /QUOTED/);
        for (const word of firstError(output).split(/\W+/).slice(1))
          assert.ok(withoutQuotedSource(output).includes(word));
      }
    });
  }

  it('is none in a run that passes', () => {
    const passing = readdirSync(FIXTURES, { recursive: true }).filter((name) => /pass(?:-verbose)?\.txt$/.test(name));
    // Perl reports the failure of a test that is marked TODO.
    assert.deepEqual(
      passing.filter((name) => !/^(?:tap|prove)/.test(name) && kindsIn(fixture(name)).length > 0),
      [],
    );
  });

  const CASES = [
    ['  ✕ throws when total is not defined (3 ms)', []],
    ["AssertionError: expected 'x is not defined' to be 'y'", ['assertion']],
    ["AttributeError: 'NoneType' object has no attribute 'total'", ['other']],
    ['--- FAIL: TestA (0.00s)\n    a_test.go:3: dial tcp: connection refused', ['other']],
    ['=== RUN   TestA\n    a_test.go:3: a note\n--- PASS: TestA (0.00s)', []],
    ["FAILED test_a.py::test_adds - NameError: name 'total' is not defined", ['not-defined']],
    ['sh: 1: vitest: not found', ['other']],
  ];
  for (const [output, kinds] of CASES) {
    it(`is ${kinds.join() || 'none'} for ${JSON.stringify(output)}`, () => assert.deepEqual(kindsIn(output), kinds));
  }

  it('keeps a table, and a difference that a caret points to', () => {
    for (const output of ['1 | apples\n2 | pears', "+ 'abc'\n- 'abd'\n     ^"])
      assert.equal(withoutQuotedSource(output), output);
  });
});
