// When code is translated and entered. No result depends on these. Time is counted in instructions of the fast loop.

/** Going into translated code and out again pays only where the fast loop has just run this many unhindered. */
export const STRETCH = 200;
/** What the fast loop hands back, but translated code would run, takes about this long. */
export const HANDED_BACK = 16;
/** An instruction that a probe is asked about takes about this long. */
export const PROBED = 10;
/** A run of translated code that was this long has repaid going in, so the next is begun as soon as it can be. */
export const WORTHWHILE = 50;
/** Code is translated in chunks of this many bytes, and up to so many in a row make one function. */
export const CHUNK_BYTES = 256;
export const UNIT_CHUNKS = 16;
/**
 * Code is translated once it has run for about as long as that takes: so long, and more for each instruction in it.
 * In a new process, the fast loop is slow to get through even these.
 */
export const HOT = 20_000;
export const HOT_FOR_EACH = 1000;
/** A probe's own code makes translating so many times slower. */
export const INLINE_COST = 2;
/** An engine optimises WebAssembly in the background, and uses the result from the next call on. */
export const LONGEST_CALL = 500_000;
