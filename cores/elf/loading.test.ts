// What is refused, what a program's faults say, and damaged files.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { foreignFormat } from "../../harness/program/foreign-formats.ts";
import { BACKENDS } from "../registry.ts";
import { NO_FILES } from "../support/files.ts";
import { build, start } from "../testing/start.ts";
import { ElfFile } from "./file.ts";
import { compile, lacksCompilers, runTool } from "./testing/compile.ts";

const backendFor = (bytes) => BACKENDS.find((each) => each.recogniseImage?.(bytes));
const MAIN = "int main(void) { return 3; }";

describe.skipIf(lacksCompilers)("loading", () => {
  let folder;
  function made(command) {
    folder ??= compile("RISC-V, GCC", MAIN).folder;
    runTool([...command.split(" "), "main.c", "-o", "other"], folder);
    return new Uint8Array(readFileSync(join(folder, "other")));
  }
  const BARE = "-static -nostdlib -e main";

  it.each([
    ["mipsel-linux-gnu-gcc", /linked dynamically.*`-static`/],
    ["mipsel-linux-gnu-gcc -c", /object file/],
    [`mipsel-linux-gnu-gcc ${BARE} -EB`, /big-endian.*`-EL`/],
    [`mipsel-linux-gnu-gcc ${BARE} -march=mips32r6`, /`-march=mips32r2`/],
    [`mipsel-linux-gnu-gcc ${BARE} -mfp64`, /`-mfp32`/],
    [`riscv64-unknown-elf-gcc ${BARE}`, /64-bit.*`-march=rv32im -mabi=ilp32`/],
  ])("refuses the output of %s, and names the flag", (command, message) => {
    const bytes = made(command);
    expect(build(backendFor(bytes), bytes).diagnostics).toMatchObject([{ message: expect.stringMatching(message) }]);
    expect(foreignFormat(bytes)).toBeUndefined();
  });

  it("knows a program for another CPU", () => {
    const bytes = made("clang --target=x86_64-linux-gnu -c");
    expect(backendFor(bytes)).toBeUndefined();
    expect(foreignFormat(bytes)).toMatch(/another CPU.*-static/);
  });

  it("starts at `main` without a library, and takes a stripped program's names from another file", async () => {
    const full = made(`mipsel-linux-gnu-gcc -g ${BARE}`);
    const stripped = made(`mipsel-linux-gnu-gcc -s ${BARE}`);
    const setup = { files: { full, "main.c": MAIN }, options: { symbols: "full" } };
    expect(build(backendFor(full), stripped).notes).toEqual([expect.stringMatching(/stripped.*`symbols`/)]);
    expect(build(backendFor(full), stripped, setup).sources).toEqual({ "main.c": MAIN });
    const machine = await start(backendFor(full), stripped, setup);
    machine.runUntil(100);
    expect(machine.exitCode).toBe(3);
  });

  it("explains faults in the terms of C, and goes back before them", async () => {
    const { bytes } = compile(
      "MIPS, GCC",
      `#include <assert.h>
      int deep(int n) { volatile char room[4000]; return deep(n + 1) + room[0]; }
      int main(int argc, char **argv) {
        char *volatile text = "text", *volatile nothing = 0;
        volatile int zero = text[0] - 't';
        switch (argv[1][0]) {
          case 'w': *text = 1; break;
          case 'n': return *nothing;
          case 'd': return argc / zero;
          case 'r': return deep(0);
          case 'a': assert(zero);
        }
      }`,
    );
    const expected = {
      w: /only be read.*string in quotes/,
      n: /null pointer/,
      d: /^division by zero/,
      r: /stack overflow/,
      a: /`abort`/,
    };
    for (const [argument, report] of Object.entries(expected)) {
      const machine = await start(backendFor(bytes), bytes, { options: { arguments: [argument] } });
      const before = machine.snapshot();
      machine.runUntil(1e6);
      const { fault, cycles } = machine;
      expect(`${fault.message}; ${fault.hint}`).toMatch(report);
      machine.restore(before);
      machine.runUntil(1e6);
      expect([machine.fault, machine.cycles]).toEqual([fault, cycles]);
    }
  });

  it.each([
    `mipsel-linux-gnu-gcc ${BARE} -O2 -gdwarf-5`,
    `riscv64-unknown-elf-gcc -march=rv32gc -mabi=ilp32d ${BARE} -O1 -gdwarf-4`,
  ])("gives a message or a program for any damage to the output of %s", async (command) => {
    const shapes = join(import.meta.dirname, "testing/programs/shapes.c");
    const whole = made(
      `${command} -isystem /usr/lib/picolibc/riscv64-unknown-elf/include ${shapes} -Wl,-z,muldefs,--defsym=printf=main`,
    );
    const backend = backendFor(whole);
    const tables = new ElfFile(whole).sections.filter(({ name }) => /debug|sym|pdr|frame/.test(name));
    const place = fc.oneof(
      fc.integer({ min: 16, max: 250 }),
      fc.integer({ min: whole.length - 900, max: whole.length - 1 }),
      ...tables.map(({ offset, size }) => fc.integer({ min: offset, max: offset + size })),
    );
    const damage = fc.array(fc.tuple(fc.noBias(place), fc.oneof(fc.nat(255), fc.constantFrom(0, 0x80, 0xff))), {
      minLength: 1,
      maxLength: 6,
    });
    const outcomes = new Set();
    const property = fc.asyncProperty(damage, async (changes) => {
      const bytes = whole.slice();
      for (const [at, byte] of changes) bytes[at] = byte;
      const program = build(backend, bytes);
      outcomes.add(!program.ok ? "refused" : program.sourceMap.length > 0 ? "with lines" : "without lines");
      if (program.ok) (await program.start({ seed: 1, disk: NO_FILES })).runUntil(200);
    });
    await fc.assert(property, { seed: 15, numRuns: 250 });
    expect(outcomes.size).toBe(3);
  });
});

it("says that `symbols` is ignored for assembly source", () => {
  const backend = BACKENDS.find(({ id }) => id === "mips");
  expect(build(backend, "nop", { options: { symbols: "other" } }).notes.join()).toContain("`symbols` is ignored");
});
