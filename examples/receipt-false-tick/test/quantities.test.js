import assert from 'node:assert/strict';
import { test } from 'node:test';
import { receipt } from '../src/receipt.js';
import { lineTotal, total } from '../src/totals.js';

const order = { items: [{ name: 'Tea', price: 250, quantity: 3 }] };

test('an item with no quantity counts once', () => {
  assert.equal(lineTotal({ name: 'Scone', price: 325 }), 325);
});

test('the total counts every unit', () => {
  assert.equal(total(order), 750);
});

test.skip('the line shows the quantity and what all of them cost', () => {
  assert.match(receipt(order), /^3 x Tea +7\.50$/m);
});
