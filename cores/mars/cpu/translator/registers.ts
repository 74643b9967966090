import * as w from "../../../wasm/emitter.ts";
import { constant, get, set, type Wasm } from "../../../wasm/emitter.ts";
import { F0, SINK } from "../slots.ts";
import { REGISTERS } from "./shared.ts";
import { FIRST_REGISTER } from "./writer.ts";

const ZERO = constant(0);

/**
 * Registers live in the shared memory, so that a way out of translated code has nothing to save. A general register is
 * also kept in a local: for the rest of the block that wrote it, or all through a tight loop.
 */
export class Registers {
  /** What every way out of the present tight loop must do. It is complete only once the loop is written. */
  writeBack: Wasm[] = [];
  /** The shared memory must be up to date in a tight loop too. */
  private readonly areWatched: boolean;
  private inLocals = new Set<number>();
  private readonly unsaved = new Set<number>();
  private inLoop = false;

  constructor(areWatched: boolean) {
    this.areWatched = areWatched;
  }

  read(slot: number): Wasm {
    if (slot === 0) return ZERO;
    if (this.inLoop && mayBeLocal(slot)) this.inLocals.add(slot);
    return this.inLocals.has(slot) ? get(FIRST_REGISTER + slot) : fetch(slot);
  }

  write(slot: number, value: Wasm): Wasm {
    if (slot === SINK) return w.drop(value);
    if (!mayBeLocal(slot)) return save(slot, value);
    this.inLocals.add(slot);
    if (!this.inLoop || this.areWatched) return save(slot, w.tee(FIRST_REGISTER + slot, value));
    this.unsaved.add(slot);
    return set(FIRST_REGISTER + slot, value);
  }

  beginBlock(): void {
    if (!this.inLoop) this.inLocals = new Set();
  }

  /** Writes code that may be passed over, and that does not come back. */
  aside(write: () => Wasm): Wasm {
    if (this.inLoop) return write();
    const before = new Set(this.inLocals);
    const code = write();
    this.inLocals = before;
    return code;
  }

  tightLoop(write: () => Wasm): Wasm {
    this.beginBlock();
    this.inLoop = true;
    this.writeBack = [];
    const loop = write();
    this.inLoop = false;
    for (const slot of this.unsaved) this.writeBack.push(save(slot, get(FIRST_REGISTER + slot)));
    this.unsaved.clear();
    this.writeBack = [];
    return [Array.from(this.inLocals, (slot) => set(FIRST_REGISTER + slot, fetch(slot))), loop];
  }
}

function save(slot: number, value: Wasm): Wasm {
  return w.store(REGISTERS + 4 * slot, ZERO, value);
}

function fetch(slot: number): Wasm {
  return w.load(REGISTERS + 4 * slot, ZERO);
}

function mayBeLocal(slot: number): boolean {
  return slot < F0;
}
