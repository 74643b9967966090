/** Undefined if the work throws. It is for what the command can do without, such as a file that may not be there. */
export function ifPossible<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
