import assert from 'node:assert/strict';
import fc from 'fast-check';
import { HashSet } from '../../server/src/core/landed/word-hashes.ts';
import { landed } from '../../server/src/core/landed/landed.ts';

const TOTAL = 'function total(items) {\n  return items.reduce((sum, item) => sum + item.price, 0);\n}\n';
const WEIGHT = `function weight(parcel) {
  const grams = parcel.items.map((item) => item.grams);
  return 'g ' + grams.reduce((a, b) => a + b, parcel.box);
}
`;
const adding = (after) => ({ before: '', after });

describe('whether a block has landed', () => {
  const inCart = (block, text, earlier = TOTAL) => landed(block, 'src/cart.js', text, earlier);

  it('is exact whatever a formatter or a comment did', () => {
    const formatted = WEIGHT.replaceAll("'", '"').replaceAll(';', '').replace('(item) =>', '\n\titem => // each\n');
    assert.equal(inCart(adding(WEIGHT), TOTAL + formatted), 'exact');
  });

  it('is altered when most of it is there', () => {
    assert.equal(inCart(adding(WEIGHT), TOTAL + WEIGHT.replace('parcel.box', '0')), 'altered');
  });

  it('is absent from a file that lacks it, has it in a comment, or is not there', () => {
    for (const text of [TOTAL, `${TOTAL}/*\n${WEIGHT}*/`, TOTAL + WEIGHT.replace(/^/gm, '// '), undefined])
      assert.equal(inCart(adding(WEIGHT), text), 'absent');
  });

  it('takes no comment mark in a string or a pattern for a comment', () => {
    const marks = "const glob = '/*';\nconst opens = /[/*]/;\nconst site = `\n/* ${glob}`;\n";
    assert.equal(inCart(adding(WEIGHT), marks + WEIGHT), 'exact');
  });

  it('is absent from a Python file that has it in a docstring', () => {
    const code = 'def weight(parcel):\n    return sum(parcel.grams)\n';
    assert.equal(landed(adding(code), 'cart.py', `import os\n"""\n${code}"""\n`), 'absent');
    assert.equal(landed(adding(code), 'cart.py', `import os\n${code}`), 'exact');
  });

  it('does not take the function as it was for the function as planned', () => {
    const planned = adding(TOTAL.replace('item.price', 'item.price * item.count'));
    assert.equal(inCart(planned, TOTAL), 'absent');
    assert.equal(inCart(planned, TOTAL + WEIGHT), 'absent');
  });

  it('finds the parts of a block that leaves code out', () => {
    const block = adding("import { scale } from './scale.js';\n// ... existing code ...\nexport { total, weight };");
    assert.equal(inCart(block, `import { scale } from './scale.js';\n${TOTAL}export { total, weight };`), 'exact');
  });

  it('judges a pair by its old text too', () => {
    const pair = { before: 'const retries = 1;', after: 'const retries = 3;' };
    const was = 'const retries = 1;\nfunction other() { const retries = 3; }';
    assert.equal(inCart(pair, was, was), 'absent');
    assert.equal(inCart(pair, was.replace('1', '3'), was), 'exact');
  });

  it('judges a deletion by what is gone', () => {
    const deletion = { before: WEIGHT, after: '' };
    assert.equal(inCart(deletion, TOTAL + WEIGHT, TOTAL + WEIGHT), 'absent');
    assert.equal(inCart(deletion, TOTAL, TOTAL + WEIGHT), 'exact');
    assert.equal(inCart(deletion, TOTAL, TOTAL), 'unknown');
  });

  it('looks for comments where a block is nothing else', () => {
    assert.equal(inCart(adding('// Prices are in cents.'), `// Prices are in cents.\n${TOTAL}`), 'exact');
    assert.equal(inCart(adding('// Prices are in cents.'), TOTAL), 'absent');
  });

  it('is unknown when too small to look for', () => assert.equal(inCart(adding('});'), TOTAL), 'unknown'));
});

describe('a set of hashes', () => {
  it('holds what a Set holds', () => {
    const hash = fc.oneof(fc.integer({ min: 1, max: 40 }), fc.integer()).filter((value) => value !== 0);
    const holdsTheSame = (hashes, others) => {
      const [own, plain] = [new HashSet(Int32Array.from(hashes)), new Set(hashes)];
      assert.deepEqual([own.size, new Set(own.values())], [plain.size, plain]);
      for (const one of [...hashes, ...others]) assert.equal(own.has(one), plain.has(one));
    };
    fc.assert(fc.property(fc.array(hash, { maxLength: 70, size: 'max' }), fc.array(hash), holdsTheSame), { seed: 7 });
  });
});
