import type { Finding } from "./findings.ts";
import type { FindingLog } from "./log.ts";

/**
 * Games often keep their state in saved registers, which one procedure fills and all the others use. That shows when a
 * procedure gives a register its very first value, and other code then uses that value. Such a register is a variable
 * of the whole program, and so are the others that were filled in the same call.
 */
export class SharedRegisters {
  private readonly log: FindingLog;
  private readonly shared = new Set<number>();
  /** By register: the number of the call that gave it its first value, while it still holds what that call left, or else 0. */
  filledBy: Int32Array;
  private readonly findings = new Map<number, Finding | undefined>();

  constructor(log: FindingLog, registers: number) {
    this.filledBy = new Int32Array(registers);
    this.log = log;
  }

  has(register: number): boolean {
    return this.shared.has(register);
  }

  written(register: number, call: number, wasUnset: boolean): void {
    if (this.filledBy[register] !== call) this.filledBy[register] = wasUnset ? call : 0;
  }

  /** The finding stands unless the register turns out to be shared. */
  blamed(register: number, finding: Finding | undefined): void {
    if (this.filledBy[register] !== 0) this.findings.set(register, finding);
  }

  used(register: number, call: number): void {
    const filler = this.filledBy[register];
    if (filler === 0 || filler === call) return;
    for (const [each, by] of this.filledBy.entries()) {
      if (by !== filler) continue;
      this.shared.add(each);
      this.filledBy[each] = 0;
      this.log.withdraw(this.findings.get(each));
    }
  }
}
