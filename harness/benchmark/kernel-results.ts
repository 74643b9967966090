/** A kernel, and what other implementations recorded for it. See the README in each core's conformance folder. */
export interface Kernel {
  machine: string;
  path: string;
  cycles: number;
  printed?: string;
  registers?: Record<string, number>;
  /** Runs it on a 128K Spectrum with this bank at 0xC000. `cycles` is still the 48K's count. */
  bank?: number;
}

function mips(name: string, cycles: number, result: number): Kernel {
  return { machine: "mips", path: `cores/mips/conformance/kernels/${name}.s`, cycles, printed: `${result}\n` };
}

function riscv(name: string, cycles: number, result: number): Kernel {
  return { ...mips(name, cycles, result), machine: "riscv", path: `cores/riscv/conformance/kernels/${name}.s` };
}

function z80(name: string, cycles: number, registers: Kernel["registers"]): Kernel {
  return { machine: "spectrum", path: `cores/z80/conformance/kernels/${name}.asm`, cycles, registers };
}

function dcpu(name: string, cycles: number, registers: Kernel["registers"]): Kernel {
  return { machine: "dcpu16", path: `cores/dcpu16/conformance/kernels/${name}.dasm16`, cycles, registers };
}

export const MIPS_KERNELS = [
  mips("sieve", 20_995_095, -1873623206),
  mips("fib", 16_640_794, 514229),
  mips("bubble", 14_010_526, 405834310),
  mips("matmul", 12_854_854, -1708050466),
  mips("crc", 12_486_109, -1064410588),
];

export const RISCV_KERNELS = [
  riscv("sieve", 20_995_096, -1873623206),
  riscv("fib", 16_640_794, 514229),
  riscv("bubble", 14_010_529, 405834310),
  riscv("matmul", 11_298_386, -1708050466),
  riscv("crc", 12_486_111, -1064410588),
];

export const Z80_KERNELS = [
  z80("sieve", 19_012_289, { de: 1028 }),
  z80("crc", 14_734_211, { de: 0xe97e, hl: 0x6bf0 }),
  z80("fill", 9_323_108, { hl: 0x1300 }),
];

export const DCPU_KERNELS = [
  dcpu("sieve", 20_303_422, { a: 3055, b: 62952, c: 27997 }),
  dcpu("sort", 14_325_640, { a: 84, b: 65503, c: 10378 }),
  dcpu("fill", 15_666_001, { a: 22528 }),
];
