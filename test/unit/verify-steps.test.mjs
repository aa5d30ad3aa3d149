import assert from 'node:assert/strict';
import { judgeChain } from '../../server/src/core/edits/chain.ts';
import { parsePlan } from '../../server/src/core/plan/parse.ts';
import { Changes } from '../../server/src/core/verify/changes.ts';
import { verifyPlan } from '../../server/src/core/verify/index.ts';
import { syntax } from '../../server/src/host/grammars.ts';
import { fence } from '../support/plans.mjs';

const SHOP = 'def total(items):\n    return sum(items)\n\n\ndef refund(items):\n    return -total(items)\n';
const BASE = { 'shop.py': SHOP, 'bank.py': 'import os\n', 'README.md': '# Shop\n' };
const FEE = 'def fee(amount):\n    share = round(amount * 0.03)\n    return max(share, 30)\n';
const TOTAL = 'def total(items):\n    return sum(items) + fee(sum(items))\n';

/** The findings on one ticked step, once these files are written. */
function findings(words, code, written) {
  const files = { ...BASE, ...written };
  const read = (path) => (path in files ? { kind: 'text', text: files[path] } : { kind: 'absent' });
  const workspace = { root: '/shop', read, list: () => Object.keys(files) };
  const plan = parsePlan(`# Plan\n\n- [x] **Step 1: ${words}**\n\n${code ? fence(code.trimEnd(), 'python') : ''}\n`);
  const task = { path: 'plans/fee.md', plan, syntax, recordOf: () => undefined, isDone: () => false };
  const changes = new Changes(workspace, new Map(Object.keys(written).map((path) => [path, BASE[path]])), () => false);
  const [judged] = judgeChain([task], workspace);
  return verifyPlan({ judged, later: [], syntax, changesFor: () => changes })
    .findings.map(({ severity, message }) => `${severity}: ${message}`)
    .join('\n');
}

describe('verifying a step', () => {
  it('names a function that was passed over, although most of its block is there', () => {
    const verify = (text) => findings('Update `shop.py`', `${FEE}\n\n${TOTAL}`, { 'shop.py': text });
    assert.match(verify(SHOP + FEE), /^warning: .*`total` in shop\.py did not change/);
    assert.equal(verify(SHOP.replace('sum(items)', '(net := sum(items)) + fee(net)') + FEE), '');
  });

  it('names a statement that stands in another function than the one that is named', () => {
    const verify = (head) =>
      findings('At the start of `refund` in `shop.py`, add', 'audit("refund", items)', {
        'shop.py': SHOP.replace(head, `${head}\n    audit("refund", items)`),
      });
    assert.match(verify('def total(items):'), /^warning: .*`refund` in shop\.py did not change/);
    assert.equal(verify('def refund(items):'), '');
  });

  it('takes a function that only gives a constant for a stub', () => {
    const head = 'def fee(amount: int, rate: float) -> int:\n';
    const [planned, written] = [
      `${head}    return max(amount * rate, 30)`,
      { 'shop.py': `${SHOP + head}    return 30\n` },
    ];
    assert.match(findings('Add to `shop.py`', planned, written), /^error: `fee` in shop\.py is a stub/m);
  });

  it('does not find tests that left the test files', () => {
    const test = 'def test_fee_has_a_minimum():\n    assert fee(10) == 30\n    assert fee(2000) == 60\n';
    assert.match(findings('Create `test_fee.py`', test, { 'notes.py': test }), /^error: /);
    assert.equal(findings('Create `test_fee.py`', test, { 'test_shop.py': test }), '');
  });

  it('finds a short line with long names in another file', () => {
    const line = 'LARGEST_REFUND = SMALLEST_FEE\n';
    assert.equal(findings('Add to `shop.py`', line, { 'bank.py': BASE['bank.py'] + line }), '');
  });

  it('only warns where a file has gained the words of a block in other code', () => {
    const written = { 'shop.py': `${SHOP}CLOSED: Reason = "shop_closed"\n` };
    assert.match(findings('Add to `shop.py`', 'CLOSED: str = str("shop_closed")', written), /^warning: [^\n]*$/);
  });

  it('does not miss a file that the program itself is to handle', () => {
    for (const words of ['Add README.md handling', 'Add a README.md option to the `init` prompt', 'Create README.md'])
      assert.equal(findings(words, '', { 'shop.py': SHOP + FEE }), '', words);
  });

  it('takes no change of white space, or of another function, for work in prose', () => {
    assert.match(findings('Document the fee in `README.md`', '', { 'README.md': '# Shop\n\n' }), /^error: /);
    const verify = (text) => findings('Update `total` in `shop.py` to charge the fee', '', { 'shop.py': text });
    assert.match(verify(SHOP + FEE), /^warning: .*`total` in shop\.py did not change/);
    assert.equal(verify(SHOP.replace('sum(items)', 'sum(items) + 30')), '');
  });
});
