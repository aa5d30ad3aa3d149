import assert from 'node:assert/strict';
import fc from 'fast-check';
import { describe as describeCheck } from '../../server/src/core/expect/describe.ts';
import { MarkdownParser } from '../../server/src/core/markdown/parser.ts';
import { clausesAt, parse, partsOf } from '../../server/src/core/steps/parse.ts';
import { RULES } from '../../server/src/core/steps/rules.ts';
import { tokensOf } from '../../server/src/core/steps/tokens.ts';

const rules = Object.values(RULES).flat();
const BLOCK = { key: '<block>', items: [{ text: 'a' }, { text: 'b' }] };

/** A sentence that ends in a colon is followed by a fence with the lines `a` and `b`. */
function tokens(sentence) {
  const { prose } = new MarkdownParser().parse(sentence).blocks[0];
  return [...tokensOf(prose, { start: 0, end: prose.text.length }), ...(/\w:$/.test(sentence) ? [BLOCK] : [])];
}

function inWords({ kind, check, commands, edits, ...rest }) {
  if (check) return describeCheck(check);
  const values = (commands ?? edits)?.map(({ text }) => text) ?? Object.values(rest).filter((value) => value !== false);
  return [kind, ...values].join(' ');
}

const MEANINGS = {
  'Run `make gate`': 'run make gate',
  'Stage with `git add src`': 'run git add src',
  'the command of step 2': 'repeat 2',
  'run it again': 'repeat latest',
  'the gate': 'repeat gate',
  'Copy `given/a.py` into `tests/`': 'copy given/a.py tests/',
  'the tree is clean': 'tree-is-clean',
  'timeout 30 s': 'timeout 30000',
  'Make L1 then L2': 'edits L1 L2',
  'Make the edits': 'other-edits',
  'File: `src/a.js`': 'target-file',
  'commit as `AGENTS.md` says': 'commit',
  'Add the log row': 'log-row',
  'Task cell `M1/03-tax`': 'log-row',
  'Run the full test suite': 'announces command',
  'From the repository root': 'announces command',
  'Verify that': 'announces either',
  Expected: 'announces result',
  'otherwise stop': 'otherwise-stop',
  PASS: 'passes',
  'it succeeds': 'exits 0',
  'it compiles': 'exits 0',
  'the build succeeds': 'exits 0',
  'exits 2': 'exits 2',
  'clean build': 'no error; no warning',
  'no issues': 'has nothing to report',
  'prints no error': 'no error',
  'no warnings': 'no warning',
  'no errors or warnings': 'no error; no warning',
  'no new warnings': 'no warning; may-differ',
  'every test passes': 'tests run, and none fails',
  'all login tests pass': 'login tests run, and none fails',
  'all tests pass, including `adds`': 'tests run, and none fails; adds passes',
  'none fails': 'tests run, and none fails',
  'no regressions': 'passes; may-differ',
  '`adds` passes': 'adds passes',
  'all 7 tests pass': 'all 7 tests passed',
  'both tests pass': 'all 2 tests passed',
  '7 passed': '7 tests passed',
  'all 7 tests': 'all 7 tests',
  'with 7 tests': '7 tests',
  'Test count 12 (9 before, plus 3)': '12 tests; sum 12 9 3',
  'Test count 8 (9 before, minus 1)': '8 tests; sum 8 9 -1',
  '3 tests in `parser`': '3 tests in parser',
  '3 pass in `parser`': '3 tests passed in parser',
  'all 9 packages pass': 'tests run, and none fails; 9 packages passed',
  '1 is skipped': '1 test skipped',
  'none skipped': '0 tests skipped',
  FAIL: 'fails',
  'all tests fail': 'fails; 0 tests passed',
  'all 4 fail': 'fails; all 4 tests failed',
  'both tests fail': 'fails; all 2 tests failed',
  '2 tests fail': 'fails; 2 tests failed',
  '2 fail in `parser`': 'fails; 2 tests failed in parser',
  '`parser` fails': 'fails; parser fails',
  'Nothing in `lexer` fails': 'lexer has no failure',
  'the others pass': 'the other tests pass',
  'the other 4 pass': 'the other tests pass; 4 tests passed',
  '`parser` does not compile': 'fails; parser does not compile',
  'it does not compile': 'fails; it does not compile',
  'compile error': 'fails; it does not compile',
  'with 3 errors': 'fails; 3 errors',
  'with `E0599`': 'the failure has “E0599”',
  'each with `TypeError`': 'each failure has “TypeError”',
  'each `E0599`': 'the failure has “E0599”; no other error',
  'No other error appears': 'no other error',
  'each on an assertion': 'it is an assertion that fails',
  'because `total` is not defined': 'total is not defined',
  'no name `band`': 'band is not defined',
  'function not defined': 'a name is not defined',
  'module not found': 'a module is not found',
  ': `ok`': 'bare-text ok',
  'prints `yes`': 'prints the line “yes”',
  'reports `3 rows`': 'prints “3 rows”',
  'prints `a`, then `b`': 'prints “a”, then “b”',
  'prints exactly `a`, then `b`': 'prints exactly “a”, then “b”',
  'prints only `a`': 'prints exactly “a”',
  'prints:': 'prints exactly “a”, then “b”',
  'the output includes:': 'prints “a”, then “b”',
  'Expected output:': 'prints “a”, then “b”',
  'nothing else': 'nothing-else',
  'prints nothing': 'prints nothing',
  'no matches': 'prints nothing',
  'prints 3 lines': 'prints 3 lines',
  'does not print `TODO`': 'does not print “TODO”',
  'no line starts with `SKIP`': 'no line starts with “SKIP”',
  'the first line is `a`': 'first line is “a”',
  'Last line `gate: ok`': 'last line is “gate: ok”',
  'ends with `OK`': 'last line has “OK”',
  'lists `a.js`': 'lists a.js',
  'lists `a.js` and the log': 'lists a.js and the log',
  'lists only `a.js`': 'lists only a.js',
  'lists only `a.js` and the log': 'lists only a.js and the log',
  'does not list `b.js`': 'does not list b.js',
  '`a.js` has 3 added, 1 removed': 'a.js has 3 added, 1 removed',
};

