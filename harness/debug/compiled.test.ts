// Debugging and testing a C program by its lines and names.

import { describe, expect, it } from "vitest";
import { compile, compileToAssembly, lacksCompilers } from "../../cores/elf/testing/compile.ts";
import { Analysis } from "../analysis/report.ts";
import { Debugger, launch } from "../index.ts";
import { disassemble } from "../program/disassembly.ts";
import { loadJob } from "../program/file-set.ts";
import { folderOf } from "../program/folder.ts";
import { build } from "../program/job.ts";
import { programsAmong } from "../program/programs-among.ts";
import { outcomes, specFrom } from "../testing/specs.ts";
import { readVariables } from "./variables.ts";

const shown = (values) => values.map(({ type, name, text }) => `${type}: ${name} = ${text.replace(/0x\w{8}/, "0x")}`);

describe.skipIf(lacksCompilers).each([
  ["MIPS, GCC", "-gdwarf-5"],
  ["MIPS, Clang", "-gdwarf-4"],
  ["RISC-V, semihosting", "-gdwarf-4"],
  ["RISC-V, Clang", "-gdwarf-5"],
])("C for %s with %s", (toolchain, flag) => {
  let compiled;
  const program = () => {
    compiled ??= compile(toolchain, "shapes.c", [flag]);
    return compiled;
  };
  const lineOf = (text) =>
    program()
      .files["shapes.c"].split("\n")
      .findIndex((line) => line.includes(text)) + 1;
  async function debug() {
    const { bytes, files } = program();
    const emulator = await launch({ source: bytes, name: "program", files, history: true });
    const moves = new Debugger(emulator);
    const now = () => readVariables(emulator.program, emulator.cpu);
    const after = ({ reason }) => {
      expect(reason).toBe("done");
      return emulator.source.lineAt(emulator.cpu.pc)?.text.trim();
    };
    return { emulator, moves, now, after };
  }

  it("shows globals with their types", async () => {
    const { moves, now, after } = await debug();
    expect(after(moves.stepOver("line"))).toBe("Point *corner = &corners[1];");
    const { globals } = now();
    expect(
      shown(globals)
        .map((each) => each.replace(/short int/, "short").replace("long long int", "long long"))
        .sort(),
    ).toEqual([
      "Point[2]: corners = {{x = 1, y = -2}, {x = 3, y = 4}}",
      'char[8]: name = "Ada"',
      'const char *: greeting = 0x "hi\\n"',
      "double: ratio = 0.25",
      "enum colour: colour = GREEN",
      "int (*)(): chosen = 0x <factorial>",
      "int: calls = 0",
      "long long: big = -5000000000",
      "short[2][3]: grid = {{1, 2, 3}, {4, 5, 6}}",
      "struct {...}: flags = {ready = 1, level = -9, code = 5000}",
      "union {...}: both = {real = 1.5, bits = 1069547520}",
    ]);
    expect(
      shown(
        globals
          .find(({ name }) => name === "corners")
          .children()[1]
          .children(),
      ),
    ).toEqual(["int: x = 3", "int: y = 4"]);
  });

  it("steps by line both ways, and shows each call's own variables", async () => {
    const { moves, now, after } = await debug();
    after(moves.runTo({ line: lineOf("total +=") }));
    expect(after(moves.stepInto("line"))).toBe("int result = 1;");
    expect(after(moves.stepOver("line"))).toBe("calls++;");
    expect(after(moves.stepBack("line"))).toBe("int result = 1;");
    after(moves.runTo({ line: lineOf("return result") }));
    expect(now().frames.map(({ name, line, variables }) => [name, line.line, ...shown(variables)])).toEqual([
      ["factorial", lineOf("return result"), "int: n = 1", "int: result = 1"],
      ["factorial", lineOf("result = n *"), "int: n = 2", "int: result = 1"],
      ["factorial", lineOf("result = n *"), "int: n = 3", "int: result = 1"],
      [
        "main",
        lineOf("total +="),
        "Point *: corner = 0x <corners+8>",
        "int: total = 0",
        "int: i = 0",
        "char: letter = 97 'a'",
      ],
    ]);
  });

  it("steps over the C library, and finds the user's variables from inside it", async () => {
    const { emulator, moves, now, after } = await debug();
    after(moves.runTo({ line: lineOf("total + corner") }));
    expect(after(moves.stepInto("line"))).toBe("return 0;");
    expect(emulator.machine.console.text).toBe("210\n");
    expect(after(moves.stepBack("line"))).toMatch(/^printf/);
    const inLibrary = { "RISC-V, semihosting": "sys_semihost + 4", "RISC-V, Clang": "put" }[toolchain] ?? "write";
    after(moves.runTo({ address: inLibrary }));
    expect(shown(now().frames.at(-1).variables)).toEqual(["Point *: corner = 0x <corners+8>", "int: total = 207"]);
  });

  it.runIf(flag.endsWith("5"))(
    "shares the run out among its lines, for the profile, the pipeline and the cache",
    async () => {
      const { emulator, moves } = await debug();
      const analysis = new Analysis({ pipeline: true, cache: true });
      analysis.watch(emulator);
      const profile = moves.startProfile();
      expect(moves.continue().reason).toBe("exited");
      const { pipeline, cache, lines } = analysis.data();
      const sum = (figure) => lines.reduce((total, line) => total + line[figure], 0);
      for (const figure of ["instructions", "stalls", "branchPenalty"]) expect(sum(figure)).toBe(pipeline[figure]);
      expect(sum("misses")).toBe(cache.misses);
      // It runs six times, and reads and writes the variable. On MIPS, each of those looks up its address first.
      const counting = lines.find(({ line }) => line === lineOf("calls++"));
      expect([12, 18, 24]).toContain(counting.accesses);
      expect(profile.lines().find(({ line }) => line === counting.line).cycles).toBe(counting.instructions);
      expect(analysis.text()).toMatch(/costliest lines\n.*misses\n +shapes\.c:\d+ +\d+/);
    },
  );

  it.runIf(flag.endsWith("5"))("is disassembled with its headers and variables as data", async () => {
    const { program: built, cpu, source } = (await debug()).emulator;
    const segments = built.segments.filter(({ isData }) => isData);
    const text = disassemble({ segments }, cpu.architecture, source);
    expect(text).toMatch(/^name:\n +\.byte 0x41, 0x64, 0x61, 0x00/m);
    expect(text).not.toMatch(/^factorial:|^ +[a-z]/m);
  });

  it("lets a spec call its functions and name its globals", async () => {
    const { bytes, files } = program();
    const steps = [
      { set: { memory: { calls: { word: 10 } } } },
      { call: { label: "factorial", args: [5], returns: 120 } },
      { expect: { memory: { calls: { word: 15 } } } },
      { call: { label: "length", args: [{ string: "four\n" }], returns: 5 } },
      { call: { label: "sum6", args: [1, 2, 3, 4, 5, 6], returns: 91 } },
      ...(toolchain.startsWith("MIPS")
        ? [{ call: { label: "scaled", args: [6, { double: 3 }], returns: { double: 4.5 } } }]
        : []),
    ];
    const spec = specFrom(JSON.stringify({ version: 1, program: "program", scenarios: [{ name: "calls", steps }] }), {
      program: bytes,
      ...files,
    });
    expect(await outcomes(spec)).toEqual(["passed"]);
  });
});

