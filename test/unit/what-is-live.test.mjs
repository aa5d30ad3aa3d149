import assert from 'node:assert/strict';
import { parsePlan } from '../../server/src/core/plan/parse.ts';
import { read, summary, taskWith } from '../support/steps.mjs';

const sh = (text) => `\n\n\`\`\`sh\n${text}\n\`\`\`\n`;
const SWAP = 'replace\n\n```\nold\n```\n\nwith\n\n```\nnew\n```\n';
const stepsOf = (text) => parsePlan(`# Plan\n\n${text}`).steps;

describe('a command that is not live', () => {
  const asides = [
    `If it fails, roll back:${sh('sh undo.sh')}`,
    `If it fails, roll back. Use this:${sh('sh undo.sh')}`,
    `Or, alternatively:${sh('sh undo.sh')}`,
    `Clear the cache if needed:${sh('sh undo.sh')}`,
    `You can also use:${sh('sh undo.sh')}`,
    `**Rollback:**${sh('sh undo.sh')}`,
    'To undo this, run `sh undo.sh`.',
    'If it fails, roll back. Run `sh undo.sh`.',
    'On failure:\n\n- Run `sh undo.sh`.',
    'Do not run `sh undo.sh`.',
    'Warning: `sh undo.sh` loses your work.',
    'Run `sh undo.sh` if the table is there.',
    '\n\n> ```sh\n> sh undo.sh\n> ```',
  ];
  for (const words of asides) {
    it(`is shown, and not run: ${words.replaceAll('\n', ' ')}`, () => {
      const [step] = taskWith(`Run \`make\`. ${words}`).steps;
      assert.deepEqual(
        step.actions.flatMap(({ commands }) => commands.map(({ text }) => text)),
        ['make'],
      );
      assert.deepEqual(
        step.reading.onRequest.map(({ text }) => text),
        ['sh undo.sh'],
      );
    });
  }

  const unseen = [
    '~~Run `sh undo.sh`.~~',
    `\n\n~~Then clean up:~~${sh('sh undo.sh')}`,
    '<!-- Run `sh undo.sh`. -->',
    'Note: `sh undo.sh` takes it back.',
    '\n\n> Run `sh undo.sh` to go back.',
  ];
  for (const words of unseen)
    it(`is passed over: ${words.replaceAll('\n', ' ')}`, () => assert.equal(read(`Run \`make\`. ${words}`), 'make'));

  it('is only mentioned in an Expected line or a quoted line of source', () => {
    assert.equal(read('Run: `cat a`\nExpected: `make clean`'), 'cat a => prints the line “make clean”');
    assert.equal(read('Line 1: `env MODE=a node new.js`'), 'AFTER');
  });
});

describe('where unread words pause', () => {
  const cases = [
    ['Run: `npm test` (from `web/`)\nExpected: PASS', 'npm test => passes | BEFORE'],
    ['Run: `sh a.sh`\nRun: `sh b.sh`\nExpected: no output', 'sh a.sh + sh b.sh ?> prints nothing'],
    ['`sh a.sh`, `sh b.sh` and `sh c.sh` print nothing.', 'sh a.sh + sh b.sh + sh c.sh => prints nothing'],
    ['`make && make test`: the build succeeds, tests fail.', 'make && make test ?> exits 0 | REMARK'],
    ['**1. Verify all 12 tests pass.** `npm test` passes.', 'npm test => passes | AFTER'],
    ['**1. Review the diff.** Run: `git diff`', 'git diff ?> | AFTER'],
    ['On the staging host, run `sh m.sh`.', 'sh m.sh | BEFORE'],
    ['Run `sh m.sh` on the staging host.', 'sh m.sh ?> | BEFORE | AFTER'],
    ['Run `sh m.sh` (only on a Mac).', 'sh m.sh ?> | BEFORE | AFTER'],
    ['Run `sh m.sh`. Note: only if it is empty.', 'sh m.sh ?> | BEFORE'],
    ['**1. Commit if changed.** `git commit -am x`', 'git commit -am x | BEFORE'],
    [`Run:${sh('# If you use Docker\nsh m.sh')}`, '# If you use Docker\nsh m.sh | BEFORE'],
    [`Run:${sh('# macOS\nsh a.sh\n# Linux\nsh b.sh')}`, '# macOS\nsh a.sh\n# Linux\nsh b.sh | BEFORE | BEFORE'],
    [`Note: to reset:${sh('sh m.sh')}`, 'sh m.sh | BEFORE'],
    ['**1. Rollback.** Run `sh m.sh`.', 'sh m.sh | BEFORE'],
    ['**1. On failure, reset.** Run `sh m.sh`.', 'sh m.sh ?> | BEFORE | AFTER'],
    ['**1. Do not run this yet.** Run `sh m.sh`.', 'sh m.sh ?> | BEFORE | AFTER'],
    ['`npm test` passes (nothing calls it yet).', 'npm test => passes | REMARK'],
    ['`npm test` passes. The log must stay empty.', 'npm test => passes | AFTER'],
    ['`npm test` passes. Note: the log should stay empty.', 'npm test => passes | REMARK'],
    ['`npm test` passes because nothing calls it yet.', 'npm test => passes'],
    ['`npm test` fails because nothing calls it yet.', 'npm test => fails | REASON'],
    ['`npm test` passes. L1 changes that.', 'npm test => passes'],
    ['Make L1. `npm test` passes. L1 is tidy.', 'L1 | npm test => passes | REMARK'],
    ['Run `sh p.sh`. The banner is centred.', 'sh p.sh ?> | AFTER'],
    ['`sh p.sh` prints `ok`; otherwise stop.', 'sh p.sh => prints the line “ok”'],
    ['Implement the export, and verify `npm test` passes.', 'npm test => passes | WORK'],
    ['**1. Implement retry.** Run: `sh p.sh`', 'sh p.sh | WORK'],
    ['**1. Add the library.** Run: `npm install left`', 'npm install left'],
    ['**1. Verify that none is left.** Run: `grep -r old .`', 'grep -r old . ?> | AFTER'],
    ['**1. Comprobar que la prueba falla.** Run: `npm test`', 'npm test ?> | AFTER'],
    ['**1. Run the test to verify it fails.** Run: `npm test`', 'npm test => fails'],
    ['**1. See it fail.** `npm test` passes.', 'npm test ?> passes | AFTER'],
    [`Run:${sh('grep old a\n# Expected: no output')}`, 'grep old a\n# Expected: no output => prints nothing'],
    ['| Command | Expected |\n|---|---|\n| `make` | `a` |'.replace(/^/, '\n\n'), 'AFTER'],
  ];
  for (const [words, reading] of cases) it(words.replaceAll('\n', ' '), () => assert.equal(read(words), reading));
});

