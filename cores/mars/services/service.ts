import type { Guest } from "./guest.ts";

/** One syscall. */
export interface Service {
  name: string;
  /** How many of `$a0` to `$a3` it takes. */
  args: number;
  /** Printed once, before any wait. */
  prompt?(guest: Guest, a0: number): string;
  /** Whether it needs console input that has not come yet. */
  mustWait?(guest: Guest, a0: number, a1: number, a2: number): boolean;
  /** May throw an `Exception`. */
  run(guest: Guest, a0: number, a1: number, a2: number, a3: number): void;
}

/** By the number in `$v0`. */
export type Services = Readonly<Record<number, Service | undefined>>;
