import type { Cpu } from "../cpu.ts";
import type { Guest } from "./services/guest.ts";

/** Lays out program arguments where MARS does: the strings at the top of the stack, then `argv` and `argc` below. */
export function passArguments(args: readonly string[], guest: Guest, cpu: Cpu): void {
  if (args.length === 0) return;
  const { memory } = guest;
  const { stack, stackPointer } = memory.layout;
  let lowest = stack.end - 3;
  const pointers = args.map((text) => {
    const bytes = guest.encode(text);
    lowest -= bytes.length + 1;
    for (let at = 0; at < bytes.length; at++) memory.poke(lowest + at, 1, bytes[at]);
    return lowest;
  });
  const top = lowest > stackPointer ? stackPointer : ((lowest - 1) & ~3) - 4;
  const words = [args.length, ...pointers, 0];
  // A stack that starts on a multiple of 16 stays on one.
  const bottom = (top - 4 * (words.length - 1)) & (stackPointer % 16 === 0 ? -16 : -4);
  for (const [index, word] of words.entries()) memory.poke(bottom + 4 * index, 4, word);
  cpu.setRegister(cpu.architecture.convention.stackPointer, bottom);
  const [count, addresses] = cpu.architecture.convention.arguments;
  cpu.setRegister(count, args.length);
  cpu.setRegister(addresses, bottom + 4);
}
