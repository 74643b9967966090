/** How a system call is described, and what differs in Linux from one CPU to another. */
import type { Guest } from "../services/guest.ts";
import type { Service } from "../services/service.ts";
import type { Kernel } from "./kernel.ts";

/** These have the same numbers on every CPU. */
// biome-ignore format: a plain list
export const Errno = {
  noFile: 2, badDescriptor: 9, noMemory: 12, forbidden: 13, exists: 17, noDevice: 19, invalid: 22, tooManyFiles: 24,
  notTerminal: 25, noSpace: 28, cannotSeek: 29,
} as const;

export interface Abi {
  numbers: Readonly<Record<string, number>>;
  openFlags: { create: number; exclusive: number; truncate: number; append: number };
  anonymousMapping: number;
  /** The request of `ioctl` by which a C library asks whether a file is a terminal. */
  terminalRequest: number;
  /** The error number for a call that is not there. */
  notImplemented: number;
  fifthArgument(guest: Guest): number;
  answer(guest: Guest, result: number): void;
}

export interface LinuxCall extends Pick<Service, "args" | "mustWait"> {
  /** Gives the result, which for a failure is minus its error number. */
  run(kernel: Kernel, args: readonly number[], abi: Abi): number;
}

export function writeWords(guest: Guest, address: number, words: readonly number[]): number {
  guest.write(address, new Uint8Array(Int32Array.from(words).buffer));
  return 0;
}

export function readWords(guest: Guest, address: number, count: number): Int32Array {
  return new Int32Array(guest.read(address, 4 * count).buffer);
}
