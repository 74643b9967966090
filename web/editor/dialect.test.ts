import fc from "fast-check";
import { expect, test } from "vitest";
import { backendOf, MACHINE_IDS } from "../../harness/program/machines.ts";
import { dialectOf } from "./dialect.ts";
import { changesBetween, lineMapper } from "./line-mapping.ts";

const dialect = (machine) => dialectOf(backendOf(machine).language);

test.each([
  ["mips", "sub: add $t0, $8, t0 # x", "definition instruction register register name comment"],
  ["mips", 'text: .asciiz "a # b"', "definition directive string"],
  ["mips", "b b", "instruction name"],
  ["mips", "  print ($a0)", "operation register"],
  ["dcpu16", ":next SET A, [text+I] ; x", "definition instruction register name register comment"],
  ["dcpu16", "dat 0x10", "directive number"],
  ["spectrum", "loop ld a,(hl)", "definition instruction register register"],
  ["spectrum", "WIDTH equ 20h", "definition directive number"],
  ["spectrum", " ex af,af'", "instruction register register"],
])("%s: %s", (machine, line, roles) => {
  const found = dialect(machine)
    .words(line)
    .map(({ role }) => role);
  expect(found.filter((role) => role !== "symbol").join(" ")).toBe(roles);
});

test("definitions are labels, constants and macros", () => {
  const found = dialect("mips").definitions(".eqv N 3\n.macro done\n.globl main\nmain: j main");
  expect(found).toEqual([
    { name: "N", line: 1 },
    { name: "done", line: 2 },
    { name: "main", line: 4 },
  ]);
});

test("Python's definitions are functions and classes", () => {
  const found = dialect("micropython").definitions("class Piece:\n  size = 4\n  async def fall(self):\n    pass");
  expect(found).toEqual([
    { name: "Piece", line: 1 },
    { name: "fall", line: 3 },
  ]);
});

test.each(MACHINE_IDS)("the comment mark of %s starts a comment", (machine) => {
  const line = `${backendOf(machine).language.commentMark} add 1`;
  expect(dialect(machine).words(line)).toMatchObject([{ role: "comment", text: line }]);
});

test("lines are followed through edits", () => {
  expect([1, 2, 3].map(lineMapper("a\nb\nc", "new\na\nB\nc"))).toEqual([2, 3, 4]);
});

test("the changes between two texts turn one into the other", () => {
  const text = fc.string({ unit: fc.constantFrom("a", "b", "\n") });
  const property = fc.property(text, text, (before, after) => {
    const apply = (result, { from, to, insert }) => result.slice(0, from) + insert + result.slice(to);
    expect(changesBetween(before, after).reduceRight(apply, before)).toBe(after);
  });
  fc.assert(property, { seed: 3, numRuns: 1000 });
});
