import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { zipSync } from "fflate";
import { describe, expect, it } from "vitest";
import { readCases } from "../../cores/testing/start.ts";
import { assemble, launch } from "../index.ts";
import { loadSpec } from "../spec/spec.ts";
import { folderWith, retrobench } from "../testing/command.ts";
import { hostWith } from "../testing/specs.ts";
import { build, singleFileJob } from "./job.ts";
import { guessMachine } from "./machines.ts";
import { programsAmong } from "./programs-among.ts";

describe("telling the machine", () => {
  it.each([
    ["mips", "mips/conformance/assemble", 0.95],
    ["mips", "mips/conformance/run", 0.99],
    ["spectrum", "z80/conformance/assemble", 1],
    ["dcpu16", "dcpu16/conformance/assemble", 0.9],
    ["dcpu16", "dcpu16/conformance/run", 1],
  ])("takes %s source in %s for nothing else", (machine, file, leastShare) => {
    const cases = readCases(new URL(`../../cores/${file}.jsonl`, import.meta.url));
    const guesses = cases.map(({ source }) => guessMachine("a.asm", source)).filter(Boolean);
    expect([...new Set(guesses)]).toEqual([machine]);
    expect(guesses.length / cases.length).toBeGreaterThanOrEqual(leastShare);
  });

  it.each([
    ["spectrum", ` ld hl,sprite\n${" DEFB $00,$18,$3C\n".repeat(50)}`],
    ["mips", `.data\n${".word 0xff00ff\n".repeat(9000)}.text\n${"li $v0, 1\n".repeat(20)}`],
  ])("finds %s code among pages of pictures", (machine, source) => expect(guessMachine("a.txt", source)).toBe(machine));

  const casesOf = (file) => readCases(new URL(`../../cores/${file}.jsonl`, import.meta.url));

  it.each(["assemble", "reject", "run"])("keeps every .s file of MIPS's %s cases on MIPS", (file) => {
    expect(casesOf(`mips/conformance/${file}`).filter(({ source }) => guessMachine("a.s", source) !== "mips")).toEqual(
      [],
    );
  });

  it.each(["a.s", "a.asm"])("takes RISC-V's recorded programs for RISC-V as %s", (name) => {
    const missed = casesOf("riscv/conformance/run").filter(({ source }) => guessMachine(name, source) !== "riscv");
    // That one has no instruction.
    expect(missed.map((each) => each.name)).toEqual(["end/empty"]);
  });

  it("gives RISC-V's recorded programs RARS's dialect, unless they have a sign of another", () => {
    const picked = casesOf("riscv/conformance/run").map(({ name, source }) => [
      name,
      build(singleFileJob("riscv", "a.s", source)).picked.dialect,
    ]);
    expect(Object.fromEntries(picked.filter(([, dialect]) => dialect !== "rars"))).toEqual({
      "sys/unknown-zero": "venus",
      "program/compiler-like": "gnu",
    });
  });

  it.each([
    ["mips", "a.s", "lb a0, row; li t0, 1; add a0, a0, t0; li v0, 1; syscall"],
    ["mips", "a.s", "li t0, 1; move t1, t0"],
    ["mips", "a.s", "li $v0, 10; ecall"],
    ["mips", "a.s", ".eqv x1 $t0; li x1, 1; mv x1, x1; add x1, x1, x1"],
    ["mips", "a.s", "jal f1; f1: nop # mv a0, a1"],
    ["mips", "a.s", ""],
    ["riscv", "a.s", "li t0, 1; li $t1, 2; mv a0, t0; li a7, 1; syscall"],
    ["riscv", "a.s", ".globl relu; .text; relu: lw t0, 0(a0); ret"],
    ["riscv", "a.s", '.data; .include "MACROSv21.s"'],
    ["riscv", "a.txt", `.data; ${".word 0xff00ff; ".repeat(9000)}.text; li a7, 10; ecall`],
  ])("takes it for %s (%#)", (machine, name, source) => {
    expect(guessMachine(name, source.replaceAll("; ", "\n"))).toBe(machine);
  });

  it("points out MIPS source on RISC-V and the reverse, but not for directives that both have", () => {
    const hintOf = (machine, source) => assemble({ machine, source }).diagnostics[0].hint ?? "";
    expect(hintOf("mips", "li a7, 10\necall")).toMatch(/`riscv`/);
    expect(hintOf("riscv", "li $v0, 10\nsyscall")).toMatch(/`mips`/);
    expect(hintOf("riscv", ".data\n.word x\n.text")).not.toMatch(/`mips`/);
  });

  it("keeps a spec that names no machine on that of its own program", () => {
    const host = hostWith({ "a.yaml": "{ version: 1, program: a.s }", "a.s": "syscall", "b.s": "ecall" });
    expect(loadSpec("a.yaml", host, { program: "b.s" }).job.machine).toBe("mips");
  });

  it("takes a file of data for a part of the RISC-V program that includes it", () => {
    const files = new Map([
      ["tile.s", ".data\n.word 1"],
      ["game.s", '.include "tile.s"\necall'],
    ]);
    expect(programsAmong(files).map((set) => [...set.keys()])).toEqual([["game.s", "tile.s"]]);
  });

  it("points out source for another machine than its extension says", () => {
    expect(assemble({ name: "a.s", source: " ld a,1\n ld (hl),a" }).diagnostics[0].hint).toMatch(/`spectrum`/);
  });

  it.each([
    ["<!DOCTYPE html>\n<html>", /a web page/],
    ["{\\rtf1\\ansi li $t0, 1\\par", /rich text/],
    ["%PDF-1.4\n", /a PDF/],
    [zipSync({ "[Content_Types].xml": new Uint8Array(1) }), /an Office document/],
  ])("names a file of the wrong kind (%#)", (source, message) => {
    expect(() => assemble({ name: "a.asm", source })).toThrow(message);
    expect(assemble({ machine: "mips", source }).diagnostics).toMatchObject([{ message }]);
  });
});

