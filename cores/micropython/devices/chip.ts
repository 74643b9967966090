// What all of the chips have in common here: one clock, and interrupts that schedule Python callbacks.

import type { MachineEvent } from "../../events.ts";

export const CLOCK_HZ = 240_000_000;
export const CYCLES_PER_MS = CLOCK_HZ / 1000;
export const CYCLES_PER_US = CLOCK_HZ / 1_000_000;

/** The addresses of a Python function and of what it is to be given. A handler of 0 is none. */
export interface Callback {
  handler: number;
  argument: number;
}

/** What devices need of the rest of the machine. */
export interface Chip {
  now(): number;
  emit(event: MachineEvent): void;
  interrupt(callback: Callback): void;
}
