/** GNU's assembler and qemu-user, as the references for encodings and results. */
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const PREFIX = "riscv64-unknown-elf-";
export const [TEXT, DATA] = [0x00400000, 0x10010000];
export const skipWithoutTools =
  [`${PREFIX}as`, "qemu-riscv32"].some((tool) => spawnSync(tool, ["--version"]).error) && !process.env.CI;

export interface Built {
  text: Uint8Array;
  data: Uint8Array;
  /** What it writes under qemu-user, if it was run. */
  output: Uint8Array;
}

export function buildWithGnu(source: string, run?: "run"): Built {
  const cwd = mkdtempSync(join(tmpdir(), "retrobench-"));
  const tool = (name: string, args: string): Buffer => execFileSync(name, args.split(" "), { cwd, maxBuffer: 1 << 26 });
  const section = (name: string): Uint8Array => {
    tool(`${PREFIX}objcopy`, `-O binary -j ${name} program section`);
    return readFileSync(join(cwd, "section"));
  };
  try {
    writeFileSync(join(cwd, "program.s"), `.globl _start\n_start:\n${source}\n`);
    tool(`${PREFIX}as`, "-march=rv32imafdc_zicsr_zifencei -mno-relax program.s -o program.o");
    tool(`${PREFIX}ld`, `-m elf32lriscv -Ttext=${TEXT.toString(16)} -Tdata=${DATA.toString(16)} program.o -o program`);
    return {
      text: section(".text"),
      data: section(".data"),
      output: run ? tool("qemu-riscv32", "program") : Buffer.of(),
    };
  } finally {
    rmSync(cwd, { recursive: true });
  }
}
