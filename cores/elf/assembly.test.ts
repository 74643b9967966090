// What `gcc -S` and `clang -S` print, against qemu-user and GNU as.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { mips } from "../mips/backend.ts";
import { findInstruction } from "../mips/isa/instructions.ts";
import { riscv } from "../riscv/backend.ts";
import { build, start } from "../testing/start.ts";
import { compile, compileToAssembly, lacksCompilers, runTool } from "./testing/compile.ts";
import { ARGUMENTS, runToEnd, underQemu } from "./testing/run.ts";

const STATIC = "-fno-pic -mno-abicalls";
const expected = new Map();

/** All of these programs print the same on both CPUs, and glibc is the library that the built-in one follows. */
function expectedOf(name) {
  if (!expected.has(name)) expected.set(name, underQemu(compile("MIPS, GCC", name)));
  return expected.get(name);
}

function load({ machine, source }, options = {}) {
  return build({ mips, riscv }[machine], source, { options: { arguments: ARGUMENTS, ...options } });
}

describe.skipIf(lacksCompilers)("a compiler's assembly", () => {
  it.each([
    ["language.c", "MIPS, GCC", "-O0 -g"],
    ["language.c", "MIPS, GCC", "-O2 -g"],
    ["language.c", "MIPS, GCC", `-Os ${STATIC} -G8`],
    ["language.c", "MIPS, Clang", "-O2 -g"],
    ["language.c", "MIPS, Clang", `-O0 ${STATIC}`],
    ["language.c", "RISC-V, GCC", "-O2 -g"],
    ["language.c", "RISC-V, Clang", "-Os"],
    ["library.c", "MIPS, GCC", "-O0"],
    ["library.c", "MIPS, Clang", "-O2"],
    ["library.c", "RISC-V, GCC", "-O0 -mcmodel=medany"],
    ["library.c", "RISC-V, semihosting", "-O2"],
    ["input.c", "MIPS, Clang", "-Os"],
    ["input.c", "RISC-V, Clang", "-O0 -g"],
  ])("of %s for %s with %s has qemu's output", async (name, toolchain, flags) => {
    const program = load(compileToAssembly(toolchain, name, flags.split(" ")));
    expect(program.diagnostics).toEqual([]);
    expect(await runToEnd(program)).toEqual(expectedOf(name));
  });

  it.each([
    ["MIPS, GCC", "-O2 -fno-reorder-functions"],
    ["MIPS, GCC", `-Os ${STATIC} -mbranch-likely -fno-reorder-functions`],
    ["MIPS, Clang", "-O0"],
  ])("for %s with %s has the words of GNU as", (toolchain, flags) => {
    const made = compileToAssembly(toolchain, "language.c", flags.split(" "));
    const { folder, source } = made;
    // Without these hints to the linker, a relocation always means that the linker fills in a field.
    writeFileSync(join(folder, "plain.s"), source.replace(/^\s*\.(?:reloc|addrsig).*/gm, ""));
    runTool(["mipsel-linux-gnu-as", "-O0", "-mips32r2", "-mno-fix-loongson3-llsc", "plain.s", "-o", "as.o"], folder);
    runTool(["mipsel-linux-gnu-objcopy", "-O", "binary", "-j", ".text", "as.o", "as.bin"], folder);
    const relocations = runTool(["mipsel-linux-gnu-objdump", "-r", "-j", ".text", "as.o"], folder);
    const linked = new Set(Array.from(relocations.matchAll(/^(\w{8}) R_/gm), ([, at]) => Number.parseInt(at, 16) / 4));
    const wordsOf = (bytes, count) =>
      Array.from(new Uint32Array(Uint8Array.from(bytes.subarray(0, 4 * count)).buffer), (word, at) =>
        linked.has(at) ? word >>> (findInstruction(word).name.startsWith("j") ? 26 : 16) : word,
      );
    const { segments, sourceMap } = load(made);
    const last = sourceMap.findLast(({ kind }) => kind === "code");
    const count = (last.address + last.size - segments[0].address) / 4;
    expect(count).toBeGreaterThan(500);
    expect(wordsOf(segments[0].data, count)).toEqual(wordsOf(readFileSync(join(folder, "as.bin")), count));
  });

  it("is linked with further files, each of which keeps its own `static` names", async () => {
    const [main, other] = [
      "static int n = 40; extern int shared; int bump(void); int main() { return n + bump() + shared; }",
      "static int n = 1; int shared; int bump(void) { shared = 10; return ++n; }",
    ].map((text) => compileToAssembly("MIPS, GCC", text).source);
    const program = build(mips, main, { files: { "other.s": other }, options: { link: ["other.s"] } });
    expect((await runToEnd(program)).status).toBe(52);
  });

  it("waits for each piece of input, and loses none", async () => {
    const machine = await load(compileToAssembly("MIPS, GCC", "input.c")).start({ seed: 1 });
    for (const character of "Zoë 2.5 2 10 20!.") {
      machine.runUntil(machine.cycles + 10_000);
      expect(machine.status).toBe("input");
      machine.console.feed(character);
    }
    machine.runUntil(machine.cycles + 10_000);
    expect([machine.console.text, machine.exitCode]).toEqual(["3 last> Zoë 75.00\n!", 30]);
  });

  it.each([
    ["-O0", "int fork(); int main() { return fork(); }", {}, /`fork` is not defined.*mipsel-linux-gnu-gcc -static/],
    ["-mabi=64 -march=mips64r2", "int main() {}", {}, /64-bit MIPS.*-mabi=32/],
    ["-mips16 -msoft-float", "int main() {}", {}, /16-bit instructions.*-mno-mips16/],
    ["-EB -g", "int main() {}", {}, /big-endian.*-EL/],
    ["-EB", "double x; int main() { return x * 2.5; }", {}, /big-endian/],
    ["-EB -O2", "struct __attribute__((packed)) { char c; int i; } p; int main() { return p.i; }", {}, /big-endian/],
    ["-O0", "int main() {}", { dialect: "mars" }, /a compiler made this source.*`dialect` to `gnu`/],
  ])("with %s is refused with advice: %s", (flags, text, options, advice) => {
    const { source } = compileToAssembly("MIPS, GCC", text, flags.split(" "));
    const [{ message, hint }] = build(mips, source, { options }).diagnostics;
    expect(`${message}: ${hint}`).toMatch(advice);
  });
});

it("fills delay slots in MIPS source that does not say `.set noreorder`", async () => {
  const source = ".abicalls\nmain: move $s0, $ra\nli $a0, 65\njal putchar\naddiu $v0, $v0, 1\njr $s0\nli $v0, 0";
  const machine = await start(mips, source, { options: { dialect: "gnu" } });
  machine.runUntil(200);
  expect([machine.console.text, machine.exitCode]).toEqual(["A", 66]);
});
