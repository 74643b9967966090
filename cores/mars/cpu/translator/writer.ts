import type { Wasm } from "../../../wasm/emitter.ts";
import { REGISTER_COUNT } from "../slots.ts";

/** Locals. The first two are the arguments: the offset to start at, and the budget, of which it returns the rest. */
export const [AT, LEFT, TARGET, PENDING, DEEPEST, ENTRY, VALUE, FIRST_REGISTER] = Array(8).keys();
export const LOCALS = { integers: FIRST_REGISTER + REGISTER_COUNT, doubles: 12 };
/** Like `VALUE`, these are for any instruction's own use. */
export const DOUBLES = Array.from({ length: LOCALS.doubles }, (_, index) => LOCALS.integers + index);

/** What the translation of one instruction is written with. */
export interface Writer {
  read(slot: number): Wasm;
  write(slot: number, value: Wasm): Wasm;
  /** Stops before the instruction, which must have changed nothing yet, and leaves it to the CPU. */
  declineIf(condition: Wasm): Wasm;
}
