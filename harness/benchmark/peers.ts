import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join, parse } from "node:path";
import { findProgram } from "./host.ts";
import { timeOf } from "./timing.ts";

/** A whole run of spim, less its start-up, in ms. Undefined if it is not installed. */
export function runSpim(path: string): { ms: number; printed: string } | undefined {
  const spim = findProgram("spim");
  if (!spim) return undefined;
  let printed = "";
  const startUp = timeOf(() => spawnSync(spim, [], { input: "quit\n" }));
  const whole = timeOf(() => {
    printed = execFileSync(spim, ["-file", path], { input: "", encoding: "utf8" });
  });
  // Its banner comes first.
  return { ms: whole - startUp, printed: printed.slice(printed.trimEnd().lastIndexOf("\n") + 1) };
}

/** It reads the clock, runs the kernel up to its first `ecall`, and writes both times and the result. */
const TIMED_KERNEL = `
  .globl _start
  _start: li a0, 1; la a1, report; li a7, 403; ecall; j main
  finish: la a1, report + 16; sw a0, 16(a1); li a0, 1; li a7, 403; ecall
  li a0, 1; la a1, report; li a2, 36; li a7, 64; ecall; li a0, 0; li a7, 93; ecall
  .bss; .balign 8; report: .space 36
`;

/** Undefined without qemu-user and GNU's assembler and linker for RISC-V. */
export function buildForQemu(path: string, folder: string): (() => { ms: number; result: number }) | undefined {
  const [qemu, as, ld] = ["qemu-riscv32", "riscv64-unknown-elf-as", "riscv64-unknown-elf-ld"].map((name) =>
    findProgram(name),
  );
  if (!qemu || !as || !ld) return undefined;
  const program = join(folder, parse(path).name);
  const input = TIMED_KERNEL + readFileSync(path, "utf8").replaceAll("ecall", "j finish");
  execFileSync(as, ["-march=rv32im", "-mno-relax", "-o", `${program}.o`], { input });
  execFileSync(ld, ["-m", "elf32lriscv", "-Tdata=10010000", `${program}.o`, "-o", program]);
  return () => {
    const report = execFileSync(qemu, [program]);
    const msAt = (at: number): number => report.readUInt32LE(at) * 1000 + report.readUInt32LE(at + 8) / 1e6;
    return { ms: msAt(16) - msAt(0), result: report.readInt32LE(32) };
  };
}

export type Z80ex = (image: Uint8Array) => { ms: number; states: number; registers: Record<string, number> };

/** Undefined without a C compiler and the library. */
export function compileZ80ex(folder: string): Z80ex | undefined {
  const driver = join(folder, "z80ex-driver");
  // Linked statically, its calls are as cheap as they can be.
  const flags = ["-O2", "harness/benchmark/z80ex-driver.c", "-o", driver, "-l:libz80ex.a"];
  if (spawnSync("gcc", flags).status !== 0) return undefined;
  return (image) => {
    const printed = execFileSync(driver, { input: image, encoding: "utf8" });
    const [ms, states, de, hl] = printed.split(" ").map(Number);
    return { ms, states, registers: { de, hl } };
  };
}
