import { describe, expect, it } from "vitest";
import { build } from "../../testing/start.ts";
import { dcpu16 } from "../backend.ts";
import { wordsOf } from "../testing/run.ts";

const diagnosticsOf = (source, version = "1.7", files = {}) =>
  build(dcpu16, source, { options: { version }, files }).diagnostics;

describe("data and layout", () => {
  it.each([
    ['DAT "a\\n\\0", 0b101, -2', [97, 10, 0, 5, 0xfffe]],
    ['.dw p"abc"', [0x6162, 0x6300]],
    ['.ascii "a"\n#asciiz "b"', [97, 98, 0]],
    ['DAT "a" 1, "b"|0x100,', [97, 1, 0x162]],
    ['DAT "/\\"', [47, 92]],
    ['DAT "\\_"', [92, 95]],
    ["DAT ';', ''', '\\'', '\\\\'", [59, 39, 39, 92]],
    ["DAT 1\nORG 3\nDAT $", [1, 0, 0, 3]],
    ["DAT 1\n.align 4\n.align 4\n.reserve 1\n#fill 7 2\n.fill 1, 8", [1, 0, 0, 0, 0, 7, 7, 8]],
    [".reserve SIZE\n:end DAT end\nSIZE = 2", [0, 0, 2]],
    [":add DAT add\nset: DAT set\n:both: DAT both\n:1up DAT 1UP", [0, 1, 2, 3]],
    [':t DAT\n1, 2,\n:u "a", u\n.word 5\nRESW 1', [1, 2, 97, 2, 5, 0]],
    [":p DAT .l\n:.l DAT 7\n:q DAT .l\n:.l DAT .l, _z\n:r\n:_z DAT .l", [1, 7, 3, 3, 5, 1]],
    [":n equ 5\nm: .equ n + 1\n:@a$ .equ k 7\nDAT n, m, k, @a$ // done", [5, 6, 7, 0]],
    ["#ifndef N\n#define N 2\n#endif\n.if N == 1\nDAT 1\n.elif N\nDAT 2\n.else\nDAT 3\n.end", [2]],
    [".ifdef N\n.if 0\n.else\nDAT 1\n.endif\n:l junk\n.else\n:l DAT 2\n.endif", [2]],
    ["HCF 0", [0x84e0]],
    [":o DAT o, long, pick\n:long :pick", [0, 3, 3]],
  ])("%j", (source, words) => expect(wordsOf(source)).toEqual(words));
});

describe("other spellings", () => {
  it.each([
    ["IFE A, 1 SET PC, 0\nIFN A, B RET", "IFE A, 1\nSET PC, 0\nIFN A, B\nRET"],
    ["SET, A, 1", "SET A, 1"],
    ['SET A, "c"', "SET A, 99"],
    ["SET A, [B-1]\nSET [2+I+3], A", "SET A, [0xffff+B]\nSET [5+I], A"],
    ["SET [--SP], [SP++]\nSET A, PICK 2\nSET A, [SP-1]", "SET PUSH, POP\nSET A, [SP+2]\nSET A, PICK 0xffff"],
    ["JMP 0x100\nRET\nBRK\nRFI", "SET PC, 0x100\nSET PC, POP\nSUB PC, 1\nRFI 0"],
    ["SET A, P\nSET B, Q\nSET C, R\n#define P 1\nQ = R - 1\nR equ 3", "SET A, 1\nSET B, 2\nSET C, 3"],
    ["SET A, SIZE\n:end\n.equ SIZE, end - 1", "SET A, LONG 1"],
    ["#define n I\n#define slot [5+n]\nSET n, slot\n#define n 2\nSET A, n", "SET I, [5+I]\nSET A, 2"],
    ["SET A, [o]\nSET A, long+1\n:o :long", "SET A, [4]\nSET A, LONG 5"],
    ["SET\u00a0A,\u00a01\r\nSET B, 2\rSET C, 3", "SET A, 1\nSET B, 2\nSET C, 3"],
  ])("%j", (source, plain) => {
    expect(wordsOf(source)).toEqual(wordsOf(plain));
    expect(diagnosticsOf(source)).toEqual([]);
  });

  it("lets 1.1 programs name things EX and PICK", () => {
    expect(wordsOf("SET A, ex\nSET A, pick\n:ex :pick", "1.1")).toEqual([0x7c01, 4, 0x7c01, 4]);
  });
});

