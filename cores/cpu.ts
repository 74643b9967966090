import type { Architecture } from "./architecture.ts";
import type { CallStack } from "./call-stack.ts";
import type { Inline } from "./inline.ts";

/** The addresses from `start` up to, but not including, `end`. */
export interface Range {
  start: number;
  end: number;
}

/**
 * All that a probe cares for. A CPU must ask it about the instructions at these addresses, and about any that touches
 * one of the ranges, and the instruction after that one. The CPU may tell it of more.
 */
export interface Focus {
  at: readonly number[];
  reads: readonly Range[];
  writes: readonly Range[];
  /** With this, the focus holds only inside translated code that carries it. */
  inline?: Inline;
}

/** Watches a CPU. Addresses are unsigned, and sizes are in memory units. */
export interface Probe {
  /**
   * Called as the instruction at `address` is about to run, with the machine's registers and counters up to date.
   * Returning true ends the run before it, and the next run asks again. Waiting and sleeping execute nothing.
   */
  execute(address: number): boolean;
  readonly focus?: Focus;
  /** Data accesses by an instruction or on its behalf; fetches are left out. `write` comes after the store. */
  read(address: number, size: number): void;
  write(address: number, size: number): void;
  /** An interrupt is about to be taken. Not every CPU says so. */
  interrupt?(): void;
}

/** Hears what a probe's `execute` and `write` would, but late. So it must not look at the machine. */
export interface Counter {
  /** In no particular order, and perhaps more than once for an address. */
  ran(address: number, times: number): void;
  /** In the order of the stores. */
  wrote?(address: number, size: number): void;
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
  /** Only where that is much faster than a probe. Each call first tells the last counter all that it has yet to hear. */
  count?(counter: Counter | undefined): void;
}
