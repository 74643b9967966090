import * as w from "../../../wasm/emitter.ts";
import { constant, get, set, type Wasm } from "../../../wasm/emitter.ts";
import { F0, FCC, HI, SINK } from "../slots.ts";
import { REGISTERS } from "./shared.ts";
import { FIRST_REGISTER } from "./writer.ts";

const ZERO = constant(0);

/**
 * Every write goes to the shared memory, so that no way out of translated code has anything to save. An integer register
 * is also kept in a local: for the rest of the block that wrote it, or all through a tight loop.
 */
export class Registers {
  private inLocals = new Set<number>();
  private inLoop = false;

  read(slot: number): Wasm {
    if (slot === 0) return ZERO;
    if (this.inLoop && mayBeLocal(slot)) this.inLocals.add(slot);
    return this.inLocals.has(slot) ? get(FIRST_REGISTER + slot) : fetch(slot);
  }

  write(slot: number, value: Wasm): Wasm {
    if (slot === SINK) return w.drop(value);
    if (!mayBeLocal(slot)) return w.store(REGISTERS + 4 * slot, ZERO, value);
    if (!this.inLoop) this.inLocals.add(slot);
    return w.store(REGISTERS + 4 * slot, ZERO, w.tee(FIRST_REGISTER + slot, value));
  }

  block(write: () => Wasm): Wasm {
    this.inLocals = new Set();
    return write();
  }

  loop(write: () => Wasm): Wasm {
    this.inLoop = true;
    const loop = this.block(write);
    this.inLoop = false;
    return [Array.from(this.inLocals, (slot) => set(FIRST_REGISTER + slot, fetch(slot))), loop];
  }
}

function fetch(slot: number): Wasm {
  return w.load(REGISTERS + 4 * slot, ZERO);
}

function mayBeLocal(slot: number): boolean {
  return slot < F0 || (slot >= HI && slot <= FCC);
}
