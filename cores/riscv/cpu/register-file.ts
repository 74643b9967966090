/** Where the registers of RISC-V lie in the register array. */
import { WIDE_F0 } from "../../mars/cpu/slots.ts";
import { FLOAT_REGISTER_NAMES, highHalf, REGISTER_NAMES } from "../isa/registers.ts";

const own = (index: number): number => REGISTER_NAMES.length + index;

export const [USTATUS, UIE, UTVEC, USCRATCH, UEPC, UCAUSE, UTVAL, UIP, FCSR] = Array.from(Array(9).keys(), own);
/** The address that `lr.w` reserved, with bit 0 set; or 0. */
export const RESERVED = own(9);
/** Instructions that were started and did not complete. */
export const FAULTED = own(10);

/** The slot of a float register's low word. */
export function floatSlot(number: number): number {
  return WIDE_F0 + 2 * number;
}

/** By name, as the architecture lists them, without the CSRs. */
export const SLOTS: ReadonlyMap<string, number> = new Map([
  ...REGISTER_NAMES.map((name, number) => [name, number] as const),
  ...FLOAT_REGISTER_NAMES.map((name, number) => [name, floatSlot(number)] as const),
  ...FLOAT_REGISTER_NAMES.map((name, number) => [highHalf(name), floatSlot(number) + 1] as const),
]);
