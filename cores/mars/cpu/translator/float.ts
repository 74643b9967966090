/**
 * The parts that floating-point instructions are translated from. FPU registers stay in the shared memory, where they
 * can be read at any width, and values are worked on as doubles.
 */
import * as w from "../../../wasm/emitter.ts";
import { Access, constant, double, get, type Wasm } from "../../../wasm/emitter.ts";
import type { Precision } from "../core.ts";
import { SHARED_RAM } from "../pages.ts";
import { REGISTERS } from "./shared.ts";
import { type Action, VALUE, type Writer } from "./writer.ts";

const ZERO = constant(0);

export function readFloat(slot: number, precision: Precision): Wasm {
  if (precision === "double") return w.load(REGISTERS + 4 * slot, ZERO, Access.loadDouble);
  return double.fromSingle(w.load(REGISTERS + 4 * slot, ZERO, Access.loadSingle));
}

export function writeFloat(slot: number, precision: Precision, value: Wasm): Wasm {
  if (precision === "double") return w.store(REGISTERS + 4 * slot, ZERO, value, Access.storeDouble);
  return w.store(REGISTERS + 4 * slot, ZERO, double.toSingle(value), Access.storeSingle);
}

export function rounded(precision: Precision, value: Wasm): Wasm {
  return precision === "double" ? value : double.fromSingle(double.toSingle(value));
}

/** False for NaN. */
export function within(low: number, value: Wasm, high: number): Wasm {
  return w.and(double.atMost(double.constant(low), value), double.atMost(value, double.constant(high)));
}

/** Moves 8 bytes to or from a pair of slots, at an address that is a multiple of `alignment`. */
export function moveDouble(out: Writer, action: Action, slot: number, address: Wasm, alignment: 4 | 8): Wasm {
  return [
    out.locate(action, address, 8, alignment),
    action === "load"
      ? writeFloat(slot, "double", w.load(SHARED_RAM, get(VALUE), Access.loadDouble))
      : w.store(SHARED_RAM, get(VALUE), readFloat(slot, "double"), Access.storeDouble),
  ];
}
