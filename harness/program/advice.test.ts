import { expect, test } from "vitest";
import { Emulator } from "../emulator/emulator.ts";
import { explainFault } from "../emulator/fault-report.ts";
import { formatDiagnostics } from "../errors.ts";
import { advisedOptions } from "./advice.ts";
import { build, singleFileJob } from "./job.ts";

/** All that the user is told about a program. */
async function messagesOf(job) {
  const { ok, notes, diagnostics, sources } = build(job);
  const emulator = ok && (await Emulator.start(job));
  if (emulator) emulator.run({ frames: 1 });
  return [...notes, formatDiagnostics(diagnostics, sources), emulator ? explainFault(emulator) : ""].join("\n");
}

test.each([
  ["spectrum", "a.asm", " call 0x0d6b\n halt", {}, { option: "start", value: "usr" }],
  ["spectrum", "a.asm", " halt", { start: "prompt" }, { option: "rom" }],
  ["mips", "a.s", "li $v0, 100\nsyscall", { host: "console" }, { option: "host", value: "tetris" }],
  ["mips", "a.s", "main: la $t0, main\nsw $0, ($t0)", {}, { option: "selfModifying", value: true }],
  ["riscv", "a.s", "sw x0, 100(x0)", {}, { option: "dialect", value: "ripes" }],
  ["dcpu16", "a.dasm", "HWN A", { version: "1.1" }, { option: "version", value: "1.7" }],
])("the advice for %s %s %j is understood", async (machine, name, source, options, advice) => {
  const job = singleFileJob(machine, name, source, options);
  expect(advisedOptions(job, await messagesOf(job))).toEqual([advice]);
});

test("there is none for an option that is set, or that the machine lacks", () => {
  const text = "set the option `host` to `tetris`; set the option `colour` to `red`; set the option `clock` to `fast`";
  expect(advisedOptions({ machine: "mips", options: { host: "tetris" } }, text)).toEqual([]);
});
