/**
 * When code is translated and entered. No result depends on these, and only tests change them.
 * Time is counted in instructions of the fast loop.
 */
export const tuning = {
  /** Going into translated code and out again pays only where the fast loop has just run this many unhindered. */
  stretch: 200,
  /** What the fast loop hands back, but translated code would run, takes about this long. */
  handedBack: 16,
  /** An instruction that a probe is asked about takes about this long. */
  probed: 10,
  /** A run of translated code that was this long has repaid going in, so the next is begun as soon as it can be. */
  worthwhile: 50,
  /** Code is translated in chunks of this many bytes, and up to so many in a row make one function. */
  chunkBytes: 256,
  unitChunks: 16,
  /** Instructions that have not run are left out, unless there are at most so many in a row: 4 times more at each retry. */
  unmetKept: 32,
  /**
   * Code is translated once it has run for about as long as that takes: so long, and more for each instruction in it.
   * In a new process, the fast loop is slow to get through even these.
   */
  hot: 20_000,
  hotForEach: 1000,
  /** A program that has run so long outside translated code is likely to go on, so the rest is translated so many times sooner. */
  longRun: 200_000,
  longRunDiscount: 6,
  /** A probe's own code makes translating so many times slower. */
  inlineCost: 2,
  /** An engine optimises WebAssembly in the background, and uses the result from the next call on. */
  longestCall: 500_000,
};
