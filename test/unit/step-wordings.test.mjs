import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { ASIDES } from '../../server/src/core/plan/steps/asides.ts';
import { RULES } from '../../server/src/core/plan/steps/expectations.ts';
import { read, summary, taskWith } from '../support/steps.mjs';

/** A step's words, and how they must be read. */
const WORDINGS = {
  commands: [
    ['`cargo fmt --all`, then `make gate`, timeout 600000 ms.', 'cargo fmt --all | make gate @600000'],
    ['First `cargo fmt`, next `make gate` (allow 2 minutes).', 'cargo fmt | make gate @120000'],
    ['`make gate` (30000 ms is plenty).', 'make gate @30000'],
    ['With a timeout of 30 s, run `npm test`.', 'npm test @30000'],
    ['Run: `go vet ./...`', 'go vet ./...'],
    ['Run: make test', 'make test'],
    ['`cargo test --test a --test\nb`.', 'cargo test --test a --test b'],
    ['Run `npm test`. Do not run `npm install` first.', 'npm test'],
    ['Run `make gate`, not `make test`.', 'make gate'],
    ['`make gate`. The edits are already formatted, so `cargo fmt` had nothing to do.', 'make gate'],
    [
      '`git diff --stat` lists `src/a.sh`, `src/prune.sh` and `bin/tool`.',
      'git diff --stat => git lists src/a.sh, src/prune.sh and bin/tool',
    ],
    ['`make gate`. `pytest` reports `5 passed`.', 'make gate => prints “5 passed”'],
    ['Run `mytool build --fast`.', 'mytool build --fast'],
    ['`./build/peek` prints `ok`.', './build/peek => prints the line “ok”'],
    ['Add a `make lint` target to `Makefile`.', 'REVIEW'],
    ['Run:\n\n```console\n$ echo hello\nhello\n```', 'echo hello => prints “hello”'],
    ['Run:\n\n```sh\nls\n# Expected: three files\n```', 'ls\n# Expected: three files | REVIEW'],
    ['`bin/tape a.m3u` writes one line, `3 tracks`.', 'bin/tape a.m3u => prints exactly “3 tracks”'],
  ],
  edits: [
    ['**1. L1, L2, in that order.** `make` builds cleanly.', 'L1 | L2 | make => no error; no warning'],
    ['Make L1 then L2.', 'L1 | L2'],
    ['Apply L1 to L3.', 'L1 | L2 | L3'],
    ['L2 first, L1 second.', 'L2 | L1'],
    ['Make L1 and L2, and hold L3 back.', 'L1 | L2'],
    ['Make the edits.', 'L1 | L2 | L3'],
    ['**1. Apply L1 and L2.** `make` succeeds.', 'L1 | L2 | make => succeeds, and any tests pass'],
    ['**1. L1 and L2.** Make both.', 'L1 | L2'],
    ['**1. Make the two edits**, in the order L2, L1.', 'L2 | L1'],
    [
      'Make L1. `make` fails. Then make L2, and `make` succeeds.',
      'L1 | make => fails | L2 | make => succeeds, and any tests pass',
    ],
    ['`make` fails with `E0599`. Do L1 then L2 in step 3.', 'make => fails; prints “E0599”'],
  ],
  failure: [
    [
      '`make t` must fail: `# fail 2`, one of them with `30 !== 60`.',
      'make t => fails; prints “# fail 2”; prints “30 !== 60”',
    ],
    [
      '`make t` fails with `E0599`. `E0004` belongs between the two edits, not here.',
      'make t => fails; prints “E0599”',
    ],
    ['`make t` fails with one error, `E0599`.', 'make t => fails; prints “E0599”'],
    ['`make t` fails with `E0599`.', 'make t => fails; prints “E0599”'],
    [
      '`make t`: `parser` and `lexer` do not compile (`E0599`, no variant `Word`). Every other target builds.',
      'make t => fails; parser fails; lexer fails; prints “E0599”; prints “Word”; nothing fails but parser and lexer',
    ],
    [
      '`make t` is rejected with `E0599`. No other error code appears.',
      'make t => fails; prints “E0599”; every error is “E0599”',
    ],
    ['`make t` fails to compile. Every error is `E0599`.', 'make t => fails; every error is “E0599”'],
    ['`make t` fails, because `helper` is still called.', 'make t => fails'],
    [
      '`make t` fails with `E0599`. After L1 and before L2, `a.rs` fails (`non-exhaustive patterns`).',
      'make t => fails; prints “E0599”',
    ],
    ['`make t` exits 2.', 'make t => exits 2'],
    ['`make t` exits non-zero.', 'make t => fails'],
    ['`make t` should not pass yet.', 'make t => fails'],
    [
      '`make t`: all 3 tests fail, each with `f is not a function`.',
      'make t => fails; 3 tests failed; prints “f is not a function” for each failure',
    ],
    ['`make t` must fail: of the 4 tests, 3 are errors.', 'make t => fails; 4 tests; 3 tests failed'],
    ['`make t`: 2 fail and 1 errors.', 'make t => fails; 3 tests failed'],
    [
      '`make t` gives `2 failed, 3 passed`. The two that fail are `test_a` and `test_b`.',
      'make t => prints the line “2 failed, 3 passed”; fails; test_a fails; test_b fails',
    ],
    ['`make t` exits 1. The bad ones are `upper` and `mixed`.', 'make t => exits 1; upper fails; mixed fails'],
    [
      '`sh a.t` exits 1. Checks 1 and 2 are `not ok`; check 3 is already `ok`.',
      'sh a.t => exits 1; fails; prints “not ok 1”; prints “not ok 2”; prints “ok 3”; does not print “not ok 3”',
    ],
    [
      '`make t` stops during collection with an `ImportError`. An `AttributeError` here means something else is wrong.',
      'make t => fails; prints “ImportError”; does not print “AttributeError”',
    ],
    [
      '`make t` fails with `TypeError`, and there is no `Cannot find module`.',
      'make t => fails; prints “TypeError”; does not print “Cannot find module”',
    ],
    [
      'Run: `pytest -q`\nExpected: FAIL with "name \'f\' is not defined"',
      "pytest -q => fails; prints “name 'f' is not defined”",
    ],
    ["Run: `pytest -q`\nExpected: FAIL (function doesn't exist yet)", 'pytest -q => fails'],
    ['Run: `pytest -q`\nExpected: FAIL with module not found', 'pytest -q => fails; prints “module not found”'],
    ['**1. See it fail.** `make t`.', 'make t => fails'],
    [
      '`pytest -q`: `5 failed`. Four are an `AttributeError`.',
      'pytest -q => prints “5 failed”; fails; prints “AttributeError”',
    ],
    ['`make t` fails to load. None of its three tests gets to run.', 'make t => fails; 0 tests passed'],
  ],
  output: [
    ['`make all` goes through with not one `warning:` line.', 'make all => does not print “warning:”'],
    ['`pytest -q` says `7 passed`, and the summary holds nothing else but the time.', 'pytest -q => prints “7 passed”'],
    [
      '`cargo check` is quiet apart from its `Finished` line.',
      'cargo check => no error; no warning; prints “Finished”',
    ],
    ['`sh p.sh` prints `a` and nothing besides, on stdout or stderr.', 'sh p.sh => prints exactly “a”'],
    ['`sh g.sh`. Its last two lines are `8` (there were 5) and `ok`.', 'sh g.sh => last line is “ok”; prints “8”'],
    ['`sh g.sh`; `ok` is the last thing printed.', 'sh g.sh => last line is “ok”'],
    ['`sh p.sh` prints `yes`.', 'sh p.sh => prints the line “yes”'],
    ['`sh p.sh` prints `yes` and nothing else.', 'sh p.sh => prints exactly “yes”'],
    ['`sh p.sh` prints `yes`, and that is all it prints.', 'sh p.sh => prints the line “yes”; prints 1 line'],
    ['`sh p.sh` prints `yes` and not a line more.', 'sh p.sh => prints the line “yes”; prints 1 line'],
    [
      '`sh p.sh` prints three lines: `a`, `b` and `c`, in that order.',
      'sh p.sh => prints exactly “a”, then “b”, then “c”',
    ],
    ['`sh p.sh` answers with the single line `a: 1`.', 'sh p.sh => prints exactly “a: 1”'],
    ['`sh p.sh` prints 42.', 'sh p.sh => prints the line “42”'],
    ['`sh p.sh` prints `14` (a fortnight in days).', 'sh p.sh => prints the line “14”'],
    ['`sh p.sh` prints `800` (it was `900` before this task).', 'sh p.sh => prints the line “800”'],
    ['`sh p.sh` prints nothing.', 'sh p.sh => prints nothing'],
    ['`sh a.sh` and `sh b.sh` are both silent.', 'sh a.sh + sh b.sh => prints nothing'],
    ['Neither `sh a.sh` nor `sh b.sh` prints anything.', 'sh a.sh + sh b.sh => prints nothing'],
    ['`grep -n TODO a.txt` finds no match.', 'grep -n TODO a.txt => prints nothing'],
    ['`make gate`. Last line `gate: ok`.', 'make gate => last line is “gate: ok”'],
    ['`make gate` closes with `gate: ok`.', 'make gate => last line has “gate: ok”'],
    ['`make gate`; `gate: ok` comes last.', 'make gate => last line is “gate: ok”'],
    ['The last line of `make gate` is `gate: ok`.', 'make gate => last line is “gate: ok”'],
    ['`make` prints no error and no warning.', 'make => no error; no warning'],
    ['`make` finishes without a single warning.', 'make => exits 0; no warning'],
    ['`make` builds cleanly.', 'make => no error; no warning'],
    ['`make` must not print a `warning:` line.', 'make => does not print “warning:”'],
    [
      '`make` succeeds, and the word `deprecated` is nowhere in its output.',
      'make => succeeds, and any tests pass; does not print “deprecated”',
    ],
    ['`sh p.sh` prints `retry` twice.', 'sh p.sh => prints 2 lines with “retry”'],
    ['`sh p.sh` prints\n\n```text\na\nb\n```', 'sh p.sh => prints exactly “a”, then “b”'],
    ['`sh p.sh`. Its last two lines:\n\n```text\na\nb\n```', 'sh p.sh => last line has “b”; prints “a”, then “b”'],
    ['`sh p.sh` gives `8` before you change anything.', 'sh p.sh => prints the line “8”'],
    ['`make`. The compiler must not print a single warning.', 'make => no warning'],
  ],
  tests: [
    ['`make gate`: 11 tests pass (the 7 of task 03 and these 4).', 'make gate => 11 tests passed'],
    ['`sh a.t`: five `ok` lines, and no `# SKIP` on any of them.', 'sh a.t => 5 tests passed; does not print “# SKIP”'],
    ['`cargo test`: `cold` has 3 passing and `warm` has 4.', 'cargo test => 3 tests passed in cold; 4 tests in warm'],
    ['`sh a.t`: all three are `ok`.', 'sh a.t => 3 tests passed'],
    ['`cargo test`: 3 passed for `a`, 2 passed for `b`.', 'cargo test => 3 tests passed in a; 2 tests passed in b'],
    ['`make gate`. The `N passed` figures add up to 9.', 'make gate => 9 tests'],
    [
      '`npm test`: 2 pass, with no skips, xfails or warnings.',
      'npm test => 2 tests passed; no warning; 0 tests skipped',
    ],
    [
      '`npm test`: 2 pass; neither has a failed or an ignored test.',
      'npm test => 2 tests passed; 0 tests failed; 0 tests skipped',
    ],
    ['`npm test`: every test passes.', 'npm test => tests run, and none fails'],
    ['`npm test`: all eight pass.', 'npm test => tests run, and none fails; 8 tests passed'],
    [
      '`npm test`: 3 tests pass, none fails and none is skipped.',
      'npm test => 3 tests passed; 0 tests failed; 0 tests skipped',
    ],
    [
      '`cargo test --test a` and `cargo test --test b`: every test passes, 3 in `a`, 2 in `b`.',
      'cargo test --test a + cargo test --test b => tests run, and none fails; 3 tests in a; 2 tests in b',
    ],
    [
      '`cargo test`: `rows` passes its 4 and `stitch` its 2, with 0 ignored in both.',
      'cargo test => 4 tests passed in rows; 2 tests in stitch; 0 tests skipped',
    ],
    ['`make gate`. Test count **1517** (1511 before, plus 6).', 'make gate => 1517 tests'],
    ['`make gate`. The count goes from 6 to **9**.', 'make gate => 9 tests'],
    ['`make gate`. The tests add up to **7** (there were 5; this task brings 2).', 'make gate => 7 tests'],
    ['`make gate`. Expect **9** tests, up from 5.', 'make gate => 9 tests'],
    ['`make gate`. `prove` counts **10** tests in 3 files.', 'make gate => 10 tests'],
    ['`npm test`: the 3 new and the 5 old tests pass.', 'npm test => 8 tests passed'],
    ['`sh a.t` prints three `ok` lines.', 'sh a.t => 3 tests passed'],
    ['Tests pass: `make test`', 'make test => tests run, and none fails'],
    ['Run: `go test ./...`\nExpected: PASS', 'go test ./... => succeeds, and any tests pass'],
    [
      '`sh a.t` and `sh b.t`: 4 tests in the first, 3 in the second.',
      'sh a.t + sh b.t => 4 tests in the first command; 3 tests in the second command',
    ],
    ['`make gate`. **7** cases pass: 4 old, 3 new.', 'make gate => 7 tests passed'],
  ],
  files: [
    ['`git diff --stat` lists `a.txt` and `b.txt`.', 'git diff --stat => git lists a.txt and b.txt'],
    ['`git diff --stat` lists only `a.txt` and the log.', 'git diff --stat => git lists only a.txt and the log'],
    [
      '`git diff --stat` has two files in it, `a.txt` and `b.txt`.',
      'git diff --stat => git lists only a.txt and b.txt',
    ],
    ['Only `a.txt` appears in `git diff HEAD~1 --stat`.', 'git diff HEAD~1 --stat => git lists only a.txt'],
    [
      '`git diff --stat` lists `a.txt`, but not `b.txt`.',
      'git diff --stat => git lists a.txt; git does not list b.txt',
    ],
    [
      '`git diff --name-only` shows `a.txt`. (The new test is untracked, so it is not listed.)',
      'git diff --name-only => git lists a.txt',
    ],
    [
      '`git status --short` lists `a.txt` as modified, `b.txt` as untracked, and no third path.',
      'git status --short => git lists only a.txt and b.txt',
    ],
    ['`git diff --stat` lists `a.txt`. Nothing else.', 'git diff --stat => git lists only a.txt'],
    [
      '`git diff --stat` lists `a.txt`, with 3 insertions and no deletions.',
      'git diff --stat => prints “3 insertions”; does not print “deletion”; does not print “deletions”; git lists a.txt',
    ],
    [
      '`git diff --name-only` gives `a.txt`, nothing further (the new test is still untracked).',
      'git diff --name-only => git lists only a.txt',
    ],
  ],
  commits: [
    ['**1. Log and commit.** Stage with `git add a.txt`; `AGENTS.md` has the rest.', 'git add a.txt | commit'],
    ["**1. Commit.** `git add a.txt`, then `git commit -m '<subject>'`.", 'git add a.txt | commit'],
    ['**1. Commit.**\n\n```sh\ngit add a.txt\ngit commit -m "Add a"\n```', 'git add a.txt\ngit commit -m "Add a"'],
    ['Commit.', 'commit'],
  ],
};

