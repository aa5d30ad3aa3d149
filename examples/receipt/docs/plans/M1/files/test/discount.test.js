import assert from 'node:assert/strict';
import { test } from 'node:test';
import { receipt } from '../src/receipt.js';
import { discount, total } from '../src/totals.js';

const items = [{ name: 'Teapot', price: 1999 }];

test('the discount is rounded to a cent', () => {
  assert.equal(discount({ items, discountPercent: 10 }), 200);
});

test('the discount comes off the total', () => {
  assert.equal(total({ items, discountPercent: 10 }), 1799);
});

test('only an order with a discount has a discount line', () => {
  assert.match(receipt({ items, discountPercent: 10 }), /^Discount +-2\.00$/m);
  assert.doesNotMatch(receipt({ items }), /Discount/);
});
