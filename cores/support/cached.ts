/**
 * Gives a function that calls `make` only once for each key, or once in all if it takes none. A table that is made so
 * costs nothing at start-up. All callers get the same value, so they must not change it.
 */
export function cached<Value, Key = void>(make: (key: Key) => Value): (key: Key) => Value {
  const values = new Map<Key, Value>();
  return (key) => {
    const known = values.get(key);
    if (known !== undefined) return known;
    const value = make(key);
    values.set(key, value);
    return value;
  };
}