const FOR_A_PERSON = [
  '`sh p.sh`. The banner looks centred.',
  '`sh p.sh` prints `ok` and the banner is centred.',
  '`sh p.sh` prints `ok` in bold.',
  '`sh p.sh` prints `rows` sorted by date.',
  '`sh p.sh`: the page loads quickly.',
  '`sh p.sh`. The server stays up.',
  '`sh p.sh` creates `out.txt`.',
  '`sh p.sh`. `out.txt` ends with a newline.',
  '`sh p.sh` prints a table of the users.',
  '`sh p.sh` prints about 20 rows.',
  '`npm test`: all pass, and coverage is above 90%.',
  '`npm test` passes and the output is tidy.',
  '`npm test`: at least 5 tests pass.',
  '`sh p.sh` prints more than 3 lines.',
  '`sh p.sh` prints `a` or `b`.',
  'Rename the helper, then run `npm test`.',
  '`npm test` passes. Then update the changelog.',
  '`sh p.sh`. Check that the totals are right.',
  '`sh p.sh` uses less than 100 MB.',
  '`npm test` passes; the snapshot file is unchanged.',
  '`sh p.sh` prints `ok`, so the table should be aligned.',
  'Run: `sh p.sh`\nExpected: the three users, newest first',
  '`sh p.sh`. It runs twice as fast as before.',
  '`sh p.sh`. Note that the list must be sorted.',
  '`npm test`: all pass except `slow`.',
  '`sh p.sh`. The cache file still exists afterwards.',
  '`sh p.sh` fails, and leaves no temporary file behind.',
  '`make gate` passes. (The report should look tidy.)',
];

