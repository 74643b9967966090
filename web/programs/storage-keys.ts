export const KEY_PREFIX = "retrobench.program:";

/** The keys of the programs in the browser's storage. None where storage is forbidden. */
export function storedKeys(): string[] {
  try {
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(KEY_PREFIX))
      .sort();
  } catch {
    return [];
  }
}
