import assert from 'node:assert/strict';
import { languageOfFence, languageOfPath } from '../../server/src/core/syntax/languages/index.ts';
import { syntax } from '../../server/src/host/grammars.ts';

/** One line for each item, indented by its depth, without the statements of functions. */
const listed = (items, indent = '') =>
  items.flatMap(({ role, name, imports, body }) => [
    `${indent}${role} ${name ?? imports?.names.join(' ') ?? ''}`.trimEnd(),
    ...(body && body.holds !== 'statements' ? listed(body.items, `${indent}  `) : []),
  ]);

const FILES = {
  'a.js': [
    "'use strict';\nconst { a, b: c } = require('x');\nclass Cart {\n  size = 0;\n  add() {}\n}\ndescribe('cart', () => {\n  it('adds', () => {});\n});\nstart();\nmodule.exports = { Cart };",
    'preamble|import a c|declaration Cart|  declaration size|  declaration add|suite cart|  test adds|statement|closing module.exports|  declaration Cart',
  ],
  'a.ts': [
    "import d, { type A, b as c } from 'x';\nexport interface Item {\n  cost: number;\n}\nenum Size { Small, Big = 2 }\nexport const RATES = { low: 1 } as const;",
    'import d A c|declaration Item|  declaration cost|declaration Size|  declaration Small|  declaration Big|declaration RATES|  declaration low',
  ],
  'a.tsx': ['export default function Page() {\n  return <p>Hi</p>;\n}', 'declaration Page'],
  'a.py': [
    '"""Doc."""\nfrom a import b, c as d\nLIMIT = 3\nclass TestCart:\n    @mark\n    def test_add(self):\n        pass\nif __name__ == "__main__":\n    main()',
    'preamble|import b d|declaration LIMIT|suite TestCart|  test test_add|closing __main__',
  ],
  'a.go': [
    'package a\nimport (\n\t"net/http"\n)\nconst (\n\tA = iota\n\tB\n)\ntype T struct {\n\tN int\n}\nfunc (t *T) Size() {}\nfunc TestSize(t *testing.T) {}',
    'preamble|import|  import http|declaration A|  declaration A|  declaration B|declaration T|  declaration N|declaration Size|test TestSize',
  ],
  'a.rs': [
    'use a::{b, c::D};\nenum E { One }\nimpl E {\n    fn one(&self) {}\n}\n#[cfg(test)]\nmod tests {\n    #[test]\n    fn works() {}\n}',
    'import b D|declaration E|  declaration One|declaration E|  declaration one|suite tests|  test works',
  ],
  'A.java': [
    'package a;\nimport a.b.C;\nclass CartTest {\n  private int n;\n  @Test\n  void adds() {}\n}',
    'preamble|import C|suite CartTest|  declaration n|  test adds',
  ],
  'a.css': [
    '@import "b.css";\n@media print {\n  .a > b { color: red; }\n}',
    'import|declaration @media print|  declaration .a > b|    declaration color',
  ],
  'a.md': ['# A\n\n```\n# no\n```\n\n## B\n\n## C\n', 'declaration A|  statement|  declaration B|  declaration C'],
};

describe('an outline', () => {
  for (const [path, [text, wanted]] of Object.entries(FILES)) {
    it(`lists the declarations of ${path}`, () => {
      const { items, errors } = syntax.file(languageOfPath(path), text);
      assert.deepEqual([listed(items), errors], [wanted.split('|'), []]);
    });
  }

  for (const [label, code, holds, name] of [
    ['js', 'size() {\n  return 1;\n}', 'members', 'size'],
    ['ts', 'cost: number;', 'members', 'cost'],
    ['ts', 'cost: 1,', 'entries', 'cost'],
    ['go', 'Cost int `json:"cost"`', 'fields', 'Cost'],
    ['rust', 'pub fn size(&self) {}', 'members', 'size'],
    ['rust', 'pub cost: u8,', 'fields', 'cost'],
    ['java', 'private int cost;', 'members', 'cost'],
    ['css', 'color: red;', 'fields', 'color'],
    ['python', '    def size(self):\n        pass', 'declarations', 'size'],
  ]) {
    it(`reads the ${label} block ${JSON.stringify(code)} as ${holds}`, () => {
      const block = syntax.block(languageOfFence(label), code);
      assert.deepEqual([block.holds, block.errors, block.items[0].name], [holds, [], name]);
      assert.equal(block.textOf(block.items[0]), code.trim());
    });
  }

  it('gives an item its attributes and the comment directly above it', () => {
    const file = syntax.file(languageOfPath('a.rs'), '// é 😀\n\n/// One.\n/// Two.\n#[inline]\nfn one() {}\n');
    const [{ commentStart, start, end }] = file.items;
    assert.equal(file.textOf({ start: commentStart, end: start }), '/// One.\n/// Two.\n');
    assert.equal(file.textOf({ start, end }), '#[inline]\nfn one() {}');
  });

  it('reports what does not parse and what is lacking', () => {
    for (const code of ['function f( {', 'function f() {'])
      assert.equal(syntax.file(languageOfPath('a.js'), code).errors.length, 1);
  });

  it('lists tokens without comments or a wrapper, and a string as one', () => {
    const { tokens } = syntax.block(languageOfFence('js'), "f() { // no\n  g('a b');\n}");
    assert.equal(tokens.map(({ text }) => text).join('|'), "f|(|)|{|g|(|'a b'|)|;|}");
  });
});
