import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { recogniseZ80 } from "./recognise.ts";
import { assembleText, hexOf } from "./testing/assemble.ts";
import { recordedCases } from "./testing/recorded.ts";

const cases = recordedCases("assemble");

const errorsOf = (source) => assembleText(source).diagnostics.filter(({ severity }) => severity === "error");

test("gives the bytes recorded from pasmo and sjasmplus", () => {
  const wrong = cases.filter(({ source, bytes, sjasmplusBytes }) => {
    const assembly = assembleText(source, { origin: 0 });
    return !assembly.ok || hexOf(assembly) !== (sjasmplusBytes ?? bytes);
  });
  expect(wrong.map(({ name }) => name)).toEqual([]);
  expect(cases).toHaveLength(1272);
});

test.each([
  [" ld hl,de\n ld bc,ix\n ld ix,hl", "626b dd44dd4d e5dde1"],
  [" ld de,(hl)\n ld (ix+2),bc", "5e23562b dd7102dd7003"],
  [" ldi a,(hl)\n ldd (de),a\n ldi bc,(hl)", "7e23 121b 4e234623"],
  [" sub hl,de\n srl hl\n sla hl\n rl bc", "b7ed52 cb3ccb1d 29 cb11cb10"],
  [" push af,bc\n ld a,1,b,2", "f5c5 3e010602"],
  [" opt --syntax=abf\n sub a,b", "90"],
  [" module m\nx nop\n jp x\n jp y\n endmodule\ny jp m.x", "00 c30080 c30780 c30080"],
  [" struct p\nx byte 1\ny word 2\n ends\nq p 5\n db p,p.y\n dw q.y", "050200 0301 0180"],
  [" struct v\nx db\ny db\n ends\n struct s\nat v 1,2\nsize db 3\n ends\n s {,7}\n db s.at.y", "010703 01"],
  [" define N 3\n ifdef N\n db N\n endif\n ifndef N\n db 9\n endif", "03"],
  [" if 0\n db 1\n elseif 1\n db 2\n else\n db 3\n endif", "02"],
  [" dup 2 : inc a : edup : ret\n .2 rlca", "3c3cc9 0707"],
  [" macro w\n.l djnz .l\n endm\n w : w : ret", "10fe10fec9"],
  [" macro m x\n db x\n endm\n m <1,2>", "0102"],
  ["i = 0\n while i<3\n db i\ni = i+1\n endw", "000102"],
  [" .db 1\n.dw 2\n dd 3\n block 2,9", "01 0200 03000000 0909"],
  [" nop /* it's; a\n long */ ret // done", "00c9"],
  ["size db 2\ntext dw size\n db size-text,0\n jp end\nend", "02 0080 ff00 c30880"],
  ["rlca:rlca\n exx:ret", "0707d9c9"],
  ["neg: ret\n call neg", "c9cd0080"],
  ["a1 nop\n.x nop\na2 jp .x", "0000c30180"],
  ["lx equ 5\n ld a,lx\n ld a,hx", "3e05dd7c"],
  ["  top\n  jr top", "18fe"],
  [" call f1\n ifused f1\nf1 ret\n endif\n ifused f2\nf2 nop\n endif", "cd0380c9"],
  [' dg ..####..\n dh "01ff"\n db "a"z,"£"', "3c 01ff 610060"],
  [" and ~7\n if not 1\n nop\n endif\n db &x101", "e6f8 05"],
  [' /* 5" */ ret', "c9"],
  [" and ~$80\n and (1<<3)", "e67fe608"],
  [' device zxspectrum48\n output "x.bin"\n ret\n savesna "x.sna",$8000', "c9"],
])("assembles %j", (source, bytes) => {
  const assembly = assembleText(source);
  expect(assembly.diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
  expect(hexOf(assembly)).toBe(bytes.replaceAll(" ", ""));
});

test("includes source and parts of binary files", () => {
  const files = { "lib/a.asm": ' incbin "d.bin",1,2', "lib/d.bin": Uint8Array.of(1, 2, 3, 4) };
  expect(hexOf(assembleText(' include "lib/a.asm"\n incbin "lib/d.bin",-1', { files }))).toBe("020304");
});

test.each([
  [" nop", 0x8000],
  [" org 30000\n nop\n org 25000\n ret", 30000],
  [" nop\ngo ret\n end go", 0x8001],
  [' nop\ngo ret\n savesna "x",go', 0x8001],
  ['msg db "hi"\n ret', 0x8002],
  ['msg db "hi"\nsub1 ret\nStart ret', 0x8003],
  [" db $ed,$4c\n ret", 0x8000],
])("%j starts at %i", (source, entry) => expect(assembleText(source).entry).toBe(entry));

test.each([" and not 7", ' db "\\x41"'])("warns that pasmo reads %j otherwise", (source) => {
  expect(assembleText(source).diagnostics).toMatchObject([{ severity: "warning", line: 1 }]);
});

describe("errors", () => {
  test.each([
    [" ld b,(1234h)", /cannot read memory.*only A/],
    [' db "a\\"', /no closing quote/],
    [" ld a,256", /does not fit in a byte/],
    [" ld a,(ix+128)", /-128 to 127/],
    [" ld h,ixl", /no `ld h,ixl`.*prefix/],
    [" sub a,b", /leave out `a,`/],
    [" jr $+130", /128 bytes away.*`jp`/],
    [" jr pe,$", /use `jp`/],
    [" bit 8,a", /0 to 7/],
    [" rst 5", /10h/],
    [" ld a,ffh", /`0ffh`/],
    [" ld a,(hl+1)", /register `hl`/],
    ["mov a,b", /`mov`.*`ld`/],
    ["  rett", /did you mean `ret`/],
    ["loop nop\n jp lop", /did you mean `loop`/],
    [" db “x”", /curly/],
    [' db "x', /closing quote/],
    [" if 1", /no `endif`/],
    [" rept 2\n nop", /never closed/],
    [" assert 1=2", /assertion/],
    ["x equ x+1\n db x", /depends on itself/],
    [" ds 1000000000", /size must be/],
    [" org 100000", /address must be/],
    [" org 65535\n ld a,1", /past the end/],
    [" rept 2000000000\n nop\n endm", /count must be/],
    [" rept 60000\n rept 60000\n nop\n endm\n endm", /past the end/],
    [" while 1\n endw", /repeats more than/],
    ["m macro\n m\n endm\n m", /nest more than/],
    [" define x x+x\n db x", /expands to/],
  ])("%j", (source, pattern) => {
    expect(errorsOf(source).map(({ message, hint }) => `${message}; ${hint}`)[0]).toMatch(pattern);
  });

  test("come all at once, with their places", () => {
    const places = errorsOf(" ld a,300\n nop\n jp nowhere\n frob").map(({ line, column }) => [line, column]);
    expect(places).toEqual([
      [1, 7],
      [3, 5],
      [4, 2],
    ]);
  });
});

test("any text gives a result or a diagnostic", () => {
  const words = [
    ...new Set(cases.filter(({ name }) => !name.includes("doc/")).flatMap(({ source }) => source.match(/\w+|\S/g))),
    ..."struct ends module endmodule define while endw ifused lua /* */ ## < > { } .3 text incbin include dg constructor".split(
      " ",
    ),
  ];
  const word = fc.oneof(fc.constantFrom(...words), fc.constantFrom("\n", "\n ", ",", " "));
  const mutation = fc.tuple(fc.constantFrom(...cases.filter(({ name }) => !name.includes("doc/"))), fc.nat(), word);
  const source = fc.oneof(
    fc.array(word, { maxLength: 40, size: "max" }).map((parts) => parts.join(" ")),
    mutation.map(
      ([{ source }, at, insert]) =>
        source.slice(0, at % source.length) + insert + source.slice((at % source.length) + 1),
    ),
  );
  const holds = (text) => {
    const { ok, diagnostics } = assembleText(text);
    return (
      ok === diagnostics.every(({ severity }) => severity !== "error") && diagnostics.every(({ line }) => line >= 1)
    );
  };
  fc.assert(fc.property(source, holds), { seed: 80, numRuns: 1000 });
});

test("recognises only Z80 lines", () => {
  const ours = ["  ld a,1", "loop djnz loop", "x: LD (HL),B ; c", " jr nz,x", " ldir", " out (254),a", " push hl"];
  const others = [
    "ld $t0, 0($sp)",
    "jr $ra",
    "SET A, 1",
    "ADD A, B",
    "XOR A, B",
    ":l SET PC, POP",
    "x = a or b",
    "a or b",
    "for i in a, (1,):",
    "# ld a,b",
    "nop",
  ];
  expect([recogniseZ80(ours), recogniseZ80(others)]).toEqual([ours.length, 0]);
});
