// How Debian's cross compilers build a program that runs both here and under qemu-user.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { resolve } from "node:path";

const PICOLIBC = "/usr/lib/picolibc/riscv64-unknown-elf";
/** Tests and the benchmark run in the project's folder. */
const GLUE = resolve("games/c/riscv-linux.c");
const TOOLS = ["mipsel-linux-gnu-gcc", "riscv64-unknown-elf-gcc", "clang", "qemu-mipsel"];

export function lacksTools(): boolean {
  return !existsSync(PICOLIBC) || TOOLS.some((tool) => spawnSync(tool, ["--version"]).error);
}

const riscv = (march: string, mabi: string) => [`-march=${march}`, `-mabi=${mabi}`];
const RISCV_GCC = ["riscv64-unknown-elf-gcc", "--specs=picolibc.specs"];
const ROOM = "-Wl,--defsym=__flash_size=1M,--defsym=__ram_size=8M";
const ON_LINUX = ["-nostartfiles", ROOM, GLUE];
const mips = {
  machine: "mips",
  qemu: "qemu-mipsel",
  prefix: "mipsel-linux-gnu-",
  link: ["mipsel-linux-gnu-gcc", "-static"],
};
const rv32 = (flags: string[], system: string[]) => ({
  machine: "riscv",
  qemu: "qemu-riscv32",
  prefix: "riscv64-unknown-elf-",
  compile: [...RISCV_GCC, ...flags],
  link: [...RISCV_GCC, ...flags, ...system],
});

export const TOOLCHAINS = {
  "MIPS, GCC": { ...mips, compile: ["mipsel-linux-gnu-gcc"] },
  "MIPS, Clang": { ...mips, compile: ["clang", "--target=mipsel-linux-gnu"] },
  "RISC-V, GCC": rv32(riscv("rv32imafdc", "ilp32d"), ON_LINUX),
  "RISC-V, Clang": {
    ...rv32(riscv("rv32im", "ilp32"), ON_LINUX),
    compile: [
      "clang",
      "--target=riscv32",
      ...riscv("rv32im", "ilp32"),
      "-mno-relax",
      "-isystem",
      `${PICOLIBC}/include`,
    ],
  },
  "RISC-V, semihosting": rv32(riscv("rv32imafc", "ilp32f"), ["--oslib=semihost", "--crt0=hosted", ROOM]),
};
