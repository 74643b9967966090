import { zipSync } from "fflate";
import { describe, expect, it } from "vitest";
import { build, start } from "../testing/start.ts";
import { spectrum } from "./backend.ts";
import { boot, openseFiles, runFrames, typeKeys } from "./testing/spectrum.ts";

const COUNTER = " org 9000h\n ld hl,5800h\n ld de,1234h\n exx\n ld hl,5800h\nagain: inc (hl)\n inc de\n jr again\n";
/** The program `10 GO TO 10`, as SAVE writes it, less the hidden form of its number. */
const BASIC_TAPE = Uint8Array.from(
  [
    [0, 0, ...new Array(10).fill(32), 8, 0, 10, 0, 8, 0],
    [0xff, 0, 10, 4, 0, 0xec, 0x31, 0x30, 13],
  ].flatMap((block) => [block.length + 1, 0, ...block, block.reduce((sum, byte) => sum ^ byte)]),
);
const problem = (content, setup) => {
  const { ok, diagnostics } = build(spectrum, content, setup);
  return ok ? "" : `${diagnostics[0].message}; ${diagnostics[0].hint}`;
};

describe("code", () => {
  it("runs the template", async () => {
    const machine = await start(spectrum, spectrum.template);
    runFrames(machine, 2);
    expect([machine.status, machine.display.grid.cell(9, 23)]).toEqual(["running", 0x28]);
  });

  it.each([0x5b00, 0x8000, 0xfff0])("goes at origin %i when it has no org", async (origin) => {
    const machine = await boot("ld hl,$ : halt", { origin });
    runFrames(machine, 1);
    expect(machine.cpu.register("hl")).toBe(origin);
  });

  it("replaces only the ROM's bytes that it covers", async () => {
    const [plain, patched] = [await boot("halt"), await boot("halt : org 38h : db 1")];
    expect([0x38, 0x3d09].map((at) => patched.cpu.peek(at))).toEqual([1, plain.cpu.peek(0x3d09)]);
  });

  it("starts as from RANDOMIZE USR, even with a picture below BASIC's variables", async () => {
    const machine = await boot("org 4000h : db 255 : org 8000h : start: jr $", { start: "usr" });
    const { cpu } = machine;
    expect(["pc", "bc", "iy", "im", "iff1"].map((name) => cpu.register(name))).toEqual([0x8000, 0x8000, 0x5c3a, 1, 1]);
    expect([machine.cycles, cpu.peek(0x4000), cpu.peek(0x5c37), cpu.register("sp") >> 8]).toEqual([0, 255, 0x3c, 0x7f]);
    const frames = cpu.peek(0x5c78);
    runFrames(machine, 10.5);
    expect(cpu.peek(0x5c78) - frames).toBe(10);
  });

  it("suggests that start to a program that calls the ROM", () => {
    expect(build(spectrum, " nop\n rst 10h", { options: { start: "direct" } }).notes).toEqual([
      expect.stringMatching(/line 2 of test.z80 .*0x0010.*`usr`/),
    ]);
    expect(build(spectrum, " call $\n db 0d7h").notes).toEqual([]);
  });

  it.each([
    ["start: halt : ld a,4 : out (254),a : ret : end start", /the `halt` on line 1 .* waits/],
    ["again: halt : inc a : jr again", /the `halt` on line 1 .* waits/],
    ["start: ld a,4 : out (254),a : ret : end start", /names its start with `end`/],
    ["ld a,2 : call 5633 : ret", /line 2 .* calls the ROM at 0x1601/],
    ["again: ld a,(23560) : jr again", /BASIC's variable at 0x5c08/i],
    ["ld a,255 : ld (4000h),a : ret", /draws without setting any colours/],
  ])("picks that start for %s", async (source, reason) => {
    const { notes, picked } = build(spectrum, ` ${source.replaceAll(" : ", "\n ")}`);
    expect([picked.start, notes]).toEqual(["usr", [expect.stringMatching(reason)]]);
    const machine = await boot(source);
    runFrames(machine, 5);
    expect(machine.status).toBe("running");
  });

  it.each([
    ["start: ld a,1 : halt : end start", []],
    ["start: di : halt : nop : end start", []],
    ["start: call twice : halt : twice: add a,a : ret : end start", []],
    ["start: inc a : out (254),a : jr start : end start", []],
    ["ld a,65 : rst 16 : halt", [expect.stringMatching(/calls the ROM.*set the option `start` to `usr`/)]],
    ["ld a,2 : out (254),a : ret", [expect.stringMatching(/last `ret`.*set the option `start` to `usr`/)]],
  ])("leaves %s on a blank machine", (source, wanted) => {
    const { notes, picked } = build(spectrum, ` ${source.replaceAll(" : ", "\n ")}`);
    expect([picked.start, notes]).toEqual(["direct", wanted]);
  });

  it("makes room as BASIC's ROM does, and faults at a routine that is missing", async () => {
    const machine = await boot("ld hl,(5c53h) : ld bc,1 : call 1655h : call 24bah : nop");
    runFrames(machine, 5);
    expect([machine.status, machine.fault.address, machine.cpu.peek(0x5c59)]).toEqual(["faulted", 0x8009, 0xcd]);
  });

  it("takes the assembler's options", () => {
    const options = { dialect: "pasmo", defines: "BASE=40000,LEVEL=3" };
    expect(build(spectrum, " org BASE\n db -LEVEL+1", { options }).segments).toEqual([
      { address: 40000, data: Uint8Array.of(0xfc) },
    ]);
  });

  it("starts a source for the 128K with the bank that its snapshot has", async () => {
    const machine = await boot(
      'device zxspectrum128 : org 8000h : go: ld a,(0c000h) : halt : org 0c000h,3 : db 7 : savesna "x",go',
    );
    runFrames(machine, 1);
    expect(machine.cpu.register("a")).toBe(7);
  });
});

describe("files", () => {
  it.each(["bin", "tap", "sna", "z80"])("runs a program exported as .%s", async (format) => {
    const bytes = build(spectrum, COUNTER).exporters[format]();
    const machine = await start(spectrum, bytes, { name: `GAME.${format.toUpperCase()}`, options: { origin: 0x9000 } });
    runFrames(machine, 1);
    expect(machine.cpu.register("de'")).toBe(0x1234);
  });

  it("goes on from a saved .z80 as the machine itself does", async () => {
    const first = await start(spectrum, COUNTER);
    first.runUntil(100_000);
    const second = await start(spectrum, first.exporters.z80(), { name: "saved.z80" });
    for (const machine of [first, second]) runFrames(machine, 2);
    expect(second.image().registers).toEqual(first.image().registers);
    expect(second.exporters.scr()).toEqual(first.exporters.scr());
  });

  it("shows a .scr, also from a zip", async () => {
    const screen = Uint8Array.from({ length: 6912 }, (_, index) => index);
    const machine = await start(spectrum, zipSync({ "art/title.scr": screen }), { name: "art.zip" });
    expect([machine.status, machine.exporters.scr()]).toEqual(["halted", screen]);
  });

  it.each([
    ["big.sna", new Uint8Array(131104), /131103/],
    ["short.sna", new Uint8Array(1000), /1,?000/],
    ["short.tap", Uint8Array.of(19, 0, 0), /short|trunc/],
    ["notes.zip", zipSync({ "readme.txt": Uint8Array.of(65) }), /holds no/],
    ["short.zip", Uint8Array.of(0x50, 0x4b, 3, 4), /damaged/],
    ["basic.tap", BASIC_TAPE, /needs BASIC.*opense/],
    ["big.bin", new Uint8Array(40000), /do not fit.*origin/],
    ["big.rom", new Uint8Array(65536), /128K/],
  ])("names what is wrong with %s", (name, bytes, cause) => {
    expect(problem(bytes, { name })).toMatch(cause);
  });

  it("names what is wrong with a ROM", () => {
    expect(problem(" halt", { options: { rom: "opense" } })).toMatch(/not found.*opense-basic/);
    expect(problem(" halt", { options: { start: "prompt" } })).toMatch(/needs BASIC.*`rom`/);
    const files = { "blank.rom": new Uint8Array(16384).fill(0x76) };
    expect(problem(" halt", { options: { rom: "blank.rom", start: "usr" }, files })).toMatch(/did not start BASIC/);
  });
});

describe.skipIf(!openseFiles && !process.env.CI)("OpenSE BASIC", () => {
  const withBasic = (options, name) => ({ name, options: { rom: "opense", ...options }, files: openseFiles });
  const tape = () => build(spectrum, COUNTER).exporters.tap();

  it("boots, and takes what a PC keyboard types", async () => {
    const machine = await start(spectrum, openseFiles.opense, { name: "opense.rom" });
    runFrames(machine, 100);
    typeKeys(machine, [...'print "Hi!";11*7+1', "backspace", ..."2\n"]);
    expect(machine.display.text()[0].trim()).toBe("Hi!79");
  });

  it("calls code by USR, and gets control back", async () => {
    const machine = await start(
      spectrum,
      " ld a,2\n call 1601h\n ld a,'Q'\n rst 10h\n ret",
      withBasic({ start: "usr" }),
    );
    runFrames(machine, 10);
    const text = machine.display.text();
    expect([text[0].trim(), text[23]]).toEqual(["Q", expect.stringContaining("OK")]);
  });

  it("prints from a snapshot that was made with the built-in ROM", async () => {
    const snapshot = build(spectrum, " ld a,2\n call 1601h\n ld a,'X'\n rst 16\n jr $").exporters.sna();
    const machine = await start(spectrum, snapshot, withBasic({}, "x.sna"));
    runFrames(machine, 10);
    expect(machine.display.text()[0].trim()).toBe("X");
  });

  it('loads a tape when LOAD "" is typed', async () => {
    const machine = await start(spectrum, tape(), withBasic({ start: "prompt" }, "game.tap"));
    typeKeys(machine, 'load ""\n');
    runFrames(machine, 50);
    expect(machine.cpu.register("de'")).toBe(0x1234);
  });

  it.each([
    [true, 50],
    [false, 1200],
  ])("loads a tape by itself, with fastLoad %s", async (fastLoad, frames) => {
    const machine = await start(spectrum, tape(), withBasic({ fastLoad }, "game.tap"));
    runFrames(machine, frames / 2);
    expect(machine.cpu.peek(0x9000) === 0x21).toBe(fastLoad);
    runFrames(machine, frames / 2);
    expect(machine.cpu.register("de'")).toBe(0x1234);
  });
});
