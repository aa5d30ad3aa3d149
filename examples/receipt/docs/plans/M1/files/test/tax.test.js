import assert from 'node:assert/strict';
import { test } from 'node:test';
import { receipt } from '../src/receipt.js';
import { tax, total } from '../src/totals.js';

const items = [{ name: 'Kettle', price: 4000 }];

test('tax is charged on the price after the discount', () => {
  assert.equal(tax({ items, discountPercent: 25, taxPercent: 20 }), 600);
});

test('the total includes the tax', () => {
  assert.equal(total({ items, taxPercent: 20 }), 4800);
});

test('only an order with tax has a tax line', () => {
  assert.match(receipt({ items, taxPercent: 20 }), /^Tax +8\.00$/m);
  assert.doesNotMatch(receipt({ items }), /Tax/);
});

test('the total is the last line', () => {
  assert.match(receipt({ items, taxPercent: 20 }), /\nTotal +48\.00$/);
});
