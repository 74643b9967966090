/** What the ELF loader must know of MIPS. */
import type { CompiledFunction, FrameRule } from "../debug-info.ts";
import type { ElfTarget } from "../elf/backend.ts";
import type { ElfFile } from "../elf/file.ts";
import { REGISTER_NAMES } from "./isa/registers.ts";
import { MIPS_LINUX } from "./linux-target.ts";

/** Bits of the header's flags. The top four give the version of the instruction set. */
const Flag = { n32: 0x20, wideFpu: 0x200, abi: 0xf000, o32: 0x1000, microMips: 0x2000000, mips16: 0x4000000 } as const;
/** MIPS I, MIPS II, MIPS32 and MIPS32 release 2. */
const VERSIONS = [0, 1, 5, 7];
/** The byte of `.MIPS.abiflags` that gives the FPU's mode, and its values for 64-bit registers. */
const FPU_MODE = { at: 7, wide: [4, 6, 7] };
const FIRST_FLOAT_REGISTER = 32;

export const MIPS_ELF: ElfTarget = {
  ...MIPS_LINUX,
  machine: 8,
  name: "MIPS",
  command: "mipsel-linux-gnu-gcc -static -g hello.c -o hello",
  flagsFor32Bits: "-mabi=32 -march=mips32r2",
  flagsForLittleEndian: "-EL",
  globalPointer: "_gp",
  refusal,
  registers,
  otherFrames: describedProcedures,
};

function refusal(file: ElfFile): string | undefined {
  const { flags } = file;
  if (flags & Flag.n32 || (flags & Flag.abi) > Flag.o32)
    return "is for another calling convention; compile it with `-mabi=32 -march=mips32r2`";
  if (!VERSIONS.includes(flags >>> 28)) return "is for another version of MIPS; compile it with `-march=mips32r2`";
  if (flags & (Flag.microMips | Flag.mips16))
    return "has 16-bit instructions; compile it with `-mno-mips16 -mno-micromips`";
  const wide = flags & Flag.wideFpu || FPU_MODE.wide.includes(file.contents(".MIPS.abiflags").bytes[FPU_MODE.at]);
  return wide ? "needs 64-bit FPU registers; compile it with `-mfp32`" : undefined;
}

function registers(number: number): string[] {
  const float = number - FIRST_FLOAT_REGISTER;
  if (float < 0) return number < 0 ? [] : [REGISTER_NAMES[number]];
  return float >= 32 ? [] : float % 2 ? [`f${float}`] : [`f${float}`, `f${float + 1}`];
}

/** glibc has no DWARF for most of its frames, but `.pdr` has what the assembler's `.frame` and `.mask` said. */
function describedProcedures(file: ElfFile, functions: readonly CompiledFunction[]): FrameRule[] {
  const ends = new Map(functions.map(({ address, end }) => [address, end]));
  const rules: FrameRule[] = [];
  for (const table = file.contents(".pdr"); !table.done; ) {
    const [address, mask, highest, , , offset, base] = Array.from({ length: 8 }, () => table.signed(4));
    const [end, register] = [ends.get(address >>> 0), REGISTER_NAMES[base]];
    if (end === undefined || !register) continue;
    const kept = REGISTER_NAMES.filter((_, number) => mask & (1 << number)).reverse();
    const saved = Object.fromEntries(kept.map((name, index) => [name, highest - 4 * index]));
    file.allowance.spend(8 * kept.length);
    rules.push({ address: address >>> 0, end, register, offset, saved });
  }
  return rules;
}
