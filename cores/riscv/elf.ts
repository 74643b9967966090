/** What the ELF loader must know of RISC-V. */
import type { Architecture } from "../architecture.ts";
import type { ElfTarget } from "../elf/backend.ts";
import type { LoadedProgram } from "../mars/linux/process.ts";
import { riscvArchitecture } from "./architecture.ts";
import { FLOAT_REGISTER_NAMES, highHalf, REGISTER_NAMES } from "./isa/registers.ts";

/** In the header's flags: which floats are passed in the FPU's registers. */
const FloatAbi = { bits: 6, none: 0, quad: 6 } as const;

export const RISCV_ELF: ElfTarget = {
  machine: 243,
  name: "RISC-V",
  command:
    "riscv64-unknown-elf-gcc -march=rv32im -mabi=ilp32 --specs=picolibc.specs --oslib=semihost --crt0=hosted -g hello.c -o hello",
  flagsFor32Bits: "-march=rv32im -mabi=ilp32",
  flagsForLittleEndian: "-mlittle-endian",
  globalPointer: "__global_pointer$",
  refusal: ({ flags }) =>
    (flags & FloatAbi.bits) === FloatAbi.quad
      ? "needs 128-bit floats; compile it with `-march=rv32imfd -mabi=ilp32d`"
      : undefined,
  registers(number) {
    const float = FLOAT_REGISTER_NAMES[number - REGISTER_NAMES.length];
    return float ? [float, highHalf(float)] : REGISTER_NAMES[number] ? [REGISTER_NAMES[number]] : [];
  },
  architecture,
  start: async (...args) => (await import("./linux.ts")).startLinux(...args),
};

function architecture({ layout, flags }: LoadedProgram): Architecture {
  const made = riscvArchitecture(layout, "gnu");
  const { floatArguments: _, floatResults: __, ...withoutFpu } = made.convention;
  if ((flags & FloatAbi.bits) === FloatAbi.none) made.convention = withoutFpu;
  return made;
}
