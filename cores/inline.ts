import type { Wasm } from "./wasm/emitter.ts";

/**
 * A probe's part in translated code. A call for each instruction would cost far more than the instruction, so the probe
 * writes code of its own to go beside it. The probe is still told of all that runs outside translated code.
 */
export interface Inline {
  /** How much room it needs in the memory of translated code. */
  readonly bytes: number;
  /** It is always given the same place, so its code may hold addresses. The room may hold anything. */
  moveIn(lodging: Lodging): void;
  /** The views that it was given are about to become useless. */
  moveOut(): void;
  /** Nothing if the probe must be told of this instruction in the usual way. */
  write(step: Step): Beside | undefined;
  /** Translated code is about to run, for at most so many cycles. False if the probe cannot do with that now. */
  begin(budget: number): boolean;
  /** It has stopped with `left` cycles unused. With a `jump`, that is in the delay slot of the jump at this address. */
  end(left: number, jump: number | undefined): void;
  /** What `Step.tell` calls. */
  hear(first: number, second: number, third: number): void;
}

/** The `byteOffset` of a view is its address in translated code. */
export interface Lodging {
  room: Uint8Array;
  /** One word, which holds the register while translated code runs. `Cpu.register` is out of date then. */
  register(name: string): Int32Array;
}

/** An instruction that is being translated. */
export interface Step {
  address: number;
  /** The cycles that were left of the budget when it began. */
  left: Wasm;
  /** The address is aligned. An access of 8 bytes stands for two of 4, the lower first, in one page of 4 KB. */
  access: { action: "load" | "store"; address: Wasm; size: number } | undefined;
  /** Only of a jump: where it has gone, whether that puts a call on the call stack, and `left` for use once it has landed. */
  jump: { target: Wasm; calls: boolean; left: Wasm } | undefined;
  /** Five integer locals that the probe's code may use. */
  locals: readonly number[];
  tell(first: Wasm, second: Wasm, third: Wasm): Wasm;
}

export interface Beside {
  /** The instruction may still be left to the CPU after this, and the probe is then told of it. */
  before: Wasm;
  /** The instruction is done, but for any jump. */
  after: Wasm;
  /** The jump has been made, and its delay slot has run. */
  landed: Wasm;
}
