import * as totals from './totals.js';

const WIDTH = 28;

function row(label, cents) {
  const amount = (cents / 100).toFixed(2);
  return `${label} ${amount.padStart(WIDTH - label.length - 1)}`;
}

export function receipt(order) {
  const lines = [];
  for (const item of order.items) {
    lines.push(row(item.name, item.price));
  }
  lines.push('-'.repeat(WIDTH));
  lines.push(row('Total', totals.total(order)));
  lines.push('Tax is added at the till.');
  return lines.join('\n');
}