describe.skipIf(lacksCompilers)("a compiled program's source", () => {
  it("is taken only from the program's own folder", () => {
    const source =
      '#line 1 "../secret.h"\nint one(void) { return 1; }\n#line 1 "src/main.c"\nint main(void) { return one(); }';
    const { bytes } = compile("RISC-V, GCC", source);
    const disk = new Map([
      ["secret.h", "private"],
      ["work/program", bytes],
      ["work/src/main.c", "mine"],
    ]);
    const job = loadJob({ machine: "riscv", path: "work/program", options: {}, seed: 1 }, bytes, folderOf(disk));
    const { sources, notes } = build(job);
    expect(Object.entries(sources)).toEqual([
      ["src/main.c", "mine"],
      ["secret.h", "\n"],
    ]);
    expect(notes).toEqual(["to see the source, put secret.h beside the program"]);

    const dropped = new Map([
      ["main.c", source],
      ["notes.s", "ret"],
      ["program", bytes],
    ]);
    expect(programsAmong(dropped).map((files) => [...files.keys()][0])).toContain("program");
    expect(programsAmong(dropped).map((files) => [...files.keys()][0])).not.toContain("main.c");
  });
});

it.skipIf(lacksCompilers)("a student's program is never given the source of a compiled model answer", () => {
  const { bytes, files } = compile("RISC-V, GCC", "shapes.c");
  const load = (beside, extras) =>
    loadJob({ machine: "riscv", path: "program", options: {}, seed: 1 }, bytes, folderOf(new Map(beside)), extras);
  const model = load(Object.entries(files));
  const student = load([["shapes.c", "// mine"]], { standIn: { model: () => model, called: () => [] } });
  expect(build(model).sources["shapes.c"]).toContain("factorial");
  expect(build(student).sources).toMatchObject({ "shapes.c": "// mine" });
  expect([...student.files.values()]).not.toContain(files["shapes.c"]);
});

it.skipIf(lacksCompilers)("a compiler's assembly stands in only for a model answer that a compiler made", () => {
  const { source } = compileToAssembly("MIPS, GCC", "int main() {}");
  const load = (text, extras) =>
    loadJob({ machine: "mips", path: "a.s", options: {}, seed: 1 }, text, folderOf(new Map()), extras);
  const isTaken = (model) => build(load(source, { standIn: { model: () => load(model), called: () => [] } })).ok;
  expect([isTaken("main: nop"), isTaken(source)]).toEqual([false, true]);
});
