import { describe, expect, it } from "vitest";
import { describeContract } from "../../testing/contract.ts";
import { build, readCases, start } from "../../testing/start.ts";
import { spectrum } from "../backend.ts";
import { boot, openseFiles, runFrames } from "../testing/spectrum.ts";

const on128K = { model: 128 };
const page = (value) => `ld bc,7ffdh : ld a,${value} : out (c),a`;

describe("recorded cases", () => {
  it.each(readCases(new URL("../../z80/conformance/run-128.jsonl", import.meta.url)))("$name", async (test) => {
    const machine = await start(spectrum, test.source, { options: { ...on128K, kempston: false, start: "direct" } });
    machine.runUntil(5_000_000);
    const registers = Object.fromEntries(Object.keys(test.registers).map((name) => [name, machine.cpu.register(name)]));
    expect([machine.status, registers, machine.cycles]).toEqual(["halted", test.registers, test.cycles]);
    expect(machine.image().paging).toBe(test.port7ffd);
    if (test.shownAttribute !== undefined) expect(machine.display.grid.cell(0, 0)).toBe(test.shownAttribute);
  });
});

describeContract("the Spectrum 128K", {
  keys: ["q", "w"],
  frames: 30,
  runs: 2,
  create: () =>
    boot(
      `ld d,0 : again: inc d : ld a,d : and 15 : ld bc,7ffdh : out (c),a : ld b,0ffh : out (c),a : ld b,0bfh :
       out (c),d : ld a,0fbh : in a,(0feh) : ld (0d800h),a : ld (5801h),a : jr again`.replace(":\n", ": "),
      on128K,
    ),
});

it("changes screens where the beam is", async () => {
  // Bank 7 has red paper and bank 5 black. The wait of 1,400 turns of 26 T ends near picture line 97.
  const fill = "ld hl,0d800h : ld de,0d801h : ld bc,767 : ld (hl),10h : ldir";
  const wait = "ld de,1400 : wait: dec de : ld a,d : or e : jr nz,wait";
  const machine = await boot(
    `${page(7)} : ${fill} : again: ei : halt : ${page(7)} : ${wait} : ${page(15)} : jr again`,
    {
      start: "usr",
      origin: 0x8000,
    },
  );
  runFrames(machine, 4);
  machine.display.update();
  const greenAt = (line) => machine.display.pixels[((24 + line) * 320 + 160) * 4 + 1];
  expect([greenAt(90), greenAt(110)]).toEqual([192, 0]);
});

it("takes a pixel's colour from the screen on show", async () => {
  const machine = await boot(`${page(15)} : di : halt`, on128K);
  runFrames(machine, 1);
  const { colour } = machine.display.inspect(32, 24);
  const changesColour = (address, value, bank) => {
    const before = colour();
    machine.cpu.poke(address, value, bank);
    return colour() !== before;
  };
  // Red paper in the hidden screen, then red paper and a pixel of ink in the one on show.
  expect(changesColour(0xd800, 0x10, 5)).toBe(false);
  expect(changesColour(0xd800, 0x10, 7)).toBe(true);
  expect(changesColour(0xc000, 0x80, 7)).toBe(true);
});

it("lets a debugger into a bank that is paged out", async () => {
  const { cpu } = await boot("halt", on128K);
  cpu.poke(0xc001, 9, 3);
  cpu.poke(0xc002, 7, 5);
  expect([cpu.peek(0xc001), cpu.peek(0xc001, 3), cpu.peek(0x4002)]).toEqual([0, 9, 7]);
  expect([0, 0x4000, 0x8000, 0xc000].map((address) => cpu.bankAt(address))).toEqual([undefined, 5, 2, 0]);
});

describe("the model", () => {
  const PAGES = ` di\n ld bc,7ffdh\n ld hl,0c000h\n ld de,1011h\n out (c),d\n ld (hl),1\n out (c),e\n ld (hl),2
 out (c),d\n ld a,(hl)\n halt`;
  const tape = build(spectrum, PAGES).exporters.tap();

  it.each([
    ["a.asm", PAGES],
    ["a.tap", tape],
  ])("is a 128K for %s, which pages in a trial", async (name, content) => {
    const { picked, notes } = build(spectrum, content, { name });
    expect([picked.model, notes[0]]).toEqual(["128", expect.stringMatching(/picked model: 128.*trial/)]);
    const machine = await start(spectrum, content, { name });
    runFrames(machine, 1);
    expect([machine.description.title, machine.cpu.register("a")]).toEqual(["ZX Spectrum 128K", 1]);
  });

  it("stays a 48K when told to, with a warning and a clue", async () => {
    const machine = await start(spectrum, PAGES, { options: { model: 48 } });
    const events = [];
    machine.listener = (event) => events.push(event.message);
    runFrames(machine, 1);
    expect(machine.cpu.register("a")).toBe(2);
    expect([events, machine.blankScreenClues()]).toEqual(Array(2).fill([expect.stringMatching(/`model` to `128`/)]));
  });

  it("stays a 48K for a program that only asks for a 48K's memory, or only plays the AY", () => {
    expect(build(spectrum, " ld bc,7ffdh\n ld a,10h\n out (c),a\n halt").picked.model).toBe("48");
    const { picked, notes } = build(spectrum, " ld bc,0bffdh\n out (c),a\n halt");
    expect([picked.model, notes]).toEqual(["48", [expect.stringMatching(/AY.*`model` to `128`/)]]);
  });

  it.each(["sna", "z80", "szx"])("is told from a .%s", async (format) => {
    const first = await start(spectrum, PAGES);
    first.runUntil(80);
    const second = await start(spectrum, first.exporters[format](), { name: `a.${format}` });
    runFrames(second, 1);
    expect([second.cpu.register("a"), second.cpu.peek(0xc000, 1)]).toEqual([1, 2]);
    expect(build(spectrum, first.exporters[format](), { name: `a.${format}`, options: { model: 48 } }).ok).toBe(false);
  });

  it.skipIf(!openseFiles && !process.env.CI)("is a 128K with OpenSE's pair of ROMs", async () => {
    const pair = Uint8Array.from([...openseFiles.stub, ...openseFiles.opense]);
    const alone = await start(spectrum, pair, { name: "pair.rom" });
    runFrames(alone, 100);
    expect([alone.image().paging, alone.display.text().join("")]).toEqual([0x10, expect.stringContaining("©")]);
    const machine = await start(spectrum, tape, { name: "a.tap", options: { rom: "pair" }, files: { pair } });
    runFrames(machine, 50);
    expect([machine.status, machine.cpu.register("a")]).toEqual(["halted", 1]);
  });
});
