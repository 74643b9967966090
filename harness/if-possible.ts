/** Undefined if the work throws. It is for what we can do without, such as a file that may not be there. */
export function ifPossible<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
