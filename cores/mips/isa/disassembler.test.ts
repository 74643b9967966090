import fc from "fast-check";
import { expect, test } from "vitest";
import { hexDigits } from "../../support/numerals.ts";
import { mipsArchitecture } from "../architecture.ts";
import { assemble, wordsFrom } from "../assembler/testing/assemble.ts";
import { decodeWord } from "./disassembler.ts";
import { findInMars, INSTRUCTIONS } from "./instructions.ts";

const anyBits = fc.noBias(fc.integer());
const instruction = fc
  .tuple(fc.noBias(fc.constantFrom(...INSTRUCTIONS)), anyBits)
  .map(([{ encoding, mask }, bits]) => encoding | (bits & ~mask));

test("any words reassemble to themselves in the extended dialect", () => {
  const words = fc.array(fc.oneof(instruction, anyBits), { minLength: 40, maxLength: 40 });
  const property = fc.property(words, fc.constantFrom(0x00400000, 0x80000180), (list, origin) => {
    const lines = list.map((word, index) => decodeWord(word, origin + 4 * index).text);
    const assembly = assemble([mipsArchitecture().originDirective(origin), ...lines].join("\n"), {
      dialect: "extended",
    });
    expect(assembly.diagnostics).toEqual([]);
    expect(wordsFrom(assembly, origin)).toEqual(list.map((word) => hexDigits(word, 8)));
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

test("with labels, MARS's dialect takes the text too", () => {
  const property = fc.property(instruction.filter(findInMars), (word) => {
    const { text, target = 0 } = decodeWord(word, 0x00400000, () => "there");
    fc.pre(!text.startsWith("break"));
    const assembly = assemble(`${text}\n.text ${target}\nthere:`, { pseudoInstructions: false });
    expect(wordsFrom(assembly)).toEqual([hexDigits(word, 8)]);
  });
  fc.assert(property, { seed: 2, numRuns: 1000 });
});

test("the fields spell the word", () => {
  const property = fc.property(fc.oneof(instruction, anyBits), (word) => {
    const digits = decodeWord(word, 0).fields.map(({ bits }) => bits);
    expect(digits.join("")).toBe((word >>> 0).toString(2).padStart(32, "0"));
  });
  fc.assert(property, { seed: 3, numRuns: 1000 });
});

test("names the fields and the flow", () => {
  expect(decodeWord(0x8fa8fffc, 0).fields).toEqual([
    { name: "opcode", bits: "100011", meaning: "lw" },
    { name: "rs", bits: "11101", meaning: "$sp" },
    { name: "rt", bits: "01000", meaning: "$t0" },
    { name: "immediate", bits: "1111111111111100", meaning: "-4" },
  ]);
  expect(decodeWord(0x03e00008, 0)).toMatchObject({ text: "jr $ra", flow: "return" });
  expect(decodeWord(0x0c100005, 0x00400000)).toMatchObject({ flow: "call", target: 0x00400014 });
});

test("the editor's help has a summary and examples for every mnemonic", () => {
  const { instructions } = mipsArchitecture();
  expect(instructions.filter(({ summary }) => summary.includes("undefined"))).toEqual([]);
  for (const example of instructions.flatMap(({ forms }) => forms)) {
    expect(assemble(`label: ${example}`).diagnostics, example).toEqual([]);
  }
});

test("the extended dialect encodes release 2 as GNU as does, and MARS's refuses it", () => {
  const source =
    "seb $9, $8\next $11, $8, 4, 8\nins $11, $8, 3, 4\nrotr $12, $8, 4\nwsbh $13, $8\nmadd.d $f0, $f2, $f4, $f6";
  expect(wordsFrom(assemble(source, { dialect: "extended" }))).toEqual([
    "7c084c20",
    "7d0b3900",
    "7d0b30c4",
    "00286102",
    "7c0868a0",
    "4c462021",
  ]);
  expect(assemble(source).ok).toBe(false);
});
