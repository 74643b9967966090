import { execFileSync } from "node:child_process";
import { truncateSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, it } from "vitest";
import { LIMITS } from "../cores/limits.ts";
import { formatDiagnostics } from "./errors.ts";
import { zipBomb } from "./grading/testing/zip-bomb.ts";
import { assemble, launch } from "./index.ts";
import { DIST, folderWith, projectFile, spawnRetrobench } from "./testing/command.ts";

/** The built command, in a heap that a runaway would overflow. */
function attempt(args, files) {
  const { status, stdout, stderr } = spawnRetrobench(args, {
    cwd: folderWith(files),
    nodeFlags: ["--max-old-space-size=512"],
  });
  return { status, output: stdout.slice(-2000) + stderr };
}

function expectRefusal(args, files, message, status = 2) {
  expect(attempt(args, files)).toEqual({ status, output: expect.stringMatching(message) });
}

const lines = (count, lineAt) => Array.from({ length: count }, (_, index) => lineAt(index)).join("\n");

describe.each([
  {
    name: "a.s",
    machine: "mips",
    options: { dialect: "extended" },
    value: "li $t0,",
    include: (file) => `.include "${file}"`,
    macro: (name, body) => `.macro ${name}\n${body}\n.end_macro`,
    huge: [".data\n.word 1:2000000000", /no memory for data at 0x10400000/],
  },
  {
    name: "a.z80",
    machine: "spectrum",
    value: " dw",
    include: (file) => ` include "${file}"`,
    macro: (name, body) => `${name} macro\n${body}\n endm`,
    huge: [" ds 2000000000\n org 2000000000", /size must be from 0 to 65536.*address must be from 0 to 65535/s],
  },
  {
    name: "a.dasm16",
    machine: "dcpu16",
    value: "DAT",
    include: (file) => `#include "${file}"`,
    macro: (name, body) => `.macro ${name}\n${body}\n.endmacro`,
    huge: [".reserve 2000000000\nORG 2000000000", /count from 0 to 65536.*address from 0 to 65535/s],
  },
])("the assembler of $name refuses", ({ name, machine, options = {}, value, include, macro, huge }) => {
  const refuses = (source, message, files) =>
    expect(formatDiagnostics(assemble({ name, machine, options, source, files }).diagnostics, {})).toMatch(message);
  const flags = Object.entries(options).flatMap((option) => ["--set", option.join("=")]);
  const refusesInSmallHeap = (source, message) =>
    expectRefusal(["asm", name, "--machine", machine, ...flags], { [name]: source }, message);
  const chain = (depth, calls, bottom) =>
    `${macro("m0", bottom)}\n${lines(depth, (at) => macro(`m${at + 1}`, ` m${at}\n`.repeat(calls)))}\n m${depth}`;

  it("too many bytes", () => refuses(" ".repeat(LIMITS.sourceBytes + 1), /past the limit of 8 MB/));
  it("too long a line", () => refusesInSmallHeap(`${value} ${"1,".repeat(4e5)}`, /line has more than 600000 tokens/));
  it("a long text that is never closed", () => refuses(`${value} ${'"\\'.repeat(1e5)}`, /^a\.\w+:1:\d+: /m));
  it("deep includes", () => {
    const files = Object.fromEntries(Array.from({ length: 110 }, (_, at) => [`i${at}`, include(`i${at + 1}`)]));
    refuses(include("i0"), /nest more than 100 deep/, files);
  });
  it("deep macros", () => refuses(chain(110, 1, ""), /nest more than 100 deep/));
  it("macros that double", () => refusesInSmallHeap(chain(40, 2, ""), /expand to more than 12 million tokens/));
  it("macros that double an error", () =>
    refusesInSmallHeap(chain(40, 2, " ]"), /expand to more than 12 million tokens/));
  it("deep expressions", () => refuses(`${value} ${"(".repeat(1e4)}1${")".repeat(1e4)}`, /nests more than 200 deep/));
  it("huge areas", () => refuses(...huge));
});

it.each([
  ["a.z80", " rept 60000\n rept 60000\nx = 1\n endm\n endm", /expand to more than 12 million tokens/],
  ["a.z80", " while 1\n endw", /repeats more than 131072 times/],
  ["a.s", ".data\n.space 2000000000\n.word 1", /runs past the end of memory/],
])("refuses %s with %j", (name, source, message) => expectRefusal(["asm", name], { [name]: source }, message));

// All the assemblers read their files with the same code.
it("refuses too many lines", () =>
  expectRefusal(
    ["asm", "a.z80", "--machine", "spectrum"],
    { "a.z80": "x\n".repeat(4e6) },
    /limit of 3 million tokens/,
  ));

it("takes pictures that nearly fill a MIPS machine's memory", () => {
  const source = `.data\n${`.word ${"7,".repeat(1000)}\n`.repeat(1000)}`;
  expect(attempt(["asm", "a.s"], { "a.s": source })).toEqual({ status: 0, output: "a.s: 4,000,000 bytes\n" });
});

