import { describe, expect, it } from "vitest";
import { build } from "../../testing/start.ts";
import { dcpu16 } from "../backend.ts";
import { registers, run, wordsOf } from "../testing/run.ts";

const [SET_A_1, SET_B_2, RETURN, HALT] = [0x8801, 0x8c21, 0x6381, 0x8b83];

describe("the forms of Organic, srjek's assembler and others", () => {
  it.each([
    [".longform\nSET A, 1\n.shortform\nSET A, 1", [0x7c01, 1, SET_A_1]],
    ['SET A, 1 \\ SET B, 2 \\ DAT "\\\\"', [SET_A_1, SET_B_2, 0x5c]],
    ["DAT {JSR 0x8000}, {ADD [A], 0x8000}, {SET A, 1} + 1", [0x7c20, 0x7d02, SET_A_1 + 1]],
    ["DAT 5 === 0x5, 5 === 5, a !== A, (x === y) || (b === B)", [0, 1, 0, 1]],
    [
      ".macro m(r)\n.if r === B\nDAT 1\n.else\nDAT 2\n.end\nDAT {RET}\n.endmacro\nm(b)\nm([I+1])",
      [1, RETURN, 2, RETURN],
    ],
    ["DAT 0b00000001_00000010,\n0xf_f, 1_000\n:1_2 DAT 1_2", [0x0102, 0xff, 1000, 3]],
    ['#doc it\'s "free" \\ text\n:x .echo "at " + hex(x)\nDAT 1', [1]],
    [".rep 2\n.rep 2\nDAT 7\n.end\n.if 1\n:l DAT l\n.end\n.end", [7, 7, 2, 7, 7, 5]],
    [".if 0\n.rep 2\nDAT 7\n.end\nDAT 8\n.end\nDAT 9", [9]],
    ['DAT "ok"|0xf000, 0, "k"|0x100', [0xf06f, 0xf06b, 0, 0x16b]],
    ["DAT 1\n.origin 3\nDAT 2", [1, 0, 0, 2]],
    ["RESW 2, 0\nDAT 1\n.RESW 0, 2\nRESW 1", [0, 0, 1, 0, 0, 0]],
    [".fill 2 7\n.fill 1\n.fill 2, 8\n#fill 9 1\n.fill 0xf020, 1", [7, 7, 0, 8, 8, 9, 0xf020]],
    [".define RTS SET PC, POP\n.define JMP SET PUSH,\n.define BACK RTS\n:f BACK\nJMP 1", [RETURN, 0x8b01]],
    [".define CALL JSR\n.define WHEN IFE A, 0\nWHEN\nCALL 0x8000", [0x8412, 0x7c20, 0x8000]],
    [":one {\n:next DAT next, two\n}\n:two {\nDAT one\n:next DAT next\n}", [0, 2, 0, 3]],
    ["DAT t\n:t DAT t\n:t DAT 9\nDAT t", [2, 2, 9, 2]],
    ["PRINT A\nDUM\nALT\nSUB PC, 1", [0x13 << 5, 0x0800, 0x0400, HALT]],
  ])("%j", (source, words) => expect(wordsOf(source)).toEqual(words));

  it("stores a file's bytes, packed or not", () => {
    expect(wordsOf('.incpack "f"\n.incbin "f"', "1.7", { f: "ABC" })).toEqual([0x4142, 0x4300, 0x41, 0x42, 0x43]);
  });

  it("works from left to right only when asked", () => {
    const first = (options) => build(dcpu16, "DAT 10 - 4 / 2", { options }).segments[0].data[0];
    expect([first({}), first({ leftToRight: true })]).toEqual([8, 3]);
  });

  it("runs PRINT, DUM and ALT as no-ops, but only where the source has them", async () => {
    const machine = await run("PRINT 0x1234\nDUM\nALT\nSET X, 1\nSUB PC, 1");
    expect([machine.status, ...registers(machine, "x")]).toEqual(["halted", 1]);
    expect((await run("SET A, 1\nDAT 0x0800")).fault.kind).toBe("undefined-opcode");
  });
});

describe("ORG", () => {
  const LOADER = `SET I, stored\nSET J, body\n:copy STI [J], [I]\nIFN J, end\nSET PC, copy\nSET PC, body
    :stored\n.org 0xf000\n:body SET A, 42\nSUB PC, 1\n:end`;

  it("moves only the labels of code that is copied before it runs", async () => {
    expect(registers(await run(LOADER), "a pc")).toEqual([42, 0xf002]);
    expect(build(dcpu16, LOADER).notes).toContainEqual(expect.stringContaining("picked orgPads: false"));
  });

  it("pads where the option says so, or where nothing uses the label before it", () => {
    expect(build(dcpu16, LOADER, { options: { orgPads: true } }).segments[0].data.length).toBe(0xf003);
    expect(wordsOf("DAT 1\n:table\nORG 3\nDAT 2")).toEqual([1, 0, 0, 2]);
  });
});
