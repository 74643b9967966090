/** Gathers the code that a machine runs and the addresses that it writes. That makes it a few times slower. */

import { getOrAdd } from "../../cores/support/collections.ts";
import type { Emulator } from "../emulator/emulator.ts";
import type { Observer } from "../emulator/observers.ts";

const SLOTS = 2 ** 18;
/** What lies this far below the stack pointer, outside the program's own data, is left over from finished calls. */
const STACK_REACH = 256;

/** Every 16-bit address has a slot of its own. Wider addresses seldom share one. */
function slotOf(address: number): number {
  return (address + (address >>> 16) * 4099) & (SLOTS - 1);
}

/** Where a program has source, a ROM's code is no part of it. */
export function isOwnCode({ source, program, machine }: Emulator, address: number): boolean {
  return !machine.cpu || program.sourceMap.length === 0 || source.spanAt(address) !== undefined;
}

const TRACERS = new WeakMap<Emulator, Tracer>();

/** Gives what `action` ran and wrote. It is good until the next call for that emulator. */
export function traced(emulator: Emulator, action: () => void): Tracer {
  const tracer = getOrAdd(TRACERS, emulator, () => new Tracer(emulator));
  const stopTracing = tracer.start();
  action();
  stopTracing();
  return tracer;
}

export class Tracer {
  private readonly emulator: Emulator;
  private readonly observer: Observer;
  private readonly runs = new Uint32Array(SLOTS);
  /** The address that was last written, of those that share a slot, plus 1. */
  private readonly lastWritten = new Int32Array(SLOTS);
  private code: number[] = [];
  /** In turn, an address and a size. */
  private writes: number[] = [];

  constructor(emulator: Emulator) {
    const { runs, lastWritten } = this;
    const ran = (address: number, times = 1): void => {
      if (runs[slotOf(address)] === 0) this.code.push(address);
      runs[slotOf(address)] += times;
    };
    const wrote = (address: number, size: number): void => {
      if (lastWritten[slotOf(address)] !== ((address + 1) | 0)) this.writes.push(address, size);
      lastWritten[slotOf(address)] = address + 1;
    };
    this.emulator = emulator;
    this.observer = emulator.machine.cpu ? { ran, wrote } : { takesLines: true, execute: (address) => ran(address) };
  }

  /** Forgets what has not been taken. Returns the function that stops it. */
  start(): () => void {
    this.takeCode(() => {});
    this.takeWrites(() => {});
    return this.emulator.observe(this.observer);
  }

  /** Visits each instruction that has run since the last time, in address order. Only the program's own count. */
  takeCode(visit: (address: number, runs: number) => void): void {
    this.emulator.flushCounts();
    for (const address of this.code.sort((a, b) => a - b)) {
      if (isOwnCode(this.emulator, address)) visit(address, this.runs[slotOf(address)]);
      this.runs[slotOf(address)] = 0;
    }
    this.code = [];
  }

  /** Visits what has been written since the last time. */
  takeWrites(visit: (address: number, size: number) => void): void {
    const { emulator } = this;
    const { cpu } = emulator.machine;
    if (!cpu) return;
    emulator.flushCounts();
    const { writes } = this;
    const stack = cpu.register(cpu.architecture.convention.stackPointer) || 2 ** cpu.architecture.addressBits;
    for (let at = 0; at < writes.length; at += 2) {
      const address = writes[at];
      if (address >= stack || address < stack - STACK_REACH || emulator.source.spanAt(address))
        visit(address, Math.min(writes[at + 1], 4));
      this.lastWritten[slotOf(address)] = 0;
    }
    this.writes = [];
  }
}
