import type { Instruction } from "../../cores/architecture.ts";
import type { Cpu } from "../../cores/cpu.ts";

/** The instruction that memory holds at an address now. With `labelAt`, its text has labels in the place of addresses. */
export function decodeAt(cpu: Cpu, address: number, labelAt?: (address: number) => string | undefined): Instruction {
  return cpu.architecture.decode((at) => cpu.peek(at), address, labelAt);
}
