// Compiled programs against qemu-user, and their lines against addr2line.

import { describe, expect, it } from "vitest";
import { BACKENDS } from "../registry.ts";
import { baseName } from "../support/files.ts";
import { build } from "../testing/start.ts";
import { compile, lacksCompilers, runTool } from "./testing/compile.ts";
import { ARGUMENTS, runToEnd, underQemu } from "./testing/run.ts";

function load({ machine, bytes, files }) {
  const backend = BACKENDS.find((each) => each.recogniseImage?.(bytes));
  expect(backend.id).toBe(machine);
  return build(backend, bytes, { name: "program", files, options: { arguments: ARGUMENTS } });
}

const run = (compiled) => runToEnd(load(compiled));

function expectSameLines(compiled) {
  const { sourceMap, notes } = load(compiled);
  expect(notes).toEqual([]);
  const [name] = Object.keys(compiled.files);
  const spans = sourceMap.filter(({ kind, file }) => kind === "code" && file === name);
  const [start, last] = [spans[0].address, spans.at(-1)];
  const addresses = Array.from({ length: (last.address + last.size - start) >> 2 }, (_, index) => start + 4 * index);
  const theirs = runTool(
    [`${compiled.prefix}addr2line`, "-e", "program", ...addresses.map((each) => each.toString(16))],
    compiled.folder,
  )
    .split("\n")
    .map((line, index) => [addresses[index], baseName(line).replace(/ \(.*/, "")])
    .filter(([, place]) => place.startsWith(`${name}:`) && !place.endsWith("?"));
  const ours = theirs.map(([address]) => {
    const span = spans.find((each) => address >= each.address && address < each.address + each.size);
    return [address, `${span?.file}:${span?.line}`];
  });
  expect(theirs.length).toBeGreaterThan(300);
  expect(ours).toEqual(theirs);
}

describe.skipIf(lacksCompilers)("a C program", () => {
  it.each([
    ["MIPS, GCC", "-O0"],
    ["MIPS, GCC", "-O2 -gdwarf-4"],
    ["MIPS, GCC", "-O2 -mmadd4 -mlxc1-sxc1 -mbranch-likely"],
    // Its fast code generator loads packed members with `lw`, which is a fault under qemu too.
    ["MIPS, Clang", "-O0 -gdwarf-4 -mllvm -fast-isel=0"],
    ["MIPS, Clang", "-O2"],
    ["RISC-V, GCC", "-O0 -gdwarf-4"],
    ["RISC-V, GCC", "-O2"],
    ["RISC-V, Clang", "-O0"],
    ["RISC-V, Clang", "-O2 -gdwarf-4"],
  ])("for %s with %s has qemu's output and addr2line's lines", async (toolchain, flags) => {
    const compiled = compile(toolchain, "language.c", flags.split(" "));
    expect(await run(compiled)).toEqual(underQemu(compiled));
    expectSameLines(compiled);
  });

  it.each([
    ["input.c", "MIPS, GCC"],
    ["input.c", "RISC-V, GCC"],
    ["files.c", "MIPS, GCC"],
    ["rounding.c", "MIPS, GCC"],
  ])("%s for %s does what it does under qemu", async (name, toolchain) => {
    const compiled = compile(toolchain, name);
    expect(await run(compiled)).toEqual(underQemu(compiled));
  });

  it("keeps `hi` and `lo` over a `mul`, as qemu does and MARS does not", async () => {
    const compiled = compile(
      "MIPS, GCC",
      `#include <stdio.h>
       int main(void) {
         int product, hi, lo;
         asm("mthi %3; mtlo %3; mul %0, %3, %3; mfhi %1; mflo %2" : "=&r"(product), "=&r"(hi), "=&r"(lo) : "r"(7));
         printf("%d %d %d", product, hi, lo);
       }`,
    );
    expect(await run(compiled)).toEqual(underQemu(compiled));
  });

  // qemu-user cannot start a program for a bare board, so the same source is run as a Linux one.
  it.each([
    ["language.c", "RISC-V, GCC"],
    ["files.c", "MIPS, GCC"],
  ])("%s does the same with semihosting", async (name, other) => {
    expect(await run(compile("RISC-V, semihosting", name))).toEqual(underQemu(compile(other, name)));
  });
});
