import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { assembleText, hexOf } from "./testing/assemble.ts";
import { recordedCases } from "./testing/recorded.ts";

const more = recordedCases("assemble-more");
const definesOf = ({ defines = {} }) => Object.entries(defines).map((pair) => pair.join("="));
const warningsOf = ({ diagnostics }) =>
  diagnostics.map(({ severity, message, hint }) => `${severity}: ${message}; ${hint}`);

/** Every byte that was written, as "bank:offset=byte". A source that never pages has banks 5, 2 and 0. */
function written({ segments, sourceMap }) {
  const spans = sourceMap.flatMap(({ address, size, bank }) => {
    const segment = segments.findLast((each) => each.bank === bank && each.address <= address);
    return Array.from({ length: size }, (_, at) => {
      const byte = segment.data[address + at - segment.address];
      return `${bank ?? [7, 5, 2, 0][(address + at) >> 14]}:${(address + at) & 0x3fff}=${byte}`;
    });
  });
  return spans.sort();
}

function isRight(assembly, { bytes, banks }) {
  if (!assembly.ok || !banks) return assembly.ok && hexOf(assembly) === bytes;
  const wanted = banks.flatMap(({ bank, offset, bytes }) =>
    [...Buffer.from(bytes, "hex")].map((byte, at) => `${bank}:${offset + at}=${byte}`),
  );
  return String(written(assembly)) === String(wanted.sort());
}

test("gives the recorded bytes in the dialect that is named", () => {
  const wrong = more.filter((each) => {
    const { source, dialect, autoLocal } = each;
    return !isRight(assembleText(source, { dialect, autoLocal, defines: definesOf(each) }), each);
  });
  expect(wrong.map(({ name }) => name)).toEqual([]);
  expect(more).toHaveLength(150);
});

test.each(["pasmo", "sjasmplus"])("gives %s's side of the older cases", (dialect) => {
  const sides = dialect === "pasmo" ? /^(?:pasmo|common|clash)\// : /^(?:sjasmplus|common|clash)\//;
  const wrong = recordedCases("assemble").filter(({ name, source, bytes, sjasmplusBytes = bytes }) => {
    if (!sides.test(name)) return false;
    return !isRight(assembleText(source, { dialect, origin: 0 }), {
      bytes: dialect === "pasmo" ? bytes : sjasmplusBytes,
    });
  });
  expect(wrong.map(({ name }) => name)).toEqual([]);
});

test("with no dialect, never gives other bytes in silence, and what it picks changes nothing", () => {
  const wrong = more.filter((each) => {
    const defines = definesOf(each);
    const assembly = assembleText(each.source, { defines });
    const again = assembleText(each.source, { defines, ...assembly.picked });
    return hexOf(again) !== hexOf(assembly) || (!isRight(assembly, each) && assembly.diagnostics.length === 0);
  });
  expect(wrong.map(({ name }) => name)).toEqual([]);
});

