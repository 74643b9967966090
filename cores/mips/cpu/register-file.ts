import { Cp0Register, REGISTER_NAMES } from "../isa/registers.ts";

/**
 * Every register lies in one array, the general ones first. A move between any two kinds is then an ordinary move,
 * and an FPU load an ordinary load.
 */
export const RA = 31;
export const F0 = 32;
export const HI = 64;
export const LO = 65;
export const FCC = 66;
export const VADDR = 67;
export const STATUS = 68;
export const CAUSE = 69;
export const EPC = 70;
/** Takes the writes to `$zero`, so that no instruction has to test for them. */
export const SINK = 71;
export const REGISTER_COUNT = 72;

/** By name, as the architecture lists them. */
export const SLOTS: ReadonlyMap<string, number> = new Map([
  ...REGISTER_NAMES.map((name, number) => [name, number] as const),
  ...REGISTER_NAMES.map((_, number) => [`f${number}`, F0 + number] as const),
  ...Object.entries({ hi: HI, lo: LO, fcc: FCC, vaddr: VADDR, status: STATUS, cause: CAUSE, epc: EPC }),
]);

const CP0_SLOTS: Readonly<Record<number, number>> = {
  [Cp0Register.vaddr]: VADDR,
  [Cp0Register.status]: STATUS,
  [Cp0Register.cause]: CAUSE,
  [Cp0Register.epc]: EPC,
};

/** Those that MARS lacks are like `$zero`. */
export function cp0Slot(number: number): number {
  return CP0_SLOTS[number] ?? 0;
}

/** Where a write to this slot goes. */
export function destination(slot: number): number {
  return slot || SINK;
}