const SAMPLE_TOKENS = [
  { key: '<number>', number: 3 },
  { key: '<duration>', number: 3000 },
  { key: 'login' },
  ...['<code>', '<codes>', '<mention>', '<quote>', '<command>', '<sequence>', '<edits>', '<block>'].map((key) => ({
    key,
    items: [{ text: 'a' }],
  })),
];

/** Rows of tokens that the parts match. */
const wordingsOf = (parts) =>
  fc
    .tuple(
      ...parts.map((part) => {
        if (part.options) return fc.oneof(...part.options.map(wordingsOf));
        return part.word ? fc.constant({ key: part.word }) : fc.constantFrom(...SAMPLE_TOKENS.filter(part.accepts));
      }),
    )
    .map((row) => row.flat());

describe('the rules of the grammar', () => {
  for (const rule of rules) {
    it(`reads “${rule.example}” by its own rule alone`, () => {
      const clauses = parse(tokens(rule.example));
      assert.deepEqual(
        clauses.map((clause) => clause.rule.pattern),
        [rule.pattern],
      );
      assert.equal(clauses[0].meanings.map(inWords).join('; '), MEANINGS[rule.example]);
    });
  }

  it('has no wording that two rules match, so that their order cannot matter', () => {
    const clashes = rules.flatMap((rule) =>
      fc.sample(wordingsOf(partsOf(rule)), { numRuns: 60, seed: 1 }).flatMap((row) => {
        const matching = clausesAt(row, 0).filter(({ to }) => to === row.length);
        return matching.length === 1 && matching[0].rule === rule ? [] : row.map(({ key }) => key).join(' ');
      }),
    );
    assert.deepEqual([...new Set(clashes)], []);
  });

  it('ignores no word: one more, anywhere in an example, leaves something unread', () => {
    const readInFull = rules.flatMap(({ example }) => {
      const row = tokens(example);
      return [...row.keys(), row.length].flatMap((at) => {
        const longer = row.toSpliced(at, 0, { key: 'seldom' });
        const clauses = parse(longer);
        const isTopic = clauses.some(({ meanings }) => meanings.some(({ check }) => check?.topic === 'seldom'));
        return clauses.at(-1)?.to === longer.length && !isTopic ? `${example}, at ${at}` : [];
      });
    });
    assert.deepEqual(readInFull, []);
  });
});
