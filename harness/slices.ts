/**
 * Long work, done a little at each `next()` and cancelled by `return()`. A move forwards takes, as the argument of
 * `next`, a cycle that the slice must not run past.
 */
export type Slices<Result> = Generator<void, Result, number | undefined>;

export function finish<Result>(slices: Slices<Result>): Result {
  for (;;) {
    const { done, value } = slices.next();
    if (done) return value;
  }
}
