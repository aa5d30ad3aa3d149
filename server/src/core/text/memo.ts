const CHARACTER_BUDGET = 6_000_000;
const ENTRY_COST = 64;

/** Remembers results by text, within a budget: what was not asked for in the last two budgets' worth is dropped. */
export class TextMemo<Value> {
  private recent = new Map<string, Value>();
  private older = new Map<string, Value>();
  private size = 0;

  get(key: string, compute: (key: string) => Value): Value {
    const known = this.recent.get(key);
    if (known !== undefined) return known;
    // A slice would keep its whole document alive, once for every keystroke.
    const copy = ` ${key}`.slice(1);
    const value = this.older.get(key) ?? compute(copy);
    this.size += key.length + ENTRY_COST;
    if (this.size > CHARACTER_BUDGET) [this.older, this.recent, this.size] = [this.recent, new Map<string, Value>(), 0];
    this.recent.set(copy, value);
    return value;
  }
}

/** Computes once for each object, for as long as that object lives. */
export function oncePer<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new WeakMap<Key, { value: Value }>();
  return (key) => {
    let entry = known.get(key);
    if (!entry) known.set(key, (entry = { value: compute(key) }));
    return entry.value;
  };
}
