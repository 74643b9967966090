import { CallStack } from "../../call-stack.ts";
import { REGISTER_COUNT } from "./slots.ts";

export type Precision = "single" | "double";

/** One table of the instructions for floats and those for doubles. `#` in a name stands for the `s` or the `d`. */
export function forBothPrecisions<T>(make: (precision: Precision) => Record<string, T>): Record<string, T> {
  const entries = (precision: Precision): [string, T][] =>
    Object.entries(make(precision)).map(([name, each]) => [name.replace("#", precision[0]), each]);
  return Object.fromEntries([...entries("single"), ...entries("double")]);
}

/** Why the fast loop came back. */
export const Exit = {
  /** The budget is spent. */
  SPENT: 0,
  /** The instruction at `pc` is not one that it can finish. Nothing of it has been done. */
  DECLINED: 1,
  /** The instruction at `pc` is done but for its jump to `target`, which the caller must make. */
  JUMPING: 2,
} as const;

/** Where the program is, beyond its program counter. */
export interface Flow {
  /** The instruction at `pc` is in a delay slot, and `slotTarget` comes after it. */
  inSlot: boolean;
  slotTarget: number;
  /** The last jump that the fast loop does not make itself. It is the one to blame for a bad program counter. */
  lastJump: number | undefined;
  /** The return address that the running handler was entered with. */
  handling: number;
}

/** What instructions compute with, apart from memory. Addresses are signed, so that they stay small integers. */
export abstract class Core {
  /** See slots.ts. */
  readonly registers = new Int32Array(REGISTER_COUNT);
  readonly calls = new CallStack();
  readonly delaySlots: boolean;
  pc = 0;
  exit: (typeof Exit)[keyof typeof Exit] = Exit.SPENT;
  target = 0;

  constructor(delaySlots: boolean) {
    this.delaySlots = delaySlots;
  }

  /** How many slots, from the first, hold its registers. */
  abstract readonly slotsInUse: number;

  /** These take the number of an FPU register. How it holds a value differs from CPU to CPU. */
  abstract single(number: number): number;
  abstract setSingle(number: number, value: number): void;
  abstract double(number: number): number;
  abstract setDouble(number: number, value: number): void;

  setFloat(number: number, precision: Precision, value: number): void {
    if (precision === "single") this.setSingle(number, value);
    else this.setDouble(number, value);
  }
}