describe("macros", () => {
  it.each([
    ["#macro copy(p, q) {\nSET p, q\n}\ncopy([A+1], (2+3)*2)", "SET [A+1], 10"],
    ["#macro copy(a, b)\n{\nSET b, a }\ncopy(X, Y)", "SET Y, X"],
    ["#macro stop() { BRK }\nstop()\nstop", "BRK\nBRK"],
    [".macro copy p, q\nSET p, q\n.endmacro\nCOPY A, 1", "SET A, 1"],
    [
      ".macro push(p)\nSET PUSH, p\n.endmacro\n.macro push(p, q)\npush(p)\npush(q)\n.endmacro\npush(A, B)",
      "SET PUSH, A\nSET PUSH, B",
    ],
    ["#macro add(p) {\nADD p, 1\n}\nadd(A)\nADD B, 2", "ADD A, 1\nADD B, 2"],
    ["#macro spin() {\n:here SET PC, here\n}\nspin()\n:here spin()", ":p SET PC, p\n:q SET PC, q"],
    ["#macro go(to) {\nJMP to\n:out\n}\ngo(out)\nBRK\n:out", "JMP LONG 3\nBRK"],
    ["JMP end\nlate(1)\n:end\n#macro late(n) {\nSET A, n\n}", "JMP LONG 3\nSET A, 1"],
  ])("%j", (source, plain) => expect(wordsOf(source)).toEqual(wordsOf(plain)));

  it("maps a macro's code to the line that called it", () => {
    const { sourceMap } = build(dcpu16, "#macro two() {\nSET A, 1\nSET B, 1\n}\ntwo()");
    expect(sourceMap).toMatchObject([{ address: 0, size: 2, line: 5 }]);
  });
});

describe("includes", () => {
  it("finds each file beside the one that names it", () => {
    const files = { "lib/a.dasm": "DAT 1\n.include <b.dasm>", "lib/b.dasm": "#define TWO 2" };
    expect(wordsOf('#include "lib\\a.dasm"\nDAT TWO', "1.7", files)).toEqual([1, 2]);
  });

  it("blames the included file", () => {
    expect(diagnosticsOf('#include "a"', "1.7", { a: "\nSET A" })).toMatchObject([{ file: "a", line: 2 }]);
  });
});

describe("diagnostics", () => {
  it.each([
    ["MOV A, 1", 1, /unknown instruction `MOV`.*SET b, a/],
    ["STE A, 1", 1, /did you mean `SET`/],
    ["again SET A, 1", 1, /a label needs a colon/],
    [".reserv 3", 1, /unknown directive.*`\.reserve`/],
    ["SET A", 6, /operand is missing/],
    ["JSR A, B", 8, /too many operands/],
    ["SET PC, lopo\n:loop", 9, /`lopo` is not defined.*`loop`/],
    ["SET A, 0x1g", 8, /not a number/],
    ["SET A, [B+C]", 11, /only one register/],
    ["SET A, [5-B]", 11, /only be added/],
    ["SET A, [B*2]", 9, /only be added/],
    ["SET A, [PC]", 9, /cannot use `PC`/],
    ["SET A, B+1", 9, /brackets/],
    ["SET A, 1+B", 10, /cannot be part of a value/],
    ['SET A, "ab"', 8, /one character/],
    ['DAT "abc', 5, /no closing quote/],
    ["DAT “a”", 5, /curly quote/],
    ["DAT 1/0", 6, /division by zero/],
    [".reserve 70000", 10, /from 0 to 65536/],
    ["ORG 0xffff\nDAT 1, 2", 1, /past the end of memory/],
    ['#include "none"', 10, /cannot find/],
    ["#macro m(p) {\nSET A, p", 1, /has no `}`/],
    ["#macro m(p) {\n}\nm(1, 2)", 1, /takes 1 argument, not 2/],
    ["#macro m() {\nm()\n}\nm()", 1, /calls itself/],
    [".if 1\nDAT 1", 1, /has no `.endif`/],
    [".else", 1, /has no `.if`/],
    [":twice\nTWICE equ 1", 1, /already defined/],
  ])("refuses %j", (source, column, pattern) => {
    const [first, ...others] = diagnosticsOf(source);
    expect(`${first.message}; ${first.hint}`).toMatch(pattern);
    expect([first.severity, first.column, others]).toEqual(["error", column, []]);
  });

  it.each([
    ["SET A, 0x10001", /does not fit in 16 bits/],
    ["#fill 10, 0", /stores nothing/],
    [".fill 0, 10", /taken as the value/],
    [":p\n:.l\n:.l", /already defined/],
    [":twice\n:TWICE", /already defined/],
    ["SET A 1", /comma is missing/],
    ["SET A, O", /calls this register EX/],
    ["SET POP, A", /acts as PUSH/],
    [":x DAT 0", /label cannot be used/],
  ])("warns of %j", (source, pattern) => {
    expect(diagnosticsOf(source)).toMatchObject([{ severity: "warning", message: expect.stringMatching(pattern) }]);
  });

  it("refuses a long text that constants multiply, before it fills the host's memory", () => {
    const [only] = diagnosticsOf(`#define s "${"a".repeat(60_000)}"\nDAT ${"s,".repeat(40_000)}`);
    expect(only.message).toMatch(/expand to more than/);
  });

  it("reports every bad line at once, and what needs the other spec", () => {
    const found = diagnosticsOf("IFL A, 1\nSET A, 1\nSET A, [SP+1]\nSET A, PICK 1\nFOO", "1.1");
    expect(found.map(({ line }) => line)).toEqual([1, 3, 4, 5]);
    expect(found[0].message).toMatch(/IFL needs spec 1\.7/);
  });
});
