import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';
import fc from 'fast-check';
import { remark } from 'remark';
import { readBlocks } from '../../server/src/core/plan/markdown/blocks.ts';
import { parsePlan } from '../../server/src/core/plan/parse.ts';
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
    const entry = fileURLToPath(new URL('../../server/src/core/plan/parse.ts', import.meta.url));
    const [bundle] = buildSync({
      entryPoints: [entry],
      bundle: true,
      write: false,
      format: 'cjs',
      platform: 'neutral',
      mainFields: ['module', 'main'],
    }).outputFiles;
    const instantiate = new Function('module', `${bundle.text}; return module.exports;`);
    const task = readFileSync(
      new URL('../../examples/receipt/docs/plans/M1/01-quantities.md', import.meta.url),
      'utf8',
    );
    const keystroke = fc.record({ at: fc.nat(), removed: fc.nat(4), typed: joined(PLAN_PARTS, 2) });
    const property = fc.property(
      fc.oneof(fc.constant(task), planText),
      fc.array(keystroke, { maxLength: 5 }),
      (first, keystrokes) => {
        let text = first;
        for (const { at, removed, typed } of keystrokes) {
          parsePlan(text);
          const offset = at % (text.length + 1);
          text = text.slice(0, offset) + typed + text.slice(offset + removed);
        }
        assert.equal(JSON.stringify(parsePlan(text)), JSON.stringify(instantiate({}).parsePlan(text)));
      },
    );
    fc.assert(property, seeded(60));
  });
});

describe('blocks after a keystroke', () => {
  it('are those that reading from the start gives', () => {
    const keystroke = fc.record({ at: fc.nat(), removed: fc.nat(4), typed: joined(PLAN_PARTS, 2) });
    const property = fc.property(planText, keystroke, (first, { at, removed, typed }) => {
      const offset = at % (first.length + 1);
      const text = first.slice(0, offset) + typed + first.slice(offset + removed);
      const readAfter = (earlier) => readBlocks(earlier) && readBlocks(text);
      assert.deepEqual(readAfter(first), readAfter(''));
    });
    fc.assert(property, seeded(3000));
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
    const own = readBlocks(text).blocks.map(({ kind, line, depth, listing }) =>
      [kind, line, depth, listing?.text].join(),
    );
    assert.deepEqual(own, byRemark(remark().parse(text)));
  }

  it('agrees with plain remark', () => fc.assert(fc.property(some(blockOf(3), 5).map(apart), agrees), seeded(150)));

  it('agrees with it on a paragraph or a fence of hundreds of rows', () => {
    const many = (...lines) => fc.array(fc.constantFrom(...lines), { minLength: 50, maxLength: 300, size: 'max' });
    const long = fc.oneof(
      many('text', ' text', '  2. text').map((lines) => ['text', ...lines]),
      many('text', ' text').map((lines) => ['Heading', ...lines, '===']),
      many('code', '', '  deeper', '- no item', '> no quote', '~~~').map((lines) => ['```js', ...lines, '```']),
    );
    const blocks = some(fc.oneof(long, leaf), 3).map((chosen) => ['top', '', ...apart(chosen)]);
    const held = fc.tuple(blocks, fc.constantFrom(['- ', '  '], ['> ', '> '], ['1. - ', '     ']));
    fc.assert(
      fc.property(held, ([lines, margins]) => agrees(prefixed(lines, ...margins))),
      seeded(40),
    );
  });

  it('agrees with it in one list item of hundreds of rows', () => {
    const item = listOf(blockOf(2), 30).map((lines) => prefixed(['top', '', ...lines], '- ', '  '));
    fc.assert(fc.property(item, agrees), seeded(25));
  });
});
