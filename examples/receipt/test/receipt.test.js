import assert from 'node:assert/strict';
import { test } from 'node:test';
import { receipt } from '../src/receipt.js';
import { total } from '../src/totals.js';

const order = {
  items: [
    { name: 'Tea', price: 250 },
    { name: 'Scone', price: 325 },
  ],
};

test('the total is the sum of the prices', () => {
  assert.equal(total(order), 575);
});

test('an empty order costs nothing', () => {
  assert.equal(total({ items: [] }), 0);
});

test('each item has its own line', () => {
  assert.match(receipt(order), /^Tea +2\.50\nScone +3\.25$/m);
});

test('the receipt shows the total', () => {
  assert.match(receipt(order), /^Total +5\.75$/m);
});
