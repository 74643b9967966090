// Every register lies in one array, the general ones first. A move between any two kinds is then an ordinary move,
// and an FPU load an ordinary load. The slots between `FCC` and `SINK` are for the CPU's own use.

export const F0 = 32;
export const HI = 64;
export const LO = 65;
export const FCC = 66;
/** Takes the writes to register 0, so that no instruction has to test for them. */
export const SINK = 71;
export const REGISTER_COUNT = 72;

/** Where a write to this slot goes. */
export function destination(slot: number): number {
  return slot || SINK;
}
