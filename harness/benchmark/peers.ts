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

/**
 * `frame` reads the clock, runs the kernel up to its first system call, and writes both times and the result.
 * The tools' names begin with `prefix`.
 */
const QEMU_TARGETS = {
  mips: {
    qemu: "qemu-mipsel",
    prefix: "mipsel-linux-gnu-",
    assemble: ["-mips32r2", "-O2", "-G0"],
    link: [],
    systemCall: "syscall",
    frame: `
      .globl __start
      __start: li $a0, 1; la $a1, report; li $v0, 4403; syscall; j main
      finish: la $a1, report + 16; sw $a0, 16($a1); li $a0, 1; li $v0, 4403; syscall
      li $a0, 1; la $a1, report; li $a2, 36; li $v0, 4004; syscall; li $a0, 0; li $v0, 4001; syscall`,
  },
  riscv: {
    qemu: "qemu-riscv32",
    prefix: "riscv64-unknown-elf-",
    assemble: ["-march=rv32im", "-mno-relax"],
    link: ["-m", "elf32lriscv"],
    systemCall: "ecall",
    frame: `
      .globl _start
      _start: li a0, 1; la a1, report; li a7, 403; ecall; j main
      finish: la a1, report + 16; sw a0, 16(a1); li a0, 1; li a7, 403; ecall
      li a0, 1; la a1, report; li a2, 36; li a7, 64; ecall; li a0, 0; li a7, 93; ecall`,
  },
};

export type QemuMachine = keyof typeof QEMU_TARGETS;

/** Undefined without qemu-user and GNU's assembler and linker for the machine. */
export function buildForQemu(
  machine: QemuMachine,
  path: string,
  folder: string,
): (() => { ms: number; result: number }) | undefined {
  const { prefix, assemble, link, systemCall, frame, ...target } = QEMU_TARGETS[machine];
  const [qemu, as, ld] = [target.qemu, `${prefix}as`, `${prefix}ld`].map((name) => findProgram(name));
  if (!qemu || !as || !ld) return undefined;
  const program = join(folder, parse(path).name);
  const kernel = readFileSync(path, "utf8").replaceAll(systemCall, "j finish");
  const input = `${frame}\n.bss; .balign 8; report: .space 36\n${kernel}`;
  execFileSync(as, [...assemble, "-o", `${program}.o`], { input });
  execFileSync(ld, [...link, "-Tdata=10010000", `${program}.o`, "-o", program]);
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
