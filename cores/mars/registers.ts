/** What MIPS and RISC-V describe their registers with. */
import type { RegisterInfo } from "../architecture.ts";

/** The number of each name is its place in the list. */
export function numbered<Name extends string>(names: readonly Name[]): Readonly<Record<Name, number>> {
  return Object.fromEntries(names.map((name, number) => [name, number])) as Record<Name, number>;
}

export function wordRegister(name: string, group: string | undefined, purpose: string, label = name): RegisterInfo {
  return { name, label, bits: 32, ...(group && { group }), purpose };
}
