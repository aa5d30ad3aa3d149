const CHARACTER_BUDGET = 6_000_000;
const ENTRY_COST = 64;

interface Entry<Value> {
  key: string;
  value: Value;
  /** What was asked for next, last time. */
  next?: Entry<Value>;
}

/** Remembers results by text, within a budget: what was not asked for in the last two budgets' worth is dropped. */
export class TextMemo<Value> {
  private recent = new Map<string, Entry<Value>>();
  private older = new Map<string, Entry<Value>>();
  private last?: Entry<Value>;
  private size = 0;

  get(key: string, compute: (key: string) => Value): Value {
    // After a keystroke texts come in the order of last time, and comparing one is far cheaper than hashing it.
    const { last } = this;
    const entry = last?.next?.key === key ? last.next : (this.recent.get(key) ?? this.add(key, compute));
    if (last && last === this.last) last.next = entry;
    return (this.last = entry).value;
  }

  private add(key: string, compute: (key: string) => Value): Entry<Value> {
    // A slice would keep its whole document alive, once for every keystroke.
    const copy = ` ${key}`.slice(1);
    const entry = { key: copy, value: this.older.get(key)?.value ?? compute(copy), next: undefined };
    this.size += key.length + ENTRY_COST;
    if (this.size > CHARACTER_BUDGET) {
      [this.older, this.recent, this.size] = [this.recent, new Map<string, Entry<Value>>(), 0];
      this.last = undefined;
    }
    this.recent.set(copy, entry);
    return entry;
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

export const oncePerText = oncePer;
