import assert from 'node:assert/strict';
import { readBlocks } from '../../server/src/core/markdown/blocks.ts';
import { Prose } from '../../server/src/core/markdown/prose.ts';
import { parsePlan } from '../../server/src/core/plan/parse.ts';

const summary = (text) =>
  readBlocks(text).blocks.map((block) =>
    `${block.line} ${block.kind} ${block.prose?.text ?? block.listing?.text ?? ''}`.trim(),
  );
const fenceIn = (text) => readBlocks(text).blocks.find(({ kind }) => kind === 'fence');

describe('markdown blocks', () => {
  it('gives each kind with its line', () => {
    assert.deepEqual(summary('# Title #\n\nSome\ntext\n\n---\n\n```js\ncode\n```\nUnder\n===\n\n    indented\n'), [
      '1 heading Title',
      '3 paragraph Some text',
      '6 rule',
      '8 fence code',
      '11 heading Under',
      '14 fence indented',
    ]);
  });

  it('skips front matter and comments', () => {
    assert.deepEqual(summary('---\ntitle: x\n---\n<!--\n- [ ] hidden\n-->\nShown\n'), ['7 paragraph Shown']);
  });

  it('finds a box under any bullet, and none in a fence', () => {
    const { blocks } = readBlocks('* [ ] a\n  + [X] b\n\n3) [x] c\n\n```\n- [ ] d\n```\n');
    assert.deepEqual(
      blocks.map(({ depth, box }) => [depth, box?.ticked]),
      [
        [1, false],
        [2, true],
        [1, true],
        [0, undefined],
      ],
    );
  });

  it('keeps the tabs of a fence in a list', () => {
    assert.equal(fenceIn('- a\n\n  ```make\n  all:\n  \tcc\n\n  ```\n').listing.text, 'all:\n\tcc\n');
  });

  it('takes the quote marks off a quoted fence', () => {
    assert.equal(fenceIn('> ```\n> a\n>\n>   b\n> ```\n').listing.text, 'a\n\n  b');
  });

  it('lets a longer fence, or one of tildes, hold a fence', () => {
    assert.equal(fenceIn('````\n```js\na\n```\n````\n').listing.text, '```js\na\n```');
    assert.equal(fenceIn('~~~\n```\n~~~\n').listing.text, '```');
  });

  it('marks a fence that never closes, or that holds one as long', () => {
    assert.equal(fenceIn('```\na\n').flaw, 'unclosed');
    assert.equal(fenceIn('- a\n  ```\n  b\n- c\n').flaw, 'unclosed');
    assert.equal(fenceIn('```md\n```js\na\n```\n```\n').flaw, 'nested');
  });

  it('reads a plan with a BOM and CRLF as it reads one without', () => {
    assert.deepEqual(parsePlan('\uFEFF# T\r\n\r\n- [ ] Run `ls`.\r\n'), parsePlan('# T\n\n- [ ] Run `ls`.\n'));
  });

  it('reads nesting of 64 and refuses 65', () => {
    for (const mark of ['>', '- ', '1. ']) {
      assert.equal(parsePlan(`${mark.repeat(64)}x`).refusal, undefined);
      assert.match(parsePlan(`${mark.repeat(65)}x`).refusal, /nest more than 64/);
    }
  });
});

describe('prose', () => {
  it('drops emphasis, but not the underscores of a name', () => {
    assert.equal(new Prose('**Bold**  and _slanted_ snake_case').text, 'Bold and slanted snake_case');
  });

  it('joins a code span that wraps', () => {
    assert.deepEqual(new Prose('Run `npm\n   test` now').codes, [{ index: 4, text: 'npm test', sourceEnd: 17 }]);
  });

  it('maps a code span back to its source', () => {
    assert.deepEqual(new Prose('**a** `` `b` `` c').span(2, 3), { start: 6, end: 15 });
  });
});