test.each([
  [
    "first: ld b,2\n_again: djnz _again\nsecond: ld b,3\n_again: djnz _again",
    "060210fe060310fe",
    /pasmo and autoLocal/,
  ],
  ["  inf:\n  jr inf", "18fe", /pasmo, because the source assembles only/],
  [" proc\n ld de,-32+1\n endp", "11dfff", /pasmo, because the source uses `proc` \(line 1/],
  ['  text: db "\\x16"', "16", /pasmo.*indented labels and has pasmo's escapes/],
  ["; pasmo --tapbas\n ld de,-32+1", "11dfff", /a comment names it/],
  [" device zxspectrum48\n cp a,0", "bffe00", /sjasmplus, because the source uses `device`/],
  [" ifdef __SJASMPLUS__\n db 1\n else\n db 2\n endif", "01", /sjasmplus/],
])("tells the dialect of %j", (source, bytes, note) => {
  const assembly = assembleText(source);
  expect([assembly.ok, hexOf(assembly), assembly.notes]).toEqual([true, bytes, [expect.stringMatching(note)]]);
});

test.each([
  [" define W 32\nW_2 equ 16\n db W_2", "10"],
  ["; not for pasmo\n exa\n db -1+2", "0801"],
  [" and#0f\n cp$20\n db 1!=2", "e60ffe20ff"],
  ["_VERSION equ 4\n db _VERSION", "04"],
  [" defarray t 4,5\nk=0\nk=k+1 : db t[k]", "05"],
  [" macro m\nv+1: ld a,0 : ret\n endm\n m\n dw v", "3e00c90180"],
])("assembles %j", (source, bytes) => {
  const assembly = assembleText(source);
  expect([warningsOf(assembly), hexOf(assembly)]).toEqual([[], bytes]);
});

test.each([
  [" ld de,-32+1", "11e1ff", /-31 here.*-33 in pasmo.*set the option `dialect` to `pasmo`/],
  [" nop\n  exa:\n ret", "0008c9", /a label in pasmo/],
  [' db "£5"', "6035", /`£` is given the code 0x60/],
  [' db "£ é д"', "c2a320c3a920d0b4", /takes 2 bytes/],
  [" dup 1\nret\n edup", "c9", /reads `ret` as a label/],
  [" db __DATE__", "323030302d30312d3031", /always "2000-01-01"/],
  ["top ld a,2 ;set the border out (254),a jr top", "3e02", /line breaks were probably lost/],
])("warns about %j", (source, bytes, warning) => {
  const assembly = assembleText(source);
  expect([assembly.ok, hexOf(assembly), warningsOf(assembly)]).toEqual([true, bytes, [expect.stringMatching(warning)]]);
});

test.each(["e4edb8ec2096", "a4adf1ac20e0", "a3a0a9ae"])("copies a code page's bytes %s", (bytes) => {
  const source = Buffer.concat([Buffer.from(' db "'), Buffer.from(bytes, "hex"), Buffer.from('"\n')]);
  expect(hexOf(assembleText(new Uint8Array(source)))).toBe(bytes);
});

test("finds an included file beside the main one too", () => {
  const files = { "lib/a.asm": ' include "lib/b.asm"', "lib/b.asm": " ret" };
  expect(hexOf(assembleText(' include "lib/a.asm"', { files }))).toBe("c9");
});

test("knows the bank of each label, and the one that a snapshot starts with", () => {
  const source = ' device zxspectrum128\n org $c000,1\none ret\n org $c000,3\ntwo ret\n savesna "x",one\n page 0';
  expect(assembleText(source)).toMatchObject({
    model: 128,
    pagedBank: 3,
    labelBanks: { one: 1, two: 3 },
    diagnostics: [],
  });
});

describe("errors", () => {
  const chain = (depth) =>
    `${Array.from({ length: depth }, (_, at) => ` define n${at + 1} n${at}\n`).join("")}n0 db n${depth}&0`;
  test.each([
    [chain(21), /nest more than 20 deep/],
    [" defarray t 1\n db t[1]", /no item 1/],
    ["v+*: nop", /needs an instruction with a number/],
    [" db {0}", /needs a device/],
    [" device zxspectrum128\n page 8", /from 0 to 7/],
    [" device zxspectrum128\n mmu 2 e,1,$bfff\n dw 0", /past the end of slot 2/],
    [" struct p\nx byte\n ends\n p {1,", /has no `}`/],
    [" struct p\nx byte\n ends\n p 1,2", /no field left/],
    ["  top: ld a,256", /does not fit/],
  ])("%#", (source, pattern) =>
    expect(warningsOf(assembleText(source))[0]).toMatch(new RegExp(`^error.*${pattern.source}`)),
  );

  test("20 defines may nest", () => expect(assembleText(chain(20)).ok).toBe(true));

  test("a changed source gives a result or a diagnostic", () => {
    const words = [...new Set(more.flatMap(({ source }) => source.match(/\w+|\S|\n/g)))];
    const dialects = fc.constantFrom(undefined, "pasmo", "sjasmplus");
    const holds = ({ source }, at, word, dialect) => {
      const text = source.slice(0, at % source.length) + word + source.slice((at % source.length) + 1);
      const { ok, diagnostics } = assembleText(text, { dialect });
      return ok === diagnostics.every(({ severity }) => severity !== "error");
    };
    fc.assert(fc.property(fc.constantFrom(...more), fc.nat(), fc.constantFrom(...words), dialects, holds), {
      seed: 17,
      numRuns: 1000,
    });
  });
});

test.skipIf(spawnSync("pasmo").error && !process.env.CI)("works out expressions as pasmo itself does", () => {
  const operator = fc.constantFrom(..."+ - * and or xor = != < >= && ||".split(" "));
  const term = fc
    .tuple(fc.nat(65535), fc.constantFrom("", " / 7", " mod 9", " shl 3", " >> 2"))
    .map((parts) => parts.join(""));
  const sign = fc.constantFrom("", "-", "not ", "high ", "low -", "~", "!");
  const flat = fc
    .tuple(sign, term, operator, term, fc.constantFrom("+", "*", "|", "&"), term)
    .map((parts) => parts.join(" "));
  const nested = fc.tuple(flat, flat).map(([outer, inner]) => `${outer} - (${inner})`);
  const source = fc
    .sample(fc.oneof(flat, nested), { seed: 3, numRuns: 500 })
    .map((each) => ` dw ${each}\n`)
    .join("");
  const folder = mkdtempSync(join(tmpdir(), "pasmo-"));
  try {
    writeFileSync(join(folder, "a.asm"), source);
    execFileSync("pasmo", ["a.asm", "a.bin"], { cwd: folder });
    expect(hexOf(assembleText(source, { dialect: "pasmo" }))).toBe(readFileSync(join(folder, "a.bin"), "hex"));
  } finally {
    rmSync(folder, { recursive: true });
  }
});
