/** Gathers the code that a move runs and the variables that it writes. */

import type { Emulator } from "../emulator/emulator.ts";
import { readNumber } from "../emulator/expression.ts";
import type { Observer } from "../emulator/observers.ts";

/** A variable is an address, or a register as -1 less its place in the architecture's list. */
export type Variable = number;

const SLOTS = 2 ** 18;
/** What is written this near to the stack pointer, outside the program's own data, is taken for the stack. */
const STACK_REACH = 128;

/** Every 16-bit address has a slot of its own. Wider addresses seldom share one. */
function slotOf(address: number): number {
  return (address + (address >>> 16) * 4099) & (SLOTS - 1);
}

const [OWN, FOREIGN] = [1, 2];

/** Where a program has source, a ROM's code is no part of it. */
export function isOwnCode({ source, program }: Emulator, address: number): boolean {
  return program.sourceMap.length === 0 || source.spanAt(address) !== undefined;
}

export class Senses implements Observer {
  private readonly emulator: Emulator;
  private readonly registers: readonly Variable[];
  private readonly runs = new Uint32Array(SLOTS);
  private readonly pending = new Uint8Array(SLOTS);
  private readonly owners = new Uint8Array(SLOTS);
  private addressesRun: number[] = [];
  private written: number[] = [];

  constructor(emulator: Emulator) {
    const architecture = emulator.machine.cpu?.architecture;
    this.emulator = emulator;
    this.registers = (architecture?.registers ?? []).flatMap(({ name, group, flags, float }, index) =>
      group && !flags && !float && name !== architecture?.programCounter ? [-1 - index] : [],
    );
  }

  execute(address: number): void {
    if (this.runs[slotOf(address)]++ === 0) this.addressesRun.push(address);
  }

  write(address: number, size: number): void {
    const slot = slotOf(address);
    if (this.pending[slot] === 0) this.written.push(address);
    this.pending[slot] = Math.min(size, 4);
  }

  /** Visits each instruction that has run since the last time. Only the program's own count. */
  takeCode(visit: (address: number, runs: number) => void): void {
    for (const address of this.addressesRun) {
      const slot = slotOf(address);
      this.owners[slot] ||= isOwnCode(this.emulator, address) ? OWN : FOREIGN;
      if (this.owners[slot] === OWN) visit(address, this.runs[slot]);
      this.runs[slot] = 0;
    }
    this.addressesRun = [];
  }

  /** Visits the registers, and what has been written since the last time. */
  takeVariables(visit: (variable: Variable, value: number) => void): void {
    const { source, machine } = this.emulator;
    const { cpu } = machine;
    if (!cpu) return;
    const stack = cpu.register(cpu.architecture.convention.stackPointer) || 2 ** cpu.architecture.addressBits;
    for (const register of this.registers) visit(register, this.valueOf(register, 1));
    for (const address of this.written) {
      const slot = slotOf(address);
      if (Math.abs(address - stack) > STACK_REACH || source.spanAt(address))
        visit(address, this.valueOf(address, this.pending[slot]));
      this.pending[slot] = 0;
    }
    this.written = [];
  }

  valueOf(variable: Variable, units: number): number {
    const { cpu } = this.emulator;
    if (variable < 0) return cpu.register(cpu.architecture.registers[-1 - variable].name) | 0;
    return units === 1 ? cpu.peek(variable) : readNumber(this.emulator, variable, units) | 0;
  }
}
