// Amounts are whole cents, so that sums are exact.

export function lineTotal(item) {
  return item.price * (item.quantity ?? 1);
}

export function subtotal(order) {
  return order.items.reduce((sum, item) => sum + lineTotal(item), 0);
}

export function total(order) {
  return subtotal(order);
}
