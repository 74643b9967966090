import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { assemble, dataFrom, errorsOf, recordedCases, wordsFrom } from "./testing/assemble.ts";

const said = ({ diagnostics }) => diagnostics.map(({ severity, message, hint }) => `${severity}: ${message}; ${hint}`);

describe("settings", () => {
  test("delay slots put a nop after a branch inside an expansion", () => {
    const words = wordsFrom(assemble("div $t0, $t1, $t2", { delaySlots: true }));
    expect(words).toEqual(["15400002", "00000000", "0000000d", "012a001a", "00004012"]);
  });

  test("a compact layout reaches a label in one word", () => {
    const assembly = assemble(".data\n.word 0\nv: .word 1\n.text\nlw $t0, v\nla $t1, v", { layout: "compactData" });
    expect(wordsFrom(assembly, 0x3000)).toEqual(["8c080004", "20090004"]);
  });

  test("starts at main only when asked to, and when it is global", () => {
    expect(assemble(".globl main\nnop\nmain: nop", { startAtMain: true }).entry).toBe(0x00400004);
    expect(assemble(".globl main\nnop\nmain: nop").entry).toBe(0x00400000);
    expect(assemble("nop\nmain: nop", { startAtMain: true }).entry).toBe(0x00400000);
  });

  test("refuses pseudo-instructions and MARS's warnings on request", () => {
    expect(assemble("move $t0, $t1", { pseudoInstructions: false }).ok).toBe(false);
    expect(assemble(".set noat", { warningsAreErrors: true }).ok).toBe(false);
    expect(assemble(".data\nnop", { warningsAreErrors: true }).ok).toBe(true);
  });

  test("linked files have their own labels and share global ones", () => {
    const files = { "empty.s": "", "lib.s": ".globl f\nf: nop\nloop: j loop\nhidden: nop" };
    const link = Object.keys(files);
    const assembly = assemble("loop: jal f\nj loop", { link }, files);
    expect(wordsFrom(assembly)).toEqual(["0c100002", "08100000", "00000000", "08100003", "00000000"]);
    expect(assembly.globals).toEqual(["f"]);
    expect(said(assemble("j hidden", { link }, files))[0]).toContain("`.globl hidden`");
  });

  test("a gap in the text stays a gap", () => {
    expect(assemble("nop\n.text 0x00400008\nnop").segments.map(({ data }) => data.length)).toEqual([4, 4]);
  });
});

test.each([
  ["li $t0, 4*8+0b11", "li $t0, 35"],
  ["N = 3\nM = N << 2\nli $t0, -M", "li $t0, -12"],
  ["lw $t0, v-4($t1)", "lw $t0, v+-4($t1)"],
  ["lui $at, %hi(v+0x8000)\nlw $t0, %lo(v+0x8000)($at)", "lw $t0, v+0x8000"],
  ["lb a0, 4(sp)\nt1: la v0, t1", "lb $a0, 4($sp)\nt1: la $v0, t1"],
  [".equ N, 2\n.rept N\n1: b 1b /* x */\n.endr", "a: b a\nc: b c"],
  ["li $t0, v", "la $t0, v"],
  ["a: c: addi $s8, 1; j $ra", "addi $fp, $fp, 1\njr $ra"],
  ["slt $t0, $t1, 5\nsll $t0, $t1, $t2", "slti $t0, $t1, 5\nsllv $t0, $t1, $t2"],
  ["li.s $f0, 1.5", "lui $at, 0x3fc0\nori $at, $at, 0\nmtc1 $at, $f0"],
  [".macro get(%a)\nlw $a0, %a\n.end_macro\nget(4($sp))", "lw $a0, 4($sp)"],
  [".data\n.word 1, 2:2, v-4", ".data\n.word 1, 2, 2, 0x1001000c"],
])("only the extended dialect takes %j", (loose, strict) => {
  const tail = "\n.data\nv: .word 7";
  const [ours, theirs] = [assemble(loose + tail, { dialect: "extended" }), assemble(strict + tail)];
  expect([...said(ours), ...said(theirs)]).toEqual([]);
  expect([wordsFrom(ours), dataFrom(ours)]).toEqual([wordsFrom(theirs), dataFrom(theirs)]);
  expect(assemble(loose + tail).ok).toBe(false);
});

