import assert from 'node:assert/strict';
import { MarkdownParser } from '../../server/src/core/markdown/parser.ts';
import { parsePlan } from '../../server/src/core/plan/parse.ts';

const readBlocks = (text) => new MarkdownParser().parse(text);
const proseOf = (text) => readBlocks(text).blocks[0].prose;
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

  it('gives the fields of front matter', () => {
    const { frontMatter } = readBlocks('---\n# why\nStatus: superseded # by 02\nroot: "a b"\nlist:\n  x: y\n---\n');
    assert.deepEqual(Object.fromEntries(frontMatter), { status: 'superseded', root: 'a b' });
  });

  const hidden = {
    'in a list item': '- a\n  <!--\n  - [ ] no\n\n  ```sh\n  no\n  ```\n  -->\n- b\n',
    'in a quote': '> a\n>\n> <!-- no\n>\n> no -->\n> b\n',
    'around a fence at the margin': 'a\n<!--\n```sh\nno\n```\n\n# no\n--> b\n',
    'that opens in an item and closes at the margin': '- a\n  <!--\n```sh\nno\n```\n-->\n\nb\n',
    'within a line': 'a <!-- `no` -->\n\n<!-- no --> b\n',
    'under a tag': 'a\n\n<div><!-- no\nno --></div>\n\nb\n',
    'that never closes': 'a\n\nb\n\n<!--\n\n- [ ] no\n',
  };
  for (const [where, text] of Object.entries(hidden)) {
    it(`hides a comment ${where}`, () => {
      const shown = summary(text).map((block) => block.replace(/^\d+ paragraph /, ''));
      assert.deepEqual(
        shown.filter((words) => !words.startsWith('<div>')),
        ['a', 'b'],
      );
    });
  }

  it('keeps what only looks like a comment', () => {
    assert.deepEqual(summary('`<!--`\n\n```html\n<!--\n```\n\nb -->'), [
      '1 paragraph §',
      '3 fence <!--',
      '7 paragraph b -->',
    ]);
  });

  it('reads the markdown right under an HTML tag', () => {
    assert.deepEqual(summary('<details>\n  - [ ] Run `ls`'), ['1 paragraph <details>', '2 paragraph Run §']);
  });

  it('marks what a blockquote holds', () => {
    const { blocks } = readBlocks('a\n\n> - b\n>\n> ```\n> c\n> ```\n');
    assert.deepEqual(
      blocks.map(({ quoted }) => quoted),
      [false, true, true],
    );
  });

  it('takes any one character as a box, and a star after it as optional', () => {
    const { blocks } = readBlocks('- [~] a\n- [✅] b\n- [ ]* c *d*\n- [X]\n- [ab] e\n- [x](f.md)\n');
    assert.deepEqual(
      blocks.map(({ box, prose }) => [box?.mark, box?.ticked, box?.optional, prose.text].join()),
      ['~,false,false,a', '✅,false,false,b', ' ,false,true,c d', 'X,true,false,', ',,,[ab] e', ',,,x'],
    );
  });

  it('gives the cells of a table, in which an escaped bar is a pipe', () => {
    const [{ prose, rows }] = readBlocks('Run | Expect\n-|-\n`ls \\| wc` | **a** \\| b\n| | c |\n').blocks;
    assert.deepEqual(
      rows.map((cells) => cells.map(({ start, end }) => prose.quote(start, end))),
      [
        ['Run', 'Expect'],
        ['`ls | wc`', 'a | b'],
        ['', 'c'],
      ],
    );
  });

  it('parses only the section that changed', () => {
    const parser = new MarkdownParser();
    const [first, second] = ['# A\n\n- b\n- c\n', '# A\n\n- bb\n- c\n'].map((text) => parser.parse(text).blocks);
    assert.deepEqual(
      first.map(({ prose }, at) => prose === second[at].prose),
      [true, false, true],
    );
  });

  it('refuses a paragraph that remark would take too long on, but not a fence or table as long', () => {
    assert.match(
      readBlocks('*a_ '.repeat(5000)).refusal,
      /One paragraph of this plan is 20 KB, past the limit of 16 KB/,
    );
    assert.equal(readBlocks(`- a\n  ~~~\n${'  *a_\n'.repeat(5000)}  ~~~`).refusal, undefined);
    assert.equal(readBlocks(`| a |\n|-|\n${`| ${'word '.repeat(20)} |\n`.repeat(200)}`).refusal, undefined);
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
    assert.equal(proseOf('**Bold**  and _slanted_ snake_case').text, 'Bold and slanted snake_case');
  });

  it('keeps the underscores and stars of a path', () => {
    assert.equal(proseOf('Add pkg/__init__.py, a/*.js and b/*.ts').text, 'Add pkg/__init__.py, a/*.js and b/*.ts');
  });

  it('gives what is bold, and where lines end', () => {
    const { text, strong, breaks } = proseOf('**Step 1:** do\nit  \n**Result:** done<br>now');
    assert.equal(text, 'Step 1: do it\nResult: done now');
    assert.deepEqual(
      strong.map(({ start, end }) => text.slice(start, end)),
      ['Step 1:', 'Result:'],
    );
    assert.deepEqual(breaks, [10, 13, 26]);
  });

  it('keeps struck-out words apart', () => {
    const { text, codes, struck } = proseOf('Run ~~`rm a`~~ <del>or `rm b`</del> `ls` in ~5 s, ~/a~');
    assert.deepEqual([text, codes.map((code) => code.text)], ['Run § in ~5 s, ~/a~', ['ls']]);
    assert.deepEqual(struck, [
      { index: 4, text: 'rm a' },
      { index: 4, text: 'or rm b' },
    ]);
  });

  it('maps words back to the source past escapes, references, links and margins', () => {
    const prose = proseOf('> a \\* &amp; [b](c.md) <name> www.example.com\n> last');
    assert.equal(prose.text, 'a * & b <name> www.example.com last');
    for (const word of ['b', '<name>', 'www.example.com', 'last']) {
      const { start, end } = prose.span(prose.text.indexOf(word), prose.text.indexOf(word) + word.length);
      assert.equal(prose.source.slice(start, end), word);
    }
  });

  it('joins a code span that wraps', () => {
    assert.deepEqual(proseOf('Run `npm\n   test` now').codes, [{ index: 4, text: 'npm test', sourceEnd: 17 }]);
  });

  it('maps a code span back to its source', () => {
    assert.deepEqual(proseOf('**a** `` `b` `` c').span(2, 3), { start: 6, end: 15 });
  });
});
