import type { Instruction } from "../../cores/architecture.ts";
import type { Cpu } from "../../cores/cpu.ts";
import type { Emulator } from "./emulator.ts";

/** The instruction that memory holds at an address now. With `labelAt`, its text has labels in the place of addresses. */
export function decodeAt(cpu: Cpu, address: number, labelAt?: (address: number) => string | undefined): Instruction {
  return cpu.architecture.decode((at) => cpu.peek(at), address, labelAt);
}

/** The same, with the program's own labels. */
export function instructionAt({ cpu, source }: Emulator, address: number): Instruction {
  return decodeAt(cpu, address, (target) => source.labelAt(target));
}
