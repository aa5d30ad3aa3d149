import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { createRegistryFromGrammars } from 'vscode-tmgrammar-test/dist/common/index.js';

const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), 'utf8');

// As much of VS Code's markdown grammar as the injection depends on: its scope names, and where its rules begin.
const MARKDOWN = {
  scopeName: 'text.html.markdown',
  patterns: [
    { name: 'markup.fenced_code.block.markdown', begin: '(^|\\G)\\s*```', end: '(^|\\G)\\s*```\\s*$' },
    { name: 'markup.raw.block.markdown', begin: '(^|\\G) {4}', while: '(^|\\G) {4}' },
    { name: 'markup.list.markdown', begin: '(^|\\G)[-*+] ', while: '(^|\\G) {2}|^$', patterns: [{ include: '$self' }] },
    {
      name: 'meta.paragraph.markdown',
      begin: '(^|\\G) {0,3}(?=\\S)',
      while: '(^|\\G)(?= *[^-`\\s])',
      patterns: [{ name: 'markup.inline.raw.string.markdown', match: '`[^`]+`' }],
    },
  ],
};

describe('the markdown injection grammar', () => {
  let grammar;

  before(async () => {
    const registry = createRegistryFromGrammars([
      { grammar: { path: 'markdown.json' }, content: JSON.stringify(MARKDOWN) },
      {
        grammar: { path: 'injection.json', scopeName: 'markdown.planstep.injection', injectTo: [MARKDOWN.scopeName] },
        content: read('syntaxes/planstep.injection.json'),
      },
    ]);
    grammar = await registry.loadGrammar(MARKDOWN.scopeName);
  });

  /** The pieces of `text` that have a scope containing `part`. */
  function scoped(part, text) {
    let state = null;
    return text.split('\n').flatMap((line) => {
      const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
      state = ruleStack;
      return tokens
        .filter(({ scopes }) => scopes.some((scope) => scope.includes(part)))
        .map(({ startIndex, endIndex }) => line.slice(startIndex, endIndex));
    });
  }

  it('marks an edit id that begins a line or a list item', () => {
    assert.deepEqual(scoped('edit-id', '**L1.** The lines\n\n- **DB12a:** The line'), ['L1.', 'DB12a:']);
  });

  it('marks the fields of the header', () => {
    const header = '**Branch:** `m1`.\n**Commit subject:** `Add tax`\n**Log row:** as usual';
    assert.deepEqual(scoped('field', header), ['Branch:', 'Commit subject:', 'Log row:']);
  });

  it('marks Run and Expected, also inside a step', () => {
    assert.deepEqual(scoped('field', 'Run: `a`\n\n- [ ] Test it\n  Expected: PASS'), ['Run:', 'Expected:']);
  });

  it('marks what a Files list says to do with each file', () => {
    const list = '- Create: `a`\n- Modify: `b`\n- Copy, from `c/`: `d`\n- Do not touch: any other file.';
    assert.deepEqual(scoped('file-role', list), ['Create', 'Modify', 'Copy', 'Do not touch']);
  });

  it('leaves the rest of a marked line to markdown', () => {
    assert.deepEqual(scoped('inline.raw', '**L1.** In `a`\n\nRun: `b`\n\n- Modify: `c`'), ['`a`', '`b`', '`c`']);
  });

  const untouched = {
    'a fence': '```md\n**L1.** x\n**Branch:** y\nRun: z\n- Create: a\n```',
    'a fence in a list': '- Step\n\n  ```\n  **L1.** x\n  Expected: y\n  ```',
    'indented code': '    **L1.** x\n    Run: y',
    'a code span': '`**L1.**` and `**Branch:**` and `Run: x` and `- Create: a`',
    prose: 'Create: nothing. Run it as in **L1.** or - Modify: less. Dry Run: no.\n\n- Copy the file\n- **1. Step.**',
  };
  for (const [place, text] of Object.entries(untouched)) {
    it(`marks nothing in ${place}`, () => assert.deepEqual(scoped('.planstep', text), []));
  }

  it("marks the example's first task", () => {
    assert.deepEqual(scoped('.planstep', read('examples/receipt/docs/plans/M1/01-quantities.md')), [
      ...['Branch:', 'Commit subject:', 'Log row:'],
      ...['Copy', 'Modify', 'Do not touch'],
      ...['T1.', 'R1.'],
    ]);
  });
});