it("finds an include that is named in another letter case", async () => {
  const cwd = folderWith({ "é x.ASM": '.include "Macros.ASM"\nsyscall', "macros.asm": "li $a0, 7\nli $v0, 1" });
  expect(await retrobench(["run", "é x.ASM"], { cwd })).toMatchObject({ status: 0, stdout: "7" });
});

const missing = (tool) => spawnSync(tool, ["--version"]).error;

describe.skipIf((missing("pasmo") || missing("snap2tzx")) && !process.env.CI)(
  "a listing that uses the Spectrum's ROM",
  () => {
    const LISTING = `
        org 32768
start   ld a,2
        call 5633
        ld de,text
        ld bc,5
        call 8252
        ret
text    defm "HELL",'O' and 127
        end start`;

    it.each([
      ["a.tzx", ["pasmo", "--tzxbas", "a.asm", "a.tzx"]],
      ["b.szx", ["snapconv", "a.z80", "b.szx"]],
      ["turbo.tzx", ["snap2tzx", "-o", "turbo.tzx", "a.z80"]],
    ])("runs from %s, also in a zip", async (name, [tool, ...args]) => {
      const cwd = folderWith({ "a.asm": LISTING });
      await retrobench(["asm", "a.asm", "--set", "start=usr", "-o", "a.z80"], { cwd });
      execFileSync(tool, args, { cwd, stdio: "ignore" });
      const source = zipSync({
        [`Game (1984)/${name.toUpperCase()}`]: readFileSync(join(cwd, name)),
        "notes.bin": new Uint8Array(1),
      });
      const emulator = await launch({ name: "a.zip", source });
      const screen = () => emulator.machine.display.text().join("");
      while (emulator.ms < 30_000 && !screen().includes("HELLO")) emulator.run({ frames: 25 });
      expect(screen()).toContain("HELLO");
    });

    it("runs from a tape that has no name, which can be disassembled", () => {
      const cwd = folderWith({ "a.asm": LISTING });
      execFileSync("pasmo", ["--tapbas", "a.asm", "a.tap"], { cwd });
      const { segments } = assemble({ machine: "spectrum", source: new Uint8Array(readFileSync(join(cwd, "a.tap"))) });
      expect(segments).toEqual(assemble({ machine: "spectrum", source: LISTING }).segments);
    });
  },
);

it.each(["j x(t0)", "la t0, x(t1)", "csrw fcsr, fcsr"])("blames RARS for `%s` only in RARS's dialect", (line) => {
  const messageIn = (dialect) =>
    assemble({ machine: "riscv", source: `x: ${line}`, options: { dialect } }).diagnostics[0].message;
  expect(messageIn("rars")).toContain("RARS");
  for (const dialect of ["venus", "ripes", "gnu"]) expect(messageIn(dialect)).not.toContain("RARS");
});
