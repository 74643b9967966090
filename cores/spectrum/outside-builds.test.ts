import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { build, start } from "../testing/start.ts";
import { readIntelHex } from "../z80/builds/intel-hex.ts";
import { spectrumWithOutsideBuilds as spectrum } from "./outside-builds.ts";
import { runFrames } from "./testing/spectrum.ts";

const filesIn = (folder) =>
  Object.fromEntries(readdirSync(folder).map((name) => [name, new Uint8Array(readFileSync(join(folder, name)))]));
const samples = filesIn(join(import.meta.dirname, "../z80/conformance/outside-build"));
const only = (...names) => Object.fromEntries(names.map((name) => [name, samples[name]]));
const fromSource = build(spectrum, samples["main.asm"], { name: "main.asm", files: samples });
const snapshot = fromSource.exporters.sna();
const open = (files, options) => build(spectrum, snapshot, { name: "main.sna", files, options });
const lineAt = ({ sourceMap }, at) => sourceMap.find(({ address, size }) => at >= address && at < address + size)?.line;
const codeOf = ({ sourceMap }) => sourceMap.filter(({ kind }) => kind === "code");

function builtBy(tool, args, name, source) {
  const folder = mkdtempSync(join(tmpdir(), "build-"));
  try {
    writeFileSync(join(folder, name), source);
    execFileSync(tool, [...args], { cwd: folder, stdio: "pipe" });
    return filesIn(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
const lacks = (tool) => spawnSync(tool, ["--version"]).error && !process.env.CI;

describe("sjasmplus", () => {
  test("its .sld has the names, banks and lines that our own assembler finds", () => {
    const program = open(samples);
    expect(program.symbols).toEqual(fromSource.symbols);
    expect(program.labelBanks).toEqual(fromSource.labelBanks);
    expect(program.labelBanks).toMatchObject({ "far.twice": 1, "far.next": 3 });
    expect(codeOf(program)).toEqual(codeOf(fromSource));
    expect([program.labels.includes("PAGING"), Object.keys(program.sources).sort()]).toEqual([
      false,
      ["banks.asm", "main.asm"],
    ]);
  });

  test("its .lst has lines and labels, and its .sym adds the constants", () => {
    const program = open(only("main.lst", "main.sym", "main.asm", "banks.asm"));
    expect(program.symbols).toEqual(fromSource.symbols);
    expect(program.labels.toSorted()).toEqual(fromSource.labels.toSorted());
    expect([0x8007, 0x8018, 0xc00f].map((address) => lineAt(program, address))).toEqual([13, 18, 12]);
    expect(program.sourceMap.at(-1)).toEqual({ address: 0xc006, size: 10, file: "banks.asm", line: 12, kind: "data" });
  });

  test("says which source is missing", () => {
    expect(open(only("main.sld", "main.asm")).notes).toContain("to see its lines, put banks.asm beside the program");
  });
});

test("the option names another file, and only then is a wrong one an error", () => {
  const files = { "main.map": "a level of the game", "out/names.txt": samples["main.sym"] };
  expect(open(files)).toMatchObject({ ok: true, labels: [] });
  expect(open(files, { symbols: "out/names.txt" }).symbols.done).toBe(0x801a);
  expect(open(files, { symbols: "main.map" }).diagnostics[0].message).toMatch(/not a symbols file/);
  expect(open(files, { symbols: "none.sym" }).diagnostics[0].message).toMatch(/cannot find/);
});

const Z88DK_MAP = `_main                           = $8000 ; addr, public, , game_c, code_compiler, game.c:4
__C_LINE_5_game_2ec             = $8003 ; addr, local, , game_c, code_compiler, game.c::main::1::3:5
i_2                             = $8003 ; addr, local, , game_c, code_compiler, game.c::main::1::3:5
again                           = $8012 ; addr, local, , draw, code_user, draw.asm:9
__C_LINE_6_game_2ec             = $8008 ; addr, local, , game_c, code_compiler, game.c::main::1::3:6
_score                          = $8021 ; addr, public, , game_c, bss_compiler, game.c:1
__head                          = $8000 ; const, public, def, , ,
`;

test("reads z88dk's map", () => {
  const program = open({ "main.map": Z88DK_MAP, "game.c": "int score;", "draw.asm": "again:" });
  expect(lineAt(program, 0x8012)).toBe(9);
  expect([program.labels, program.symbols._main]).toEqual([["main", "i_2", "again", "score"], 0x8000]);
  expect([0x8000, 0x8007, 0x8008, 0x8021].map((address) => lineAt(program, address))).toEqual([4, 5, 6, undefined]);
});

test.skipIf(lacks("pasmo"))("reads what pasmo writes", () => {
  const source =
    "LIVES equ 3\n org 8000h\nstart ld b,LIVES\n proc\n local lp\nlp djnz lp\n endp\na_rather_long_name ret\n";
  const files = builtBy("pasmo", ["a.asm", "a.bin", "a.symbol"], "a.asm", source);
  const { symbols, labels } = build(spectrum, files["a.bin"], { name: "a.bin", files });
  expect([symbols, labels.length]).toEqual([{ LIVES: 3, start: 0x8000, a_rather_long_name: 0x8004 }, 2]);
});

describe("SDCC", () => {
  const opened = (files) => build(spectrum, files["game.ihx"], { name: "game.ihx", files });

  test("runs from `main` where there is no start-up code", async () => {
    const machine = await start(spectrum, samples["game.ihx"], { name: "game.ihx", files: samples });
    runFrames(machine, 1);
    expect([machine.status, machine.cpu.peek(opened(samples).symbols.total)]).toEqual(["halted", 2 * (1 + 2 + 3 + 4)]);
  });

  test("has lines, functions and typed globals", () => {
    const program = opened(samples);
    const { types, globals, functions } = program.debugInfo;
    expect([0x8004, 0x800b, 0x800c, 0x8034, 0x8067, 0x8068].map((at) => lineAt(program, at))).toEqual([
      12,
      14,
      18,
      19,
      29,
      undefined,
    ]);
    expect(functions).toMatchObject([
      { name: "twice", address: 0x8000, end: 0x800c },
      { name: "main", end: 0x8068 },
    ]);
    expect(globals.map(({ name, type }) => `${types[type].name} ${name}`)).toEqual([
      "struct point ship",
      "unsigned char[4] table",
      "int total",
      "long big",
      "unsigned char * name",
      "unsigned char calls",
    ]);
    expect(types[globals[0].type]).toMatchObject({
      size: 4,
      members: [
        { name: "x" },
        { name: "y", offset: 1 },
        { name: "on" },
        { name: "kind", offset: 3, bits: { first: 1, count: 3 } },
      ],
    });
  });

  test("has names and lines in its map alone", () => {
    const program = opened(only("game.ihx", "game.map", "game.c"));
    expect([program.symbols.main, program.symbols._total, lineAt(program, 0x8004)]).toEqual([0x800c, 0x9008, 12]);
  });

  // SDCC 4.2 writes these names so.
  test.each([
    ["my-game v2", "my-game v2.c", "my_game_v2.c"],
    ["game", "src/größe-1.c", "größe_1.c"],
  ])("finds the source of %s, whose name it has changed", (stem, source, written) => {
    const symbols = Buffer.from(samples["game.cdb"]).toString().replaceAll("$game.c$", `$${written}$`);
    const files = { [`${stem}.cdb`]: symbols, [source]: samples["game.c"] };
    const { sourceMap } = build(spectrum, samples["game.ihx"], { name: `${stem}.ihx`, files });
    expect(sourceMap.find(({ address }) => address === 0x800c)).toMatchObject({ file: source, line: 18 });
  });

  test.skipIf(lacks("sdcc"))("runs with its own start-up code, which sets variables", async () => {
    const files = builtBy(
      "sdcc",
      ["-mz80", "--debug", "game.c"],
      "game.c",
      "char n = 40;\nvoid main(void) {\n  n += 2;\n}\n",
    );
    const machine = await start(spectrum, files["game.ihx"], { name: "game.ihx", files });
    runFrames(machine, 1);
    const program = opened(files);
    expect([machine.cpu.peek(program.symbols.n), lineAt(program, program.symbols.main)]).toEqual([42, 3]);
    // Its .sym and .lst are written before linking, so their addresses are wrong.
    expect(program.notes[0]).toBe("read the names and lines in game.cdb and game.map");
  });

  test.each([
    ["a linear address", ":040000050000800176"],
    ["a segment and an offset", ":0400000308000001F0"],
  ])("starts at %s", (_, record) => {
    const text = `:02800000007608\n${record}\n:00000001FF`;
    expect(readIntelHex("game.ihx", text.split("\n")).entry).toBe(0x8001);
  });

  test.each([
    [":0180000076FF\n:00000001FF", /checksum/],
    [":018000007609", /cut short/],
    [":020000040001F9", /beyond/],
    [":02000005800079", /start address.*4 bytes/],
    [":00000003FD", /start address.*4 bytes/],
    [":040000050001800076", /beyond/],
    [":00000001FF", /no data/],
    ["hello", /not a line of Intel HEX/],
  ])("refuses %j", (text, message) => expect(opened({ "game.ihx": text }).diagnostics[0].message).toMatch(message));
});

test("a damaged file gives sound spans or a diagnostic", () => {
  const texts = [
    Z88DK_MAP,
    ...["main.sld", "main.lst", "main.sym", "game.cdb", "game.map"].map((name) =>
      Buffer.from(samples[name]).toString(),
    ),
  ];
  const piece = fc.constantFrom(
    "",
    "\n",
    "|",
    "$",
    ",",
    ":",
    "-1",
    "99999999999",
    "FFFF",
    "(",
    "DA9d,",
    "STpoint",
    "__proto__",
  );
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(8), piece), { minLength: 1, maxLength: 12 });
  const damage = (text, list) =>
    list.reduce(
      (now, [at, cut, put]) => now.slice(0, at % text.length) + put + now.slice((at % text.length) + cut),
      text,
    );
  const hex = Buffer.from(samples["game.ihx"]).toString();
  const holds = (text, list, inHex) => {
    const files = { ...samples, "x.txt": damage(text, list) };
    const options = { symbols: "x.txt", start: "direct" };
    const { ok, diagnostics, sourceMap, debugInfo } = build(spectrum, inHex ? damage(hex, list) : hex, {
      name: "game.ihx",
      files,
      options,
    });
    const isSound = ({ address, size, line }) => address >= 0 && size >= 1 && address + size <= 0x10000 && line >= 1;
    return (
      ok === (diagnostics.length === 0) &&
      sourceMap.every(isSound) &&
      (debugInfo?.globals ?? []).every(({ type }) => debugInfo.types[type])
    );
  };
  fc.assert(fc.property(fc.constantFrom(...texts), edits, fc.boolean(), holds), { seed: 15, numRuns: 500 });
});
