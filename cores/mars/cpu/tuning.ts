// When code is translated and entered. No result depends on these.

/** Going into translated code and out again pays only where the fast loop has just run this many unhindered. */
export const STRETCH = 200;
/** What the fast loop hands back, but translated code would run, takes about as long as this many instructions. */
export const HANDED_BACK = 16;
/** Code is translated in regions of this many bytes. */
export const REGION_BYTES = 8192;
/**
 * A region is translated once it has run for about as long as that takes: so many instructions, and more for each in it.
 * In a new process, the fast loop is slow to get through even these.
 */
export const HOT = 20_000;
export const HOT_FOR_EACH = 1000;
/** An engine optimises WebAssembly in the background, and uses the result from the next call on. */
export const LONGEST_CALL = 500_000;
