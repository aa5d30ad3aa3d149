// Amounts are whole cents, so that sums are exact.

export function subtotal(order) {
  return order.items.reduce((sum, item) => sum + item.price, 0);
}

export function total(order) {
  return subtotal(order);
}
