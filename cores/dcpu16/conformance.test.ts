import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { readCases } from "../testing/start.ts";
import { boot, registers, run, wordsOf } from "./testing/run.ts";

const file = (name) => new URL(`conformance/${name}`, import.meta.url);

describe("recorded results", () => {
  it("assembles every case to the recorded words", () => {
    for (const { name, version, source, words } of readCases(file("assemble.jsonl"))) {
      expect(wordsOf(source, version), name).toEqual(words.map((word) => Number.parseInt(word, 16)));
    }
  });

  it("runs every case to the recorded registers, memory and cycles", async () => {
    for (const { name, version, source, registers, memory, cycles } of readCases(file("run.jsonl"))) {
      const machine = await boot(source, { version });
      const expected = machine.snapshot().processor.cells.subarray(0, 0x10000);
      for (const [address, words] of Object.entries(memory)) expected.set(words, Number.parseInt(address, 16));
      machine.runUntil(10_000_000);
      const actual = machine.snapshot().processor.cells.subarray(0, 0x10000);
      const found = Object.fromEntries(Object.keys(registers).map((each) => [each, machine.cpu.register(each)]));
      expect([machine.status, found, machine.cycles], name).toEqual(["halted", registers, cycles ?? machine.cycles]);
      expect(Buffer.from(actual.buffer, 0, 0x20000).equals(Buffer.from(expected.buffer, 0, 0x20000)), name).toBe(true);
    }
  });

  it.each([
    ["sieve", 8_774_541, 20_303_422, "a b c", [3055, 62952, 27997]],
    ["sort", 6_136_703, 14_325_640, "a b c", [84, 65503, 10378]],
    ["fill", 7_832_000, 15_666_001, "a", [22528]],
  ])("runs the %s kernel", async (name, instructions, cycles, names, values) => {
    const machine = await run(readFileSync(file(`kernels/${name}.dasm16`), "utf8"), {}, 1e8);
    expect([machine.instructions, machine.cycles, registers(machine, names)]).toEqual([instructions, cycles, values]);
  });
});