describe('a step that is not live', () => {
  const marks = [
    ['- [ ]* 1.2 Run `touch a`', 'optional', 'touch a'],
    ['- [ ] **Step 2: Tidy up (optional)**\n\nRun: `touch a`', 'optional', 'touch a'],
    ['## Rollback plan\n\n- [ ] Run `touch a`', 'optional', 'touch a'],
    [`- [ ] **Step 2: ~~Tidy up~~**${sh('touch a')}`, 'optional', 'AFTER'],
    ['## Nice to have\n\n- [ ] Run `touch a`', 'optional', 'touch a'],
    ['- [ ] **Step 2: Tidy up (cancelled)**\n\nRun: `touch a`', 'optional', 'touch a'],
    ['- [ ] **SKIPPED** Run `touch a`', 'optional', 'touch a'],
    ['- [ ] 1.2 [HUMAN] Run `touch a`', 'person', 'AFTER'],
    [`- [ ] **Step 2: Manual smoke test**${sh('touch a')}`, 'person', 'AFTER'],
    ['## If the build breaks\n\n- [ ] Run `touch a`', 'person', 'AFTER'],
    ['## Task 4: Add rollback support\n\n- [ ] Run `touch a`', undefined, 'touch a'],
    ['- [ ] T012 [P] [US1] Run `touch a`', undefined, 'touch a'],
  ];
  for (const [text, mark, reading] of marks)
    it(text.replaceAll('\n', ' '), () =>
      assert.deepEqual(
        stepsOf(text).map((step) => [step.mark, summary(step)]),
        [[mark, reading]],
      ),
    );

  it('is each part of an optional step', () =>
    assert.deepEqual(
      stepsOf('- [ ]* Extras\n  - [ ] Run `touch a`\n- [ ] Run `touch b`\n  - [ ] Run `touch c`').map(
        ({ mark }) => mark,
      ),
      ['optional', 'optional', undefined, undefined],
    ));

  it('is no step that merely follows one, however it is numbered', () => {
    const marksAfter = (first) => stepsOf(`${first}\n- [ ] 1.3 Run \`touch a\``).map(({ mark }) => mark);
    for (const first of ['- [ ] ~~1.2 Tidy up~~', '- [ ]* Extras', '- [ ]* 2. Extras'])
      assert.deepEqual(marksAfter(first), ['optional', undefined], first);
    assert.deepEqual(marksAfter('- [ ]* 1. Extras'), ['optional', 'optional']);
  });

  it('is any step of a plan that was withdrawn', () => {
    const words = ['Superseded by 07', 'cancelled', 'active'].map(
      (status) => parsePlan(`---\nstatus: ${status}\n---\n`).abandoned,
    );
    assert.deepEqual(words, ['superseded', 'cancelled', undefined]);
  });
});

describe('an edit that is not live', () => {
  const edits = (text) => parsePlan(`# Plan\n\n${text}`).edits.length;

  it('is no edit of the plan', () => {
    const plans = [
      `## Rejected alternative\n\nIn \`a.txt\`, ${SWAP}`,
      `## Future work\n\n### Caching\n\nIn \`a.txt\`, ${SWAP}`,
      `- [ ] **Step 1: Edit**\n\nIf it is slow, in \`a.txt\` ${SWAP}`,
      `- [ ] **Step 1: Edit**\n\nAlternatively, in \`a.txt\` ${SWAP}`,
    ];
    assert.deepEqual(plans.map(edits), [0, 0, 0, 0]);
    assert.match(summary(parsePlan(plans[2]).steps[0]), /^AFTER/);
  });

  it('is live again after its section, or when its fences name their roles', () => {
    assert.equal(edits(`## Rollback\n\nNone.\n\n## Work\n\nIn \`a.txt\`, ${SWAP}`), 1);
    assert.equal(edits('If it is slow:\n\n```text before path=a.txt\nold\n```\n\n```text after\nnew\n```\n'), 1);
  });
});

describe('a guard in the header', () => {
  const unread = (words) =>
    parsePlan(`# Task\n\n**Branch:** \`m1\`. ${words}\n\n## Steps\n`).header.unread.map((one) => one.words);

  it('is read if it is the branch or a clean tree, which a run checks', () => {
    assert.deepEqual(unread('Check it: `git branch --show-current` prints `m1`; otherwise stop.'), []);
    assert.deepEqual(unread('`git status --short` must be empty. If not, stop.'), []);
  });

  it('is unread if it is anything else', () => {
    assert.deepEqual(unread('The server is up. If not, stop.'), ['The server is up. If not, stop']);
    assert.equal(unread('`node --version` prints `v20`; otherwise stop.').length, 1);
    assert.equal(unread('`git branch --show-current` prints `m2`; otherwise stop.').length, 1);
  });
});
