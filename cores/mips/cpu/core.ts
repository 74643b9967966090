import { CallStack } from "../../call-stack.ts";
import { Exception } from "../../mars/cpu/exception.ts";
import { F0, REGISTER_COUNT } from "./register-file.ts";

/** Why the fast loop came back. */
export const Exit = {
  /** The budget is spent. */
  SPENT: 0,
  /** The instruction at `pc` is not one that it can finish. Nothing of it has been done. */
  DECLINED: 1,
  /** The instruction at `pc` is done but for its jump to `target`, which needs thought. */
  JUMPING: 2,
} as const;

/** What instructions compute with, apart from memory. Addresses are signed, so that they stay small integers. */
export class Core {
  /** See register-file.ts. */
  readonly registers = new Int32Array(REGISTER_COUNT);
  readonly calls = new CallStack();
  readonly delaySlots: boolean;
  pc = 0;
  exit: (typeof Exit)[keyof typeof Exit] = Exit.SPENT;
  target = 0;
  private readonly singles = new Float32Array(this.registers.buffer, F0 * 4, 32);
  private readonly doubles = new Float64Array(this.registers.buffer, F0 * 4, 16);

  constructor(delaySlots: boolean) {
    this.delaySlots = delaySlots;
  }

  single(number: number): number {
    return this.singles[number];
  }

  /** JavaScript leaves a NaN's bits open, and Java does not. */
  setSingle(number: number, value: number): void {
    if (Number.isNaN(value)) this.registers[F0 + number] = 0x7fc00000;
    else this.singles[number] = value;
  }

  double(number: number): number {
    return this.doubles[even(number) >> 1];
  }

  setDouble(number: number, value: number): void {
    if (Number.isNaN(value)) this.registers.set([0, 0x7ff80000], F0 + even(number));
    else this.doubles[even(number) >> 1] = value;
  }
}

/** The number of an FPU register that is to hold a double. */
export function even(number: number): number {
  if ((number & 1) === 0) return number;
  const hint = `a double fills an even register and the odd one after it: use $f${number - 1} or $f${(number + 1) % 32}`;
  throw new Exception("odd-register", `$f${number} cannot hold a double, because its number is odd`, hint);
}
