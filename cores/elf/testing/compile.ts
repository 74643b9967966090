// Builds the C programs beside this file with Debian's cross compilers.
import { spawnSync } from "node:child_process";
import { copyFileSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";

const PICOLIBC = "/usr/lib/picolibc/riscv64-unknown-elf";
const GLUE = join(import.meta.dirname, "../../../games/c/riscv-linux.c");
const TOOLS = ["mipsel-linux-gnu-gcc", "riscv64-unknown-elf-gcc", "clang", "qemu-mipsel"];

export const lacksCompilers =
  !process.env.CI && (!existsSync(PICOLIBC) || TOOLS.some((tool) => spawnSync(tool, ["--version"]).error));

const riscv = (march, mabi) => [`-march=${march}`, `-mabi=${mabi}`];
const RISCV_GCC = ["riscv64-unknown-elf-gcc", "--specs=picolibc.specs"];
const ROOM = "-Wl,--defsym=__flash_size=1M,--defsym=__ram_size=8M";
const ON_LINUX = ["-nostartfiles", ROOM, GLUE];
const mips = {
  machine: "mips",
  qemu: "qemu-mipsel",
  prefix: "mipsel-linux-gnu-",
  link: ["mipsel-linux-gnu-gcc", "-static"],
};
const rv32 = (flags, system) => ({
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

const folders = [];
afterAll(() => {
  for (const folder of folders) rmSync(folder, { recursive: true, force: true });
});

export function runTool([command, ...args], cwd) {
  const { status, stdout, stderr, error } = spawnSync(command, args, { cwd, encoding: "utf8", maxBuffer: 1 << 26 });
  if (status !== 0) throw error ?? new Error(stderr);
  return stdout;
}

/** `source` is the name of one of the programs, or C text. */
function folderWith(source) {
  const folder = mkdtempSync(join(tmpdir(), "retrobench-c-"));
  folders.push(folder);
  const name = /^\w+\.c$/.test(source) ? source : "main.c";
  if (name === source) copyFileSync(join(import.meta.dirname, "programs", name), join(folder, name));
  else writeFileSync(join(folder, name), source);
  return { folder, name };
}

export function compileToAssembly(toolchain, source, flags = []) {
  const { folder, name } = folderWith(source);
  const tools = TOOLCHAINS[toolchain];
  return { ...tools, folder, source: runTool([...tools.compile, ...flags, "-S", name, "-o", "-"], folder) };
}

/** The result is called `program`. */
export function compile(toolchain, source, flags = []) {
  const { folder, name } = folderWith(source);
  const tools = TOOLCHAINS[toolchain];
  runTool([...tools.compile, "-g", ...flags, "-c", name, "-o", "program.o"], folder);
  runTool([...tools.link, "program.o", "-o", "program", "-lm"], folder);
  const bytes = new Uint8Array(readFileSync(join(folder, "program")));
  return { ...tools, folder, bytes, files: { [name]: readFileSync(join(folder, name), "utf8") } };
}
