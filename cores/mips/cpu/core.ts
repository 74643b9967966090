import { Core } from "../../mars/cpu/core.ts";
import { Exception } from "../../mars/cpu/exception.ts";
import { F0 } from "../../mars/cpu/slots.ts";
import { THREAD } from "./register-file.ts";

/** In a Linux program's flags: it marks its NaNs as MIPS has done since 2008. */
export const NAN_2008_FLAG = 0x400;

/** The FPU keeps a double in an even register and the odd one after it. */
export class MipsCore extends Core {
  readonly slotsInUse = THREAD + 1;
  /** The bits of a NaN that is worked out: those of a float, and then the low and high words of a double. */
  nan = [0x7fc00000, 0, 0x7ff80000];
  private readonly singles = new Float32Array(this.registers.buffer, F0 * 4, 32);
  private readonly doubles = new Float64Array(this.registers.buffer, F0 * 4, 16);

  single(number: number): number {
    return this.singles[number];
  }

  /** JavaScript leaves a NaN's bits open, and Java does not. */
  setSingle(number: number, value: number): void {
    if (Number.isNaN(value)) this.registers[F0 + number] = this.nan[0];
    else this.singles[number] = value;
  }

  double(number: number): number {
    return this.doubles[even(number) >> 1];
  }

  setDouble(number: number, value: number): void {
    if (Number.isNaN(value)) this.registers.set(this.nan.slice(1), F0 + even(number));
    else this.doubles[even(number) >> 1] = value;
  }
}

/** The number of an FPU register that is to hold a double. */
export function even(number: number): number {
  if ((number & 1) === 0) return number;
  const hint = `a double fills an even register and the odd one after it: use $f${number - 1} or $f${(number + 1) % 32}`;
  throw new Exception("odd-register", `$f${number} cannot hold a double, because its number is odd`, hint);
}
