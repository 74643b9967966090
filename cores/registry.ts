import type { Backend } from "./backend.ts";
import { dcpu16 } from "./dcpu16/backend.ts";
import { micropython } from "./micropython/backend.ts";
import { mips } from "./mips/backend.ts";
import { riscv } from "./riscv/backend.ts";
import { spectrum } from "./spectrum/backend.ts";

export const BACKENDS: readonly Backend[] = [dcpu16, mips, spectrum, micropython, riscv];

export const MACHINE_IDS: readonly string[] = BACKENDS.map(({ id }) => id);