test.each([
  ["li $T0, 1", /^error.*did you mean `\$t0`/],
  ["addi $t0, $t1, $t2", /^error.*takes a number.*use `add`/],
  [".data\n.asciiz “hi”", /^error.*curly quote/],
  ["nop ; note", /^error.*comments start with `#`/],
  ["again\nj again", /^error.*needs a colon/],
  ['.data\ns: asciiz "hi"', /^error.*`\.asciiz`, with a dot/],
  ["li $t0, 4*8", /^error.*dialect: extended/],
  [".data\nadd $t0, $t0, $t0", /^warning.*ignores an instruction/],
  ['.data\n.asciiz "open', /^warning.*no closing quote/],
  ["size: lw $t0, size+4", /^warning.*MARS would refuse/],
  ["b far\n.text 0x00500000\nfar: nop", /^warning.*cannot reach/],
  [".data\n.space 2000000000", /^warning.*past the end of memory/],
  [".data\n.word 1:2000000000", /^error.*no memory/],
  [".eqv A C\n.eqv C A\nli $t0, A", /^error.*in a loop/],
])("says one helpful thing about %j", (source, pattern) => {
  expect(said(assemble(source))).toEqual([expect.stringMatching(pattern)]);
});

test("a dialect that has arithmetic does not say that it has none", () => {
  const extended = (source) => assemble(source, { dialect: "extended" });
  expect(said(extended("li $t0, 5 -2"))).toEqual([expect.stringMatching(/`-2` is read as another operand.*space/)]);
  expect(wordsFrom(extended("li $t0, 5 - 2"))).toEqual(wordsFrom(assemble("li $t0, 3")));
  expect(said(assemble("li $t0, 5 -2"))).toEqual([expect.stringMatching(/MARS does no arithmetic/)]);
});

test.each(["lui $t0, %hi(x)", "lw $t0, x-4"])("only MARS's dialect is told that MARS lacks `%s`", (line) => {
  const source = (slip) => `.data\nx: .word 1\n.text\n${line}${slip}`;
  expect(said(assemble(source("")))).toEqual([expect.stringContaining("MARS")]);
  expect(said(assemble(source(", $t1"), { dialect: "extended" }))).toEqual([expect.not.stringContaining("MARS")]);
});

test("a string with no closing quote keeps a final escape, as in MARS", () => {
  expect(dataFrom(assemble('.data\n.asciiz "\\n\n.asciiz "x"'))).toBe("0a0078");
});

test("a compiler's output has the strings of C, starts at main and asks for delay slots", () => {
  const source = '.section .mdebug.abi32\n.previous\nnop\nmain: nop\n.section .rodata\n.ascii "k\\012"';
  const assembly = assemble(source, { dialect: "extended" });
  expect([dataFrom(assembly), assembly.entry]).toEqual(["6b0a", 0x00400004]);
  expect(said(assembly)).toEqual([expect.stringMatching(/^warning.*`delaySlots`/)]);
});

describe("files as people save them", () => {
  const source = "li $t0, 1 # café\n";
  test.each([
    ["a byte order mark", Buffer.from(`\ufeff${source}`), 1],
    ["UTF-16", Buffer.from(`\ufeff${source}`, "utf16le"), 1],
    ["non-breaking spaces", source.replaceAll(" ", "\u00a0"), 1],
    ["a non-breaking space in a comment", source.replace("# ", "#\u00a0"), 0],
    ["Windows-1252", Buffer.from(source, "latin1"), 0],
  ])("%s", (_, content, warnings) => {
    const assembly = assemble(content);
    expect(wordsFrom(assembly)).toEqual(["24080001"]);
    expect(said(assembly)).toEqual(Array(warnings).fill(expect.stringMatching(/^warning: MARS would refuse/)));
  });
});

test("mangled sources give a result or a diagnostic that points into the source", () => {
  const cases = [...recordedCases("assemble").slice(155 + 388), ...recordedCases("reject")];
  const pieces = cases.map(({ source }) => source.split(/([\s,():])/).filter(Boolean));
  const extra = [";", "=", "%hi", "?", "*", "-", "\\", '"', "'", "constructor", "__proto__", "\n"];
  const piece = fc.oneof(fc.constantFrom(...new Set(pieces.flat())), fc.constantFrom(...extra));
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(2), piece), { minLength: 1, maxLength: 4 });
  const dialects = fc.constantFrom("mars", "extended");
  const property = fc.property(
    fc.noBias(fc.tuple(fc.constantFrom(...pieces), edits, dialects)),
    ([base, changes, dialect]) => {
      const parts = [...base];
      for (const [at, removed, inserted] of changes) parts.splice(at % parts.length, removed, inserted);
      const source = parts.join("");
      const assembly = assemble(source, { dialect });
      expect(assembly.ok).toBe(errorsOf(assembly).length === 0);
      for (const { line, message, hint } of assembly.diagnostics) {
        expect(line).toBeLessThanOrEqual(source.split(/\r\n?|\n/).length);
        expect(`${message} ${hint ?? ""}`).not.toMatch(/undefined|\[object|native code/);
      }
    },
  );
  fc.assert(property, { seed: 4, numRuns: 1500 });
});
