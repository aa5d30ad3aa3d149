import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { remark } from 'remark';
import { MarkdownParser } from '../../server/src/core/markdown/parser.ts';
import { parsePlan } from '../../server/src/core/plan/parse.ts';
import { LineIndex } from '../../server/src/core/text/lines.ts';
import { joined, PLAN_PARTS, planText, seeded } from '../support/reliability-arbitraries.mjs';
import { assertRanges } from '../support/reliability-ranges.mjs';

describe('the plan parser', () => {
  it('never throws, and its ranges are right', () => {
    const anyText = fc.oneof({ arbitrary: planText, weight: 9 }, fc.string({ unit: 'binary' }));
    fc.assert(
      fc.property(anyText, (text) => assertRanges(parsePlan(text))),
      seeded(1500),
    );
  });

  it('reads a changed plan as a parser with no memory does', () => {
    const task = readFileSync(
      new URL('../../examples/receipt/docs/plans/M1/01-quantities.md', import.meta.url),
      'utf8',
    );
    const keystroke = fc.record({ at: fc.nat(), removed: fc.nat(4), typed: joined(PLAN_PARTS, 2) });
    const property = fc.property(
      fc.oneof(fc.constant(task), planText),
      fc.array(keystroke, { maxLength: 5 }),
      (first, keystrokes) => {
        const parser = new MarkdownParser();
        let text = first;
        for (const { at, removed, typed } of keystrokes) {
          parsePlan(text, parser);
          const offset = at % (text.length + 1);
          text = text.slice(0, offset) + typed + text.slice(offset + removed);
        }
        assert.equal(JSON.stringify(parsePlan(text, parser)), JSON.stringify(parsePlan(text)));
      },
    );
    fc.assert(property, seeded(60));
  });
});

describe('a line index', () => {
  it('agrees with counting, whatever it was asked before', () => {
    const text = fc
      .tuple(joined(['\n', 'a', 'bc\n'], 12), fc.constantFrom(1, 400))
      .map(([part, times]) => part.repeat(times));
    const property = fc.property(text, fc.array(fc.tuple(fc.nat(), fc.boolean())), (text, questions) => {
      const index = new LineIndex(text);
      for (const [at, asksPosition] of questions) {
        const offset = at % (text.length + 1);
        const lines = text.slice(0, offset).split('\n');
        const position = { line: lines.length - 1, character: lines.at(-1).length };
        if (asksPosition) assert.deepEqual(index.position(offset), position);
        else assert.equal(index.offset(position), offset);
      }
      assert.equal(index.offset({ line: text.length + 1, character: 0 }), text.length);
    });
    fc.assert(property, seeded(300));
  });
});

describe('block structure', () => {
  const prefixed = (lines, first, rest) =>
    lines.map((line, at) => (at === 0 ? first + line : line === '' ? rest.trimEnd() : rest + line));
  const apart = (blocks) => blocks.flatMap((lines, at) => (at === 0 ? lines : ['', ...lines]));
  const some = (item, maxLength) => fc.array(item, { minLength: 1, maxLength, size: 'max' });

  const paragraph = some(fc.constantFrom('text', 'more `code` text', '**Bold.** text', '2024 was a year'), 3);
  const content = fc.array(
    fc.constantFrom('code', '', '  deeper', '- [ ] no step', '# no heading', '> no quote', '``'),
    { maxLength: 4 },
  );
  const fence = fc.tuple(fc.constantFrom('```', '~~~', '````'), fc.constantFrom('', 'js'), content);
  const leaf = fc.oneof(
    paragraph,
    fence.map(([marker, info, lines]) => [marker + info, ...lines, marker]),
    fc.constantFrom(
      ['# Heading'],
      ['### Heading'],
      ['Heading', '==='],
      ['Heading', '---'],
      ['Heading', '--'],
      ['___'],
      ['text', '_ _ _'],
      ['text', '- - -'],
    ),
  );
  const listOf = (block, most) =>
    fc
      .tuple(fc.constantFrom('- ', '* ', '1. ', '10) ', '-   '), some(some(block, 2), most), fc.boolean())
      .map(([marker, items, loose]) => {
        const each = items.map((blocks) => prefixed(apart(blocks), marker, ' '.repeat(marker.length)));
        return loose ? apart(each) : each.flat();
      });
  const quoteOf = (block) => some(block, 3).map((blocks) => prefixed(apart(blocks), '> ', '> '));
  const blockOf = (depth) =>
    depth === 0 ? leaf : fc.oneof(leaf, listOf(blockOf(depth - 1), 3), quoteOf(blockOf(depth - 1)));

  const KINDS = { paragraph: 'paragraph', heading: 'heading', code: 'fence', thematicBreak: 'rule' };
  function byRemark(node, depth = 0) {
    if (node.type in KINDS) return [[KINDS[node.type], node.position.start.line, depth, node.value].join()];
    return node.children.flatMap((child) => byRemark(child, depth + Number(node.type === 'listItem')));
  }
  function agrees(lines) {
    const text = `${lines.join('\n')}\n`;
    const own = new MarkdownParser()
      .parse(text)
      .blocks.map(({ kind, line, depth, listing }) => [kind, line, depth, listing?.text].join());
    assert.deepEqual(own, byRemark(remark().parse(text)));
  }

  it('agrees with plain remark', () => fc.assert(fc.property(some(blockOf(3), 5).map(apart), agrees), seeded(150)));
});
