import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { readCases, start } from "../testing/start.ts";
import { mips } from "./backend.ts";

const IDLE_PROBE = { execute: () => false, read() {}, write() {} };

async function outcome(source, stdin, probe) {
  const machine = await start(mips, source);
  machine.console.feed(stdin);
  machine.console.closed = true;
  machine.cpu.attach(probe);
  machine.runUntil(100_000_000);
  const { status, console, exitCode = 0, fault, instructions } = machine;
  expect(status).toBe(fault ? "faulted" : "exited");
  return { stdout: console.text, exit: exitCode, fault: fault?.kind ?? null, instructions };
}

describe("programs recorded from MARS", () => {
  for (const { name, source, stdin, ...expected } of readCases(new URL("conformance/run.jsonl", import.meta.url))) {
    it(name, async () => {
      expect(await outcome(source, stdin)).toEqual(expected);
      expect(await outcome(source, stdin, IDLE_PROBE)).toEqual(expected);
    });
  }
});

it.each([
  ["sieve", 20995095, "-1873623206"],
  ["fib", 16640794, "514229"],
  ["bubble", 14010526, "405834310"],
  ["matmul", 12854854, "-1708050466"],
  ["crc", 12486109, "-1064410588"],
])("runs the %s kernel", { timeout: 60_000 }, async (name, instructions, output) => {
  const source = readFileSync(new URL(`conformance/kernels/${name}.s`, import.meta.url), "utf8");
  expect(await outcome(source, "")).toEqual({ stdout: `${output}\n`, exit: 0, fault: null, instructions });
});