describe('the wording of a step', () => {
  for (const [topic, rows] of Object.entries(WORDINGS)) {
    describe(topic, () => {
      for (const [words, reading] of rows) it(words.replaceAll('\n', ' '), () => assert.equal(read(words), reading));
    });
  }

  describe('claims that no check covers go to a person', () => {
    for (const words of FOR_A_PERSON) it(words.replaceAll('\n', ' '), () => assert.match(read(words), /REVIEW$/));
  });

  it('takes an optional box for a step', () =>
    assert.equal(taskWith('Go.', '- [ ]* 2.1 Try it').steps[1].title, '2.1 Try it'));

  it("runs another step's command when it points to one", () => {
    const { steps } = taskWith('`make t` fails.', '- [ ] **2. Again.** The command of step 1 now prints `ok`.');
    assert.equal(summary(steps[1]), 'make t => prints the line “ok”');
  });

  it('reads "Done when" items that name the gate or a clean tree without a command', () => {
    const { doneWhen } = taskWith(
      '`make gate` passes.',
      '## Done when\n\n- The gate is green at 11 tests.\n- The tree is clean.\n- The docs read well.',
    );
    assert.deepEqual(doneWhen.map(summary), [
      'make gate => succeeds, and any tests pass; 11 tests',
      'git status --short => prints nothing',
      '',
    ]);
  });

  it('has only examples that match their own row', () => {
    const strays = [...RULES, ...ASIDES].flatMap(({ wording, examples }) =>
      examples
        .map((example) => example.replace(/`[^`]*`/g, '§'))
        .filter((text) => !wording.mayMatch(text.toLowerCase()) || text.search(wording.pattern) < 0),
    );
    assert.deepEqual(strays, []);
  });
});

describe('the task format page', () => {
  const page = readFileSync(new URL('../../docs/task-format.md', import.meta.url), 'utf8');
  const sentences = [...page.split('## Expectations')[1].matchAll(/^\| `` (.*?) ``/gm)].map(([, sentence]) => sentence);

  it('gives only sentences that are read in full', () => {
    assert.ok(sentences.length > 15);
    assert.deepEqual(
      sentences.filter((sentence) => !/ => | @\d/.test(read(sentence)) || /REVIEW/.test(read(sentence))),
      [],
    );
  });
});
