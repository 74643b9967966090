import { describe, expect, it } from "vitest";
import { build, start } from "../testing/start.ts";
import { dcpu16 } from "./backend.ts";

const versionOf = (program) => program.architecture.name.slice(-3);

describe("telling the version of source", () => {
  it.each([
    ["SET A, 1", "1.7", /nothing/],
    ["SET A, O", "1.1", /line 1 .* the register O/],
    ["SET POP, A", "1.1", /POP as the first/],
    ["SET A, PUSH", "1.1", /PUSH as the last/],
    ["SET A, [KEYS+I]\n#define KEYS 0x9000", "1.1", /key ring/],
    ["SET I, 0x8000 + 32*12", "1.1", /font/],
    ["SET [0x8280], 4", "1.1", /border/],
    ["BOR A, 0x9000", "1.7", /nothing/],
    ["SET [0x8280], 4\nHWI 1", "1.7", /line 2 .* HWI/],
    ["SET A, EX", "1.7", /EX/],
    ["SET A, [SP+1]", "1.7", /SP\+n/],
    ["SET A, [o]\n:o DAT 0 ; SET A, O", "1.7", /nothing/],
    ["SET A, [0x9000]\nJSR ex\n:ex RET", "1.1", /key ring/],
    ["DAT 0x7c01, 0x30, 0x7dc1, 2", "1.1", /encoded as in 1\.1/],
    ['#include "old"', "1.1", /line 1 of old/],
  ])("%j is %s", (source, version, reason) => {
    const program = build(dcpu16, source, { files: { old: "ADD A, O" } });
    expect([versionOf(program), program.diagnostics]).toEqual([version, []]);
    expect(program.notes).toEqual([expect.stringMatching(reason)]);
  });

  it("obeys the option, and then says nothing", () => {
    const program = build(dcpu16, "SET A, [0x9000]", { options: { version: "1.7" } });
    expect([versionOf(program), program.notes]).toEqual(["1.7", []]);
  });
});

describe("binary images", () => {
  it.each([
    ["1.1", "big", "7c01123485c3"],
    ["1.1", "little", "017c3412c385"],
    ["1.7", "big", "7c0112348b83"],
    ["1.7", "little", "017c3412838b"],
  ])("writes and recognises %s, %s-endian", async (version, byteOrder, hex) => {
    const bytes = build(dcpu16, "SET A, 0x1234\nBRK", { options: { version, byteOrder } }).exporters.bin();
    expect(Buffer.from(bytes).toString("hex")).toBe(hex);
    for (const name of ["GAME.BIN", "game.dcpu16"]) {
      const machine = await start(dcpu16, bytes, { name });
      machine.runUntil(100);
      expect([machine.description.title, machine.status]).toEqual([`DCPU-16 ${version}`, "halted"]);
      expect(machine.cpu.register("a")).toBe(0x1234);
    }
  });

  it("obeys byteOrder, and writes from address 0", () => {
    const swapped = build(dcpu16, Uint8Array.of(0x8b, 0x83), { name: "a.bin", options: { byteOrder: "little" } });
    expect([...swapped.segments[0].data]).toEqual([0x838b]);
    expect([...build(dcpu16, "ORG 1\nDAT 0x102").exporters.bin()]).toEqual([0, 0, 1, 2]);
  });

  it("reads source from a .dcpu16 file", () => {
    expect([...build(dcpu16, Buffer.from("SUB PC, 1 "), { name: "a.dcpu16" }).segments[0].data]).toEqual([0x8b83]);
  });

  it.each([
    [0, /empty/],
    [3, /cut short/],
    [0x20002, /memory holds only/],
  ])("refuses %i bytes", (length, pattern) => {
    expect(build(dcpu16, new Uint8Array(length), { name: "a.bin" }).diagnostics[0].message).toMatch(pattern);
  });
});

it("has a template that greets", async () => {
  const machine = await start(dcpu16, dcpu16.template);
  machine.runUntil(2000);
  expect([machine.status, machine.display.text()[0].trim()]).toEqual(["halted", "Hello, DCPU-16!"]);
});

it("recognises its own lines and not those of other CPUs", () => {
  expect(dcpu16.recognise([":loop", "top: set a, 1", " IFE A, B", "SET [I], 0"])).toBe(4);
  expect(dcpu16.recognise(["set 7,a", "add a,b", "main: add $t0, $t1, $t2", "if x:", ".data"])).toBe(0);
});
