import type { RegisterInfo } from "../../cores/architecture.ts";
import { instructionsIn, isCompiled } from "../program/line-code.ts";
import type { Emulator } from "./emulator.ts";
import { findRegister } from "./names.ts";

/** The registers that a program's source names, and any in `also`, in the CPU's order. A constant zero is left out. */
export function registersInUse(emulator: Emulator, also: readonly string[] = []): RegisterInfo[] {
  const { architecture } = emulator.cpu;
  const lines = assemblyOf(emulator);
  const tokens = lines.flatMap((line) => architecture.lexer.tokenize(line, "", 1));
  const words = new Set(tokens.filter(({ kind }) => kind === "name").map(({ text }) => text));
  const named = new Set([...words, ...also].map((word) => findRegister(architecture, word)));
  return architecture.registers.filter((register) => named.has(register) && register.name !== "zero");
}

/** C names no registers, so for a compiled program it is what the compiler made. */
function assemblyOf(emulator: Emulator): string[] {
  const { sources, sourceMap } = emulator.program;
  if (!isCompiled(emulator)) return Object.values(sources).flatMap((text) => text.split("\n"));
  const code = sourceMap.filter(({ kind }) => kind === "code");
  return code.flatMap((span) => instructionsIn(span, emulator).map(({ text }) => text));
}