it("refuses a huge file, and a small zip of one", () => {
  const cwd = folderWith({ "a.tap": "" });
  truncateSync(join(cwd, "a.tap"), LIMITS.fileBytes + 1);
  expectRefusal(["run", join(cwd, "a.tap")], {}, /over the limit of 64 MB/);
  expectRefusal(["run", "a.zip"], { "a.zip": zipBomb("a.tap") }, /unpacks to more than 64 MB/);
});

const forever = (setup, service) => `${setup}\nloop: li $v0, ${service}\nsyscall\nj loop`;

describe("a spec", () => {
  const head = `version: 1\nmachine: mips\nsource: ${JSON.stringify(forever("li $a0, 'a'", 11))}\n`;
  const refuses = (rest, message, status) =>
    expectRefusal(["test", "a.yaml"], { "a.yaml": head + rest }, message, status);

  it("may not be huge", () => refuses("#".repeat(LIMITS.specBytes), /over the limit of 1 MB/));
  it("may not multiply itself with aliases", () =>
    refuses(`a0: &a0 [1]\n${lines(12, (at) => `a${at + 1}: &a${at + 1} [${`*a${at},`.repeat(9)}]`)}`, /alias/i));
  it("has patterns that do not backtrack", () => {
    const steps = '[run: { cycles: 400000 }, expect: { console: { matches: "^(a+)+b" } }]';
    refuses(`scenarios: [{ name: stalls, steps: ${steps} }]`, /1 failed/, 1);
  });
});

describe("a MIPS guest", () => {
  it.each([
    ["heap", forever("li $a0, 4096", 9), /heap/],
    ["stack", "f: addi $sp, $sp, -4\nsw $ra, ($sp)\njal f", /stack/],
  ])("faults when its %s is full", (_, source, message) =>
    expectRefusal(["run", "a.s"], { "a.s": source }, message, 1),
  );

  it.each([
    ["long strings", forever(".data\ns: .byte 97:1000000\n.text\nla $a0, s", 4)],
    ["doubles", forever(".data\nd: .double 1.2345678901234567e-300\n.text\nl.d $f12, d", 3)],
  ])("pays in time for printing %s", async (_, source) => {
    const emulator = await launch({ machine: "mips", source });
    emulator.run({ cycles: 1_000_000 });
    expect(emulator.instructions).toBeLessThan(30_000);
  });

  // Kept as they were joined, one at a time, the characters would take 400 MB.
  it("prints twelve million characters in a small heap, with its history kept", () => {
    const script = `const { launch } = await import(${JSON.stringify(pathToFileURL(join(DIST, "node/index.js")))});
      const source = "li $a0, 'x'\\nli $v0, 11\\nloop: syscall\\nj loop";
      const emulator = await launch({ machine: "mips", source, history: true });
      emulator.run({ cycles: 24_000_002 });
      console.log(emulator.machine.console.written);`;
    const flags = ["--max-old-space-size=300", "--input-type=module", "--eval", script];
    expect(execFileSync(process.execPath, flags, { encoding: "utf8" })).toBe("12000000\n");
  });

  it("keeps only the end of a flood of output", async () => {
    const emulator = await launch({
      machine: "mips",
      source: forever(".data\ns: .byte 97:1000000\n.text\nla $a0, s", 4),
    });
    emulator.run({ cycles: 10_000_000 });
    expect(emulator.machine.console.written).toBeGreaterThan(2 * LIMITS.consoleCharacters);
    expect(emulator.console.length).toBeLessThanOrEqual(LIMITS.consoleCharacters);
  });
});

it.each([
  ["Source of one assembly", `${LIMITS.sourceBytes >> 20} MB, and ${LIMITS.sourceTokens / 1e6} million`],
  ["Expansion", `${LIMITS.expandedTokens / 1e6} million`],
  ["Any file", `${LIMITS.fileBytes >> 20} MB`],
  ["A zip", `${LIMITS.unpackedBytes >> 20} MB`],
  ["A spec", `${LIMITS.specBytes >> 20} MB`],
])("the manual states the limit on: %s", (what, value) => {
  expect(projectFile("docs/limits.md")).toMatch(new RegExp(`^\\| ${what}[^|]*\\| ${value}`, "m"));
});

it.each([
  ["spectrum", " db"],
  ["dcpu16", "DAT"],
])("a string with too many escapes is refused for that reason on the %s", (machine, directive) => {
  const messages = (escapes) =>
    assemble({ machine, source: `${directive} "${"\\n".repeat(escapes)}",1` }).diagnostics.map(
      ({ message }) => message,
    );
  expect(messages(9999)).toEqual([]);
  expect(messages(10_000)).toEqual([expect.stringContaining("more than 9,999 escapes")]);
});
