import type { Backend } from "./backend.ts";
import { dcpu16 } from "./dcpu16/backend.ts";
import { withElf } from "./elf/backend.ts";
import { micropython } from "./micropython/backend.ts";
import { mips } from "./mips/backend.ts";
import { MIPS_ELF } from "./mips/elf.ts";
import { riscv } from "./riscv/backend.ts";
import { RISCV_ELF } from "./riscv/elf.ts";
import { spectrumWithOutsideBuilds as spectrum } from "./spectrum/outside-builds.ts";

export const BACKENDS: readonly Backend[] = [
  dcpu16,
  withElf(mips, MIPS_ELF),
  spectrum,
  micropython,
  withElf(riscv, RISCV_ELF),
];

export const MACHINE_IDS: readonly string[] = BACKENDS.map(({ id }) => id);
