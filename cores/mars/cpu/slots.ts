// Every register lies in one array, the general ones first. A move between any two kinds is then an ordinary move,
// and an FPU load an ordinary load. The slots that a CPU does not need for these are for its own use.

/** 32 FPU registers of one slot each. */
export const F0 = 32;
export const HI = 64;
export const LO = 65;
export const FCC = 66;
/** 32 FPU registers of two slots each, the low word first. */
export const WIDE_F0 = 72;
/** Takes the writes to register 0, so that no instruction has to test for them. */
export const SINK = 136;
export const REGISTER_COUNT = 137;

/** Where a write to this slot goes. */
export function destination(slot: number): number {
  return slot || SINK;
}
