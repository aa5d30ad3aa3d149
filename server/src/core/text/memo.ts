/** Computes once for each object, for as long as that object lives. */
export function oncePer<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new WeakMap<Key, { value: Value }>();
  return (key) => {
    let entry = known.get(key);
    if (!entry) known.set(key, (entry = { value: compute(key) }));
    return entry.value;
  };
}

/** Computes on the first call, which may never come. */
export function once<Value>(compute: () => Value): () => Value {
  let entry: { value: Value } | undefined;
  return () => (entry ??= { value: compute() }).value;
}

/** Whether two lists hold the very same things, so that what rests on one holds for the other. */
export const areSame = (a: unknown[], b: unknown[]): boolean =>
  a.length === b.length && a.every((item, at) => item === b[at]);
