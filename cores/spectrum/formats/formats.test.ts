import { execFileSync, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { afterAll, describe, expect, test } from "vitest";
import { BANK_ORDER } from "../memory-map.ts";
import { KEYWORD, lineBytes, numberBytes } from "./basic.ts";
import { planLoad } from "./load-plan.ts";
import { readSpectrumFile } from "./read.ts";
import { readSna, writeSna } from "./sna.ts";
import { readSzx, writeSzx } from "./szx.ts";
import { readTap, standardBlock, writeTap } from "./tap.ts";
import { as128K, bankOf, blankImage, FormatError } from "./types.ts";
import { readTzx } from "./tzx.ts";
import { readZ80, writeZ80 } from "./z80.ts";

const ascii = (text) => [...Buffer.from(text)];
const image = { ...blankImage(), iff1: true, iff2: true, im: 2, border: 5, tState: 40000 };
Object.keys(image.registers).forEach((name, at) => {
  image.registers[name] = { i: 0x3f, r: 0x85, memptr: 0 }[name] ?? 0x8102 + at * 0x0203;
});
image.ram.set([0xed, 0, 0, 0, 0, 0, 0, 0xed, 0xed, 1, 0xed], 100);
for (let at = 0x8000; at < 0xc000; at++) image.ram[at] = at * 7;

const CODE = { address: 0x8000, bytes: Uint8Array.of(0x3e, 1, 0xc9) };
const TAP = writeTap("demo", [CODE], 0x8002);
const tzx = (...blocks) => Uint8Array.from([...ascii("ZXTape!\x1a"), 1, 20, ...blocks.flat()]);
// biome-ignore format: a block a line
const SIGNALS = tzx(
  [0x30, 2, 104, 105],
  [0x24, 2, 0], [0x12, 100, 0, 3, 0], [0x25],
  [0x23, 2, 0], [0x12, 9, 0, 9, 0],
  [0x13, 2, 50, 0, 60, 0],
  [0x19, 31, 0, 0, 0, 0, 0, 1, 0, 0, 0, 1, 1, 3, 0, 0, 0, 2, 2, 0, 200, 0, 0, 4, 0, 0, 10, 0, 11, 0, 0, 20, 0, 21, 0, 0xa0],
);
const pulsesOf = (tape) =>
  tape.flatMap((block) => (block.kind === "tone" ? Array(block.count).fill(block.pulse) : [...(block.pulses ?? [])]));
const szxBlock = (name, bytes) => [...ascii(name), bytes.length & 255, bytes.length >> 8, 0, 0, ...bytes];
const SZX = Uint8Array.from([
  ...ascii("ZXST"),
  1,
  4,
  0,
  0,
  ...szxBlock("Z80R", Array(37).fill(1)),
  ...szxBlock("RAMP", [0, 0, 5, ...Array(0x4000).fill(0)]),
]);

test("reads recordings and calls in a .tzx", () => {
  const direct = [0x15, 79, 0, 0, 0, 6, 1, 0, 0, 0b11000100];
  const wave = [0x18, 12, 0, 0, 0, 0, 0, 0xb8, 0x88, 0, 1, 2, 0, 0, 0, 3, 4];
  const calls = [0x26, 2, 0, 2, 0, 2, 0, 0x23, 3, 0, 0x13, 1, 7, 0, 0x27];
  expect(pulsesOf(readTzx(tzx(direct, wave, calls)).tape)).toEqual([158, 237, 79, 300, 400, 7, 7]);
});

test("follows a loader", () => {
  expect(planLoad(readTap(TAP))).toMatchObject({
    clear: 0x7fff,
    entry: 0x8002,
    blocks: [{ address: 23755 }, CODE],
    nextBlock: 4,
  });
  const planFor = (...statements) => {
    const line = lineBytes(1, statements);
    const header = Uint8Array.of(0, 0, ...ascii("loader    "), line.length, 0, 1, 0, line.length, 0, 0);
    return planLoad([
      standardBlock(header, 0),
      standardBlock(Uint8Array.of(255, ...line, 0), 0),
      ...readTap(TAP).slice(2),
    ]);
  };
  const val = (text) => [KEYWORD.VAL, ...ascii(`"${text}"`)];
  const load = [KEYWORD.LOAD, 34, 34, KEYWORD.CODE, ...val("4e4")];
  const plan = planFor([KEYWORD.BORDER, KEYWORD.NOT, KEYWORD.PI], [KEYWORD.CLEAR, ...val("24999")], load, [
    KEYWORD.PRINT,
    KEYWORD.USR,
    ...val("4e4+2"),
  ]);
  expect(plan).toMatchObject({ border: 0, clear: 24999, entry: 40002, blocks: [{}, { address: 40000 }] });
  expect(planFor([0xec, ...numberBytes(5)], [KEYWORD.PRINT, KEYWORD.USR, ...numberBytes(1)])).toBeUndefined();
});

test("reads a packed version 1 .z80", () => {
  const header = writeZ80(image).slice(0, 30).with(7, 0x90).with(12, 0x20);
  const runs = Array(256).fill([0xed, 0xed, 192, 9]).flat();
  const { registers, ram } = readZ80(Uint8Array.from([...header, ...runs, 0, 0xed, 0xed, 0]));
  expect([registers.pc, new Set(ram)]).toEqual([0x9000, new Set([9])]);
});

test.each([
  ["a.sna", new Uint8Array(131103).with(49181, 5), /bank 7 is missing/],
  ["a.z80", writeZ80(image).with(34, 4), /page 3 is missing/],
  ["a.z80", writeZ80(image).with(34, 14), /Timex/],
  ["a.szx", SZX.with(6, 2), /before memory page 2/],
  ["a.SNA", new Uint8Array(100), /cut short/],
  ["a.z80", writeZ80(image).subarray(0, 500), /cut short/],
  ["a.tap", TAP.subarray(0, 30), /cut short: block 2/],
  ["a.tzx", TAP.subarray(1), /not a .tzx/],
  ["a.tzx", tzx([0x23, 0, 0]), /loops/],
  ["a.scr", TAP.subarray(1), /6912/],
])("refuses a bad %s (%#)", (name, bytes, message) => expect(() => readSpectrumFile(name, bytes)).toThrow(message));

test.each([
  ["a.tap", TAP],
  ["a.tzx", SIGNALS],
  ["a.z80", writeZ80(image)],
  ["a.sna", writeSna(image)],
  ["a.szx", SZX],
])("a damaged %s is read or refused", (name, good) => {
  const edits = fc.array(fc.tuple(fc.nat(Math.min(good.length - 1, 120)), fc.nat(255)), { maxLength: 4 });
  const property = fc.property(edits, fc.option(fc.nat(good.length), { freq: 2 }), (changes, length) => {
    const bytes = good.slice();
    for (const [at, byte] of changes) bytes[at] = byte;
    try {
      const file = readSpectrumFile(name, bytes.subarray(0, length ?? undefined));
      if (file?.kind === "tape") planLoad(file.tape);
    } catch (error) {
      expect(error).toBeInstanceOf(FormatError);
    }
  });
  fc.assert(property, { seed: 48, numRuns: 500 });
});

describe.skipIf(spawnSync("snapconv", ["--version"]).error && !process.env.CI)("Fuse's utilities", () => {
  let folder = "";
  const path = (name) => {
    folder ||= mkdtempSync(join(tmpdir(), "formats-"));
    return join(folder, name);
  };
  afterAll(() => folder && rmSync(folder, { recursive: true }));
  const tool = (command, name, bytes, output) => {
    writeFileSync(path(name), bytes);
    const text = execFileSync(command, [path(name), ...(output ? [path(output)] : [])], {
      encoding: "utf8",
      stdio: "pipe",
    });
    return output ? new Uint8Array(readFileSync(path(output))) : text;
  };

  test("read our .z80, and write what we read", () => {
    expect(readSzx(tool("snapconv", "a.z80", writeZ80(image), "b.szx"))).toEqual(image);
    expect(readZ80(tool("snapconv", "a.z80", writeZ80(image), "b.z80"))).toEqual(image);
    expect(readSna(tool("snapconv", "a.z80", writeZ80(image), "b.sna")).registers).toEqual(image.registers);
    expect(tool("snapdump", "a.z80", writeZ80(image))).toMatch(/AF: +0x8102/);
  });

  test.each([0x13, 0x1d])("read and write a 128K with %i at its paging port", (paging) => {
    const registers = Uint8Array.from({ length: 16 }, (_, at) => at + 1);
    const banked = { ...as128K(image, paging), tState: 70000, ay: { selected: 7, registers } };
    for (const bank of BANK_ORDER) bankOf(banked, bank).fill(0xb0 + bank, 200, 300);
    const same = (found, wanted) => {
      expect({ ...found, ram: 0 }).toEqual({ ...wanted, ram: 0 });
      expect(Buffer.compare(found.ram, wanted.ram)).toBe(0);
    };
    same(readSzx(tool("snapconv", "a.z80", writeZ80(banked), "b.szx")), banked);
    same(readZ80(tool("snapconv", "a.szx", writeSzx(banked), "b.z80")), banked);
    // A .sna has no T-state and no AY, and Fuse takes any with banks for a Pentagon's.
    const { tState, ay } = banked;
    same({ ...readSna(tool("snapconv", "a.szx", writeSzx(banked), "b.sna")), tState, ay }, banked);
    same(
      { ...readSzx(tool("snapconv", "a.sna", writeSna(banked), "b.szx")), tState, ay },
      { ...banked, relative: "a Pentagon" },
    );
    const sha1 = createHash("sha1").update(bankOf(banked, 3)).digest("hex");
    expect(tool("snapdump", "a.sna", writeSna(banked))).toMatch(new RegExp(`ram_page_3 .*${sha1}`));
  });

  test("read our .sna", () => {
    const { registers, im, border, iff1 } = image;
    expect(readSzx(tool("snapconv", "a.sna", writeSna(image), "b.szx"))).toMatchObject({ registers, im, border, iff1 });
  });

  test("read our .tap, and write a .tzx that we read", () => {
    expect(tool("listbasic", "a.tap", TAP)).toMatch(/10 +CLEAR 32767: LOAD "" ?CODE ?: RANDOMIZE USR 32770/);
    expect(tool("tzxlist", "a.tap", TAP)).not.toMatch(/FAIL/);
    expect(readTzx(tool("tapeconv", "a.tap", TAP, "b.tzx")).tape).toEqual(readTap(TAP));
  });

  test("play the same pulses", () => {
    const lines = Buffer.from(tool("tape2pulses", "a.tzx", SIGNALS, "b.txt"))
      .toString()
      .split("\n");
    expect(pulsesOf(readTzx(SIGNALS).tape)).toEqual(lines.map((line) => Number.parseInt(line, 10)).filter(Boolean));
  });
});

test("port 0x1FFD counts in a .z80 of a +3, and not in one of a Pentagon, which has no such port", () => {
  const saved = writeZ80(as128K(blankImage(), 0));
  const withPort = Uint8Array.from([...saved.subarray(0, 86), 1, ...saved.subarray(86)]).with(30, 55);
  expect(() => readZ80(withPort.with(34, 7))).toThrow(/RAM in the place of its ROM/);
  expect(readZ80(withPort.with(34, 9)).relative).toBe("a Pentagon");
});
