// What is joined to which GPIO of the ESP32-style chip.

import type { MachineEvent } from "../../events.ts";

export const CLOCK_HZ = 240_000_000;
export const CYCLES_PER_MS = CLOCK_HZ / 1000;
export const CYCLES_PER_US = CLOCK_HZ / 1_000_000;

/** Each reads 1, and 0 while it is pressed. */
export const BUTTONS: Readonly<Record<string, number>> = {
  left: 39,
  up: 34,
  down: 35,
  right: 32,
  a: 26,
  b: 27,
  m1: 33,
  m2: 25,
};
export const PANEL = { sck: 14, mosi: 12, dc: 15, reset: 13, cs: 2 } as const;
export const SPEAKER = 19;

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
