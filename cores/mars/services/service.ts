import type { Guest } from "./guest.ts";

/** One syscall. */
export interface Service {
  name: string;
  /** How many of the four argument registers it takes. */
  args: number;
  /** Printed once, before any wait. */
  prompt?(guest: Guest, a0: number): string;
  /** Whether it needs console input that has not come yet. */
  mustWait?(guest: Guest, a0: number, a1: number, a2: number): boolean;
  /** May throw an `Exception`. */
  run(guest: Guest, a0: number, a1: number, a2: number, a3: number): void;
}

/** Which registers a program uses to call a service. Each is given by its number. */
export interface ServiceConvention {
  /** The mnemonic, for messages. */
  instruction: string;
  number: number;
  arguments: readonly number[];
  result: number;
  floatArgument: number;
  floatResult: number;
  /** As a program writes it. */
  registerName(register: number): string;
  /** Strings are always UTF-8, where MARS gives a Latin-1 character one byte. */
  utf8?: boolean;
  /** The program has asked for a service that does not exist. It may throw an `Exception`. */
  unknown(guest: Guest, number: number): void;
}

/** By number. */
export type Services = Readonly<Record<number, Service | undefined>>;
