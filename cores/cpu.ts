import type { Architecture } from "./architecture.ts";
import type { CallStack } from "./call-stack.ts";

/** Watches a CPU. Addresses are unsigned, and sizes are in memory units. */
export interface Probe {
  /**
   * Called as the instruction at `address` is about to run, with the machine's registers and counters up to date.
   * Returning true ends the run before it, and the next run asks again. Waiting and sleeping execute nothing.
   */
  execute(address: number): boolean;
  /** If given, it cares for no other address and for no access, so a CPU need not tell it of those. */
  readonly onlyAt?: readonly number[];
  /** Data accesses by an instruction or on its behalf; fetches are left out. `write` comes after the store. */
  read(address: number, size: number): void;
  write(address: number, size: number): void;
}

/** The capability of being looked into. Nothing here passes time, and reading has no side effects. */
export interface Cpu {
  readonly architecture: Architecture;
  readonly pc: number;
  readonly calls: CallStack;
  /** Unsigned. `name` is that of one of `architecture.registers`. */
  register(name: string): number;
  setRegister(name: string, value: number): void;
  /** One memory unit; 0 where there is no memory. With a `bank`, it is as if that were switched in at the address. */
  peek(address: number, bank?: number): number;
  /** False where there is no memory to write. */
  poke(address: number, value: number, bank?: number): boolean;
  /** Which bank of memory is at an address now. Undefined where there are no banks: any `bank` is then ignored. */
  bankAt?(address: number): number | undefined;
  /** Enters a procedure as a call instruction would, with the machine running, to come back at `returnTo`. */
  call(target: number, returnTo: number): void;
  /** What the next instruction will do, with the real values: "$t0 = 5 + 3 = 8". */
  explain(): string;
  attach(probe: Probe | undefined): void;
}
