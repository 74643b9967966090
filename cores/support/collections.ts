/** A `Map` or a `WeakMap`. */
type AnyMap<Key, Value> = Pick<Map<Key, Value>, "get" | "has"> & { set(key: Key, value: Value): unknown };

/** The value of a key. If the map has none yet, `make` gives one, and the map keeps it. */
export function getOrAdd<Key, Value>(map: AnyMap<Key, Value>, key: Key, make: () => NoInfer<Value>): Value {
  if (!map.has(key)) map.set(key, make());
  return map.get(key) as Value;
}

/**
 * Gives a function that calls `make` only once for each key, or once in all if it takes none. A table that is made so
 * costs nothing at start-up. All callers get the same value, so they must not change it.
 */
export function cached<Value, Key = void>(make: (key: Key) => Value): (key: Key) => Value {
  const values = new Map<Key, Value>();
  return (key) => values.get(key) ?? getOrAdd(values, key, () => make(key));
}

/** Like `Map.groupBy`, which Node 20 lacks, but an item is in the group of each of its keys. */
export function groupBy<Item, Key>(items: Iterable<Item>, keysOf: (item: Item) => Iterable<Key>): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    for (const key of keysOf(item)) getOrAdd(groups, key, () => []).push(item);
  }
  return groups;
}

export function mapValues<Value, Result>(
  values: Readonly<Record<string, Value>>,
  change: (value: Value, key: string) => Result,
): Record<string, Result> {
  return Object.fromEntries(Object.entries(values).map(([key, value]) => [key, change(value, key)]));
}
