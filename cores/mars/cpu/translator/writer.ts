import { add, constant, type Wasm } from "../../../wasm/emitter.ts";
import { F0 } from "../slots.ts";

/** Locals. The first two are the arguments: the offset to start at, and the budget, of which it returns the rest. */
export const [AT, LEFT, TARGET, HEADING_FOR, LOGGED, ENTRY, VALUE, ADDRESS] = Array(8).keys();
export const PROBE_LOCALS = [8, 9, 10, 11, 12];
export const FIRST_REGISTER = 13;
export const LOCALS = { integers: FIRST_REGISTER + F0, doubles: 12 };
/** Like `VALUE`, these are for any instruction's own use. */
export const DOUBLES = Array.from({ length: LOCALS.doubles }, (_, index) => LOCALS.integers + index);

export type Action = "load" | "store";

/** What the translation of one instruction is written with. */
export interface Writer {
  read(slot: number): Wasm;
  write(slot: number, value: Wasm): Wasm;
  /** Stops before the instruction, which must have changed nothing yet, and leaves it to the CPU. */
  declineIf(condition: Wasm): Wasm;
  /**
   * Leaves in `VALUE` the index from `SHARED_RAM` of the memory at an address, or declines. The instruction must then make
   * the access, and decline no more. The address must be a multiple of `alignment`, or else of the size.
   */
  locate(action: Action, address: Wasm, size: number, alignment?: number): Wasm;
  /** Locates the word around an address, for an instruction that touches some of its bytes, one by one. */
  locatePart(action: Action, address: Wasm): Wasm;
}

/** A register plus an offset. */
export function addressAt(out: Writer, base: number, offset: number): Wasm {
  return offset === 0 ? out.read(base) : add(out.read(base), constant(offset));
}
