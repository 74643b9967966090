import type { RegisterInfo } from "../../cores/architecture.ts";
import type { Emulator } from "./emulator.ts";
import { findRegister } from "./names.ts";

/** The registers that a program's source names, and any in `also`, in the CPU's order. A constant zero is left out. */
export function registersInUse({ cpu, program }: Emulator, also: readonly string[] = []): RegisterInfo[] {
  const { architecture } = cpu;
  const lines = Object.values(program.sources).flatMap((text) => text.split("\n"));
  const tokens = lines.flatMap((line) => architecture.lexer.tokenize(line, "", 1));
  const words = new Set(tokens.filter(({ kind }) => kind === "name").map(({ text }) => text));
  const named = new Set([...words, ...also].map((word) => findRegister(architecture, word)));
  return architecture.registers.filter((register) => named.has(register) && register.name !== "zero");
}
