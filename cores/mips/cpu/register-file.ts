/** Where the registers of MIPS32 and its coprocessors lie in the register array. */
import { F0, FCC, HI, LO } from "../../mars/cpu/slots.ts";
import { Cp0Register, REGISTER_NAMES } from "../isa/registers.ts";

export const [VADDR, STATUS, CAUSE, EPC] = [FCC + 1, FCC + 2, FCC + 3, FCC + 4];
/** The FPU's control register without its condition flags, and the pointer to thread-local storage. MARS has neither. */
export const [FCSR, THREAD] = [EPC + 1, EPC + 2];

/** By name, as the architecture lists them. */
export const SLOTS: ReadonlyMap<string, number> = new Map([
  ...REGISTER_NAMES.map((name, number) => [name, number] as const),
  ...REGISTER_NAMES.map((_, number) => [`f${number}`, F0 + number] as const),
  ...Object.entries({ hi: HI, lo: LO, fcc: FCC, vaddr: VADDR, status: STATUS, cause: CAUSE, epc: EPC }),
]);

export function slotOf(name: string): number {
  const slot = SLOTS.get(name);
  if (slot === undefined) throw new RangeError(`MIPS has no register "${name}"`);
  return slot;
}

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
