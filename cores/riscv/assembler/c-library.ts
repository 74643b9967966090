/** What the built-in C library must know of RISC-V. */
import type { CConvention } from "../../mars/c-library/call.ts";
import type { LibraryCode } from "../../mars/c-library/link.ts";
import { floatSlot } from "../cpu/register-file.ts";
import { Register } from "../isa/registers.ts";

export const LIBRARY_CODE: LibraryCode = {
  ask: (service) => `mv t6, a7; li a7, ${service}; ecall`,
  callBack: "beqz t1, 2f; jalr t1",
  leave: "ret",
  // The source does not name its calling convention. One that passes floats in the FPU always has a use for `fa0`.
  floats(source) {
    if (!/\bfa0\b/.test(source)) return "none";
    return /^\s*\.attribute\s.*"rv32(?!\w*\d_?d\d)/m.test(source) ? "single" : "double";
  },
  linker:
    "riscv64-unknown-elf-gcc -march=rv32im -mabi=ilp32 --specs=picolibc.specs --oslib=semihost --crt0=hosted program.s -o program",
};

export function cConvention(): CConvention {
  const { a0, a1, a2, a3, a4, a5, a6, t1, t6, sp, ra } = Register;
  /** `s0` to `s11` have the same numbers as `fs0` to `fs11`. */
  const saved = [8, 9, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27];
  return {
    arguments: [a0, a1, a2, a3, a4, a5, a6, t6],
    floatArguments: [10, 11],
    results: [a0, a1],
    argumentsHavePlaces: false,
    stackPointer: sp,
    returnAddress: ra,
    callee: t1,
    saved,
    savedFloats: saved.flatMap((number) => [floatSlot(number), floatSlot(number) + 1]),
    timeBytes: 8,
  };
}
