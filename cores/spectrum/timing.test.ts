import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { readCases, start } from "../testing/start.ts";
import { spectrum } from "./backend.ts";

async function finish(source, options = {}) {
  const machine = await start(spectrum, source, { options });
  machine.runUntil(30_000_000);
  expect(machine.status).toBe("halted");
  return machine;
}

function registers(machine, wanted) {
  return Object.fromEntries(Object.keys(wanted).map((name) => [name, machine.cpu.register(name)]));
}

describe("recorded timing", () => {
  it.each(readCases(new URL("../z80/conformance/timing.jsonl", import.meta.url)))("$name", async (test) => {
    const machine = await finish(test.source);
    expect([registers(machine, test.registers), machine.cycles]).toEqual([test.registers, test.cycles]);
  });
});

describe("kernels", () => {
  it.each([
    ["sieve", { de: 1028 }, 19_012_289],
    ["crc", { de: 0xe97e, hl: 0x6bf0 }, 14_734_211],
    ["fill", { hl: 0x1300 }, 9_323_108],
  ])("%s", async (name, result, cycles) => {
    const machine = await finish(
      readFileSync(new URL(`../z80/conformance/kernels/${name}.asm`, import.meta.url), "utf8"),
    );
    expect([registers(machine, result), machine.cycles]).toEqual([result, cycles]);
  });
});
