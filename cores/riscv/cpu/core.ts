import { Core } from "../../mars/cpu/core.ts";
import { WIDE_F0 } from "../../mars/cpu/slots.ts";
import { floatSlot } from "./register-file.ts";

/** The upper half of a register that holds a float. It makes the whole a NaN to instructions on doubles. */
export const BOX = -1;
const SINGLE_NAN = 0x7fc00000;
const DOUBLE_NAN_HIGH = 0x7ff80000;

/** Every float register is 64 bits wide. */
export class RiscvCore extends Core {
  readonly slotsInUse = floatSlot(32);
  /** As in RARS, a conversion to the nearest integer sends a tie away from zero. */
  readonly tiesAway: boolean;
  private readonly singles = new Float32Array(this.registers.buffer, WIDE_F0 * 4, 64);
  private readonly doubles = new Float64Array(this.registers.buffer, WIDE_F0 * 4, 32);

  constructor(tiesAway: boolean) {
    super(false);
    this.tiesAway = tiesAway;
  }

  /** A register that holds no float reads as NaN. */
  singleBits(number: number): number {
    return this.registers[floatSlot(number) + 1] === BOX ? this.registers[floatSlot(number)] : SINGLE_NAN;
  }

  setSingleBits(number: number, bits: number): void {
    this.setWords(number, bits, BOX);
  }

  setWords(number: number, low: number, high: number): void {
    this.registers[floatSlot(number)] = low;
    this.registers[floatSlot(number) + 1] = high;
  }

  single(number: number): number {
    return this.registers[floatSlot(number) + 1] === BOX ? this.singles[2 * number] : Number.NaN;
  }

  /** JavaScript leaves a NaN's bits open, and RISC-V does not. */
  setSingle(number: number, value: number): void {
    this.setSingleBits(number, SINGLE_NAN);
    if (!Number.isNaN(value)) this.singles[2 * number] = value;
  }

  double(number: number): number {
    return this.doubles[number];
  }

  setDouble(number: number, value: number): void {
    if (Number.isNaN(value)) this.setWords(number, 0, DOUBLE_NAN_HIGH);
    else this.doubles[number] = value;
  }
}
