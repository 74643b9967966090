import { decodeAt } from "../emulator/decode.ts";
import type { Emulator } from "../emulator/emulator.ts";

/** Charges the time in code without source to the instruction that led there. An interrupt of the ROM is such code. */
export class LibraryTime {
  /** By the address of that instruction. */
  readonly byCaller = new Map<number, { instructions: number; cycles: number }>();
  private readonly emulator: Emulator;
  private readonly hasSource = new Map<number, boolean>();
  /** The last two instructions that had source. */
  private last: number | undefined;
  private beforeLast: number | undefined;
  private visit: { caller: number; instructions: number; cycles: number } | undefined;

  constructor(emulator: Emulator) {
    this.emulator = emulator;
  }

  execute(address: number): void {
    const { emulator } = this;
    if (!this.hasSource.has(address)) this.hasSource.set(address, emulator.source.spanAt(address) !== undefined);
    if (this.hasSource.get(address)) {
      this.endVisit();
      this.beforeLast = this.last;
      this.last = address;
    } else if (this.visit) this.visit.instructions++;
    else if (this.last !== undefined)
      this.visit = { caller: this.caller(this.last), instructions: 1, cycles: emulator.cycles };
  }

  /** Call it when a measured stretch ends. */
  pause(): void {
    this.endVisit();
    this.last = this.beforeLast = undefined;
  }

  private endVisit(): void {
    if (!this.visit) return;
    const { caller, instructions, cycles } = this.visit;
    const total = this.byCaller.get(caller) ?? { instructions: 0, cycles: 0 };
    total.instructions += instructions;
    total.cycles += this.emulator.cycles - cycles;
    this.byCaller.set(caller, total);
    this.visit = undefined;
  }

  /** After a call with a delay slot, the last instruction is that of the slot, which may belong to another line. */
  private caller(last: number): number {
    if (this.beforeLast === undefined) return last;
    const { flow, size } = decodeAt(this.emulator.cpu, this.beforeLast);
    return (flow === "call" || flow === "jump") && this.beforeLast + size === last ? this.beforeLast : last;
  }
}
