import { readFileSync } from "node:fs";
import { describe, expect, it, vi } from "vitest";
import { describeContract } from "../testing/contract.ts";
import { readCases, start } from "../testing/start.ts";
import { riscv } from "./backend.ts";
import { RiscvProcessor } from "./cpu/processor.ts";

const boot = (source, options) => start(riscv, source.replaceAll("; ", "\n"), { options });

async function outcome(source, stdin = "", dialect = "rars") {
  const machine = await start(riscv, source, { options: { dialect } });
  machine.console.feed(stdin);
  machine.console.closed = true;
  machine.runUntil(100_000_000);
  const { console, exitCode = 0, fault, instructions } = machine;
  return { stdout: console.text, exit: exitCode, fault: fault?.kind ?? null, instructions };
}

describe("programs recorded from RARS", () => {
  const cases = readCases(new URL("conformance/run.jsonl", import.meta.url));
  for (const { name, source, stdin, stdout, exit, fault, instructions } of cases) {
    if (name.startsWith("quirk/") && name !== "quirk/round-ties-away") continue;
    // The recording leaves out descriptor 2, which our one console shows.
    const printed = name === "sys/write-stderr" ? expect.stringContaining(stdout) : stdout;
    it(name, async () => {
      const enterHandler = vi.spyOn(RiscvProcessor.prototype, "enterHandler");
      const found = await outcome(source, stdin);
      // The recorded count is one more for each entry to a handler, though no instruction runs for it.
      found.instructions += enterHandler.mock.results.filter(({ value }) => value).length;
      enterHandler.mockRestore();
      expect(found).toEqual({ stdout: printed, exit, fault, instructions });
    });
  }
});

it.each([
  ["sieve", 20995096, "-1873623206"],
  ["fib", 16640794, "514229"],
  ["bubble", 14010529, "405834310"],
  ["matmul", 11298386, "-1708050466"],
  ["crc", 12486111, "-1064410588"],
])("runs the %s kernel", { timeout: 60_000 }, async (name, instructions, output) => {
  const source = readFileSync(new URL(`conformance/kernels/${name}.s`, import.meta.url), "utf8");
  expect(await outcome(source)).toEqual({ stdout: `${output}\n`, exit: 0, fault: null, instructions });
});

it.each([
  ["venus", "li a0, 0x3cc; li a1, 8; li a6, 1; ecall; mv a1, a0; li a0, 34; ecall", "0x10008000", 0],
  ["venus", "li t0, 258; sw t0, -7(sp); lw a1, -7(sp); li a0, 17; ecall", "\nExited with error code 258\n", 258],
  ["ripes", "li a0, 255; li a7, 34; ecall", "0x00ff", 0],
  ["gnu", ".globl main; main: li a0, 7; ret", "", 7],
])("runs as %s does: %s", async (dialect, source, stdout, exit) => {
  expect(await outcome(source.replaceAll("; ", "\n"), "", dialect)).toMatchObject({ stdout, exit, fault: null });
});

it("shows Brasília's chosen frame, and drops transparent bytes", async () => {
  const machine = await boot(
    "li t0, 0xff100000; li t1, 0x0707; sw t1, (t0); li t1, 0x38c7; sw t1, (t0); li t0, 0xff200604; li t1, 1; sw t1, (t0)",
  );
  machine.runUntil(100);
  const { display } = machine;
  display.update();
  expect([...display.pixels.slice(0, 8)]).toEqual([252, 0, 0, 255, 0, 252, 0, 255]);
});

describeContract("RISC-V with Ripes's devices", {
  create: () =>
    boot("li t0, LED_MATRIX_0_BASE; li t1, D_PAD_0_UP; loop: lw t2, (t1); sw t2, (t0); j loop", { clock: 5000 }),
  keys: ["up"],
});
