import { describe, expect, it } from "vitest";
import { decodePng, encodePng } from "../output/picture.ts";
import { Cancelled } from "../slices.ts";
import { projectFile } from "../testing/command.ts";
import { hostWith, outcomes, specFrom } from "../testing/specs.ts";
import { Coverage } from "./coverage.ts";

const PROGRAMS = {
  mips: `.data
words:  .word 7, -2
text:   .asciiz "hi"
half:   .float 0.5
.text
main:   li $t0, 5
        la $a0, text
        li $v0, 4
        syscall
done:   li $v0, 17
        li $a0, 3
        syscall
double: add $v0, $a0, $a0
        jr $ra
spoil:  li $s1, 9
        addi $s1, $s1, 1
        jr $ra
leak:   addi $sp, $sp, -8
        jr $ra
spin:   addi $t0, $t0, 0
        b spin
outer:  addi $sp, $sp, -12
        sw $ra, 0($sp)
        jal spin
        lw $ra, 0($sp)
        addi $sp, $sp, 12
        jr $ra
crash:  lw $t0, 1($zero)`,
  spectrum: `start   ld sp,0f000h
        ld a,16
        out (254),a
        ld hl,5800h
wait    ld a,0fdh
        in a,(254)
        rra
        jr c,wait
        ld (hl),0
        inc hl
        ld (hl),8
up      in a,(254)
        ld a,0fdh
        in a,(254)
        rra
        jr nc,up
        jr wait
double  add hl,hl
        ret
spoil   inc ix
        ret
spin    jr spin
outer   push bc
        call spin
        pop bc
        ret`,
  dcpu16: `SET [0x8021], 0xf048
SET [0x8022], 0xf069
SUB PC, 1
:double ADD A, A
SET PC, POP
:spoil SET X, 9
SET PC, POP
:spin ADD B, 1
SET PC, spin
:outer SET PUSH, X
JSR spin
SET X, POP
SET PC, POP`,
};

function specOf(machine, steps) {
  return specFrom(`version: 1\nmachine: ${machine}\nprogram: p.asm\nscenarios:\n- name: it\n  steps: [${steps}]`, {
    "p.asm": PROGRAMS[machine],
  });
}

const outcome = async (machine, steps, settings) => (await outcomes(specOf(machine, steps), settings))[0];

describe("an expectation passes when right, and when wrong says what it found", () => {
  it.each([
    ["mips", "status: exited", "status: running", "the status is exited, not running"],
    ["mips", "exitCode: 3", "exitCode: 0", "the exit code is 3, not 0"],
    ["mips", "registers: { t0: 5 }", "registers: { t0: { min: 6 } }", "$t0 is 5, but should be at least 6"],
    ["mips", "registers: { $8: { mask: 4, equals: 4 } }", "registers: { t0: { oneOf: [1, 2] } }", "not 1 or 2"],
    ["mips", "memory: { words: { word: [7, -2] } }", "memory: { words: { word: [7, 2] } }", "memory at words+4 is -2"],
    [
      "mips",
      "memory: { words+4: { word: { max: -1 } } }",
      "memory: { words+4: { word: { max: 1 } } }",
      "but should be at most 1",
    ],
    [
      "mips",
      'memory: { 0x10010000: [7, "?", 0] }',
      "memory: { 0x10010000: [7, 1] }",
      "memory at 0x10010001 is 0, not 1",
    ],
    ["mips", "memory: { words+1: { byte: 0, count: 3 } }", "memory: { words+1: { byte: 0, count: 4 } }", "is 254"],
    ["mips", "memory: { text: { string: hi } }", "memory: { text: { string: h } }", 'actual:   "hi"'],
    ["mips", "memory: { half: { float: 0.51, within: 0.02 } }", "memory: { half: { float: 0.51 } }", "is 0.5, not 0.5"],
    [
      "mips",
      'memory: { words: { grid: "7.\\n##", stride: 4 } }',
      'memory: { words: { grid: "7.\\n#.", stride: 4 } }',
      "column 1, row 1",
    ],
    ["mips", "that: \"[words] == 7 && byte[text] == 'h'\"", 'that: "$t0 > 5"', "is false\n  actual: $t0 = 5"],
    ["mips", "console: hi", 'console: "hi\\n"', "differs from line 1, column 3"],
    ["mips", "console: { contains: i }", "console: { contains: [h, x] }", 'does not contain "x"'],
    ["mips", 'console: { matches: "^h.$" }', 'console: { matches: "^i" }', "does not match"],
    ["mips", "calls: [4, [17, 3]]", "calls: [17, 4]", "do not include 4 after 17"],
    ["mips", "calls: { equals: [17], among: [17, 10] }", "calls: { never: [[17, { min: 1 }]] }", "include 17(3)"],
    ["mips", "calls: { equals: [4, 17] }", "calls: { equals: [4] }", "have an extra 17(3)"],
    ["mips", "registers: { t0: { not: 4 } }", "registers: { t0: { not: 5 } }", "is 5, but should not be 5"],
    ["mips", "instructions: 8", "cycles: { max: 7 }", "the cycle count is 8"],
    ["mips", "not: { console: ho }", "not: { console: hi }", "should be false"],
    ["mips", "any: [console: ho, console: hi]", "any: [console: ho, exitCode: 1]", "none of the 2"],
    ["dcpu16", "text: Hi", "text: Ho", "the screen does not contain"],
    ["dcpu16", "text: { at: [1, 1], equals: Hi }", "text: { at: [2, 1], equals: Hi }", 'actual:   "i "'],
    ["dcpu16", 'cells: { grid: "....\\n.##?" }', 'cells: { at: [1, 1], grid: "#." }', "cell (2, 1) is 61545"],
    ["dcpu16", 'cells: { contains: ".##." }', 'cells: { contains: "###" }', "do not contain"],
    [
      "dcpu16",
      "cells: { legend: { H: 0xf048 }, count: { H: 1 } }",
      'cells: { size: [2, 2], count: { "#": 2 } }',
      "1 cell matches",
    ],
    ["spectrum", "sounds: [speaker]", "sounds: { equals: [] }", "actual:   speaker"],
    ["spectrum", "size: 46", "size: { max: 45 }", "the size in bytes is 46"],
    ["spectrum", "stackDepth: 0", "stackDepth: { min: 1 }", "depth is 0"],
  ])("on %s: %s", async (machine, right, wrong, message) => {
    expect(await outcome(machine, `run: { frames: 2 }, expect: { ${right} }`)).toBe("passed");
    expect(await outcome(machine, `run: { frames: 2 }, expect: { ${wrong} }`)).toContain(message);
  });

  it.each([
    ["registers: { t99: 0 }", "no register"],
    ["memory: { wrods: 0 }", "did you mean `words`"],
    ["memory: { words: 256 }", "does not fit in 8 bits"],
    ['memory: { words: { grid: "..\\n." } }', "row 2 of the grid"],
    ["memory: { words: { grid: z } }", 'the legend has no character "z"'],
    ["evaluate: { x: 1 }", "cannot evaluate"],
  ])("and one that cannot be checked fails: %s", async (expectation, message) => {
    expect(await outcome("mips", `expect: { ${expectation} }`)).toContain(message);
  });

  it("shows a grid beside what was found, at the spec's line", async () => {
    expect(
      (await outcome("dcpu16", 'run: { ms: 1 }, expect: { cells: { grid: "...\\n#.#" } }')).split("\n").slice(0, 4),
    ).toEqual([
      "spec.yaml:6:37: cell (0, 1) is 0, but should be at least 1",
      "  expected   actual   difference",
      "  ...        ...      ...",
      "  #.#        .##      xx.",
    ]);
  });

  it("refuses a pattern that needs backtracking, and takes no time over one that would explode", async () => {
    await expect(outcome("mips", 'expect: { console: { matches: "(a)\\\\1" } }')).rejects.toThrow("RE2");
    const spec =
      specFrom(`version: 1\nmachine: mips\nsource: ".data\\ns: .byte 97:200\\n.text\\nla $a0, s\\nli $v0, 4\\nsyscall"
scenarios: [{ name: n, steps: [run: { ms: 1 }, expect: { console: { matches: "(a+)+b" } }] }]`);
    expect((await outcomes(spec))[0]).toContain("does not match");
  });
});

describe("steps", () => {
  it("run until a label, and set registers and memory there", async () => {
    const set =
      'set: { registers: { t0: $t0 + 1 }, memory: { text: { string: "yo" }, words: { grid: "1?\\n.#", of: half } } }';
    const check = "expect: { console: yo, registers: { t0: 6 }, memory: { words: { half: [1, 0, 0, 1] } } }";
    expect(await outcome("mips", `run: { until: main + 4 }, ${set}, run: { until: done }, ${check}`)).toBe("passed");
  });

  it("press keys so that each tap is seen, and compare with a remembered screen", async () => {
    const moved = (by) =>
      `press: a, remember: first, press: { key: a, times: 2 }, expect: { cells: { like: first, moved: [${by}, 0] } }`;
    expect(await outcome("spectrum", moved(2))).toBe("passed");
    expect(await outcome("spectrum", moved(1))).toContain("have not moved by (1, 0)");
    expect(
      await outcome(
        "spectrum",
        "type: aba, repeat: { times: 2, steps: [press: a] }, expect: { registers: { hl: 0x5804 } }",
      ),
    ).toBe("passed");
    expect(
      await outcome("spectrum", "hold: a, run: { ms: 500 }, release: a, expect: { registers: { hl: 0x5801 } }"),
    ).toBe("passed");
  });

  it("say why a wait ended", async () => {
    expect(await outcome("mips", "run: { until: double }")).toContain("`double` was not reached: the program exited");
    expect(await outcome("dcpu16", "run: { until: double }")).toContain("the program halted");
    const looping = await outcome("spectrum", "run: { until: { registers: { hl: 0 }, status: halted }, ms: 50 }");
    expect(looping).toContain("within 50 ms; it loops in lines 5-8 of p.asm");
    expect(looping).toContain("HL is 22528 (0x5800), not 0");
  });

  it("wait for any of several labels", async () => {
    const steps = "run: { until: { any: [label: double, label: done] } }, expect: { label: done }";
    expect(await outcome("mips", steps)).toBe("passed");
    expect(await outcome("mips", "run: { until: { label: done, registers: { t0: 6 } } }")).toContain(
      "`done` was reached, but",
    );
  });

  it("do not take an empty screen for one that has moved", async () => {
    const steps = "remember: blank, expect: { cells: { like: blank, moved: [1, 0] } }";
    expect(await outcome("spectrum", steps)).toContain("nothing can have moved");
  });

  it("give a page its turn even where they take no time", async () => {
    const wanted = new AbortController();
    const onStart = () => void setTimeout(() => wanted.abort());
    const steps = "repeat: { times: 50000, steps: [remember: x] }";
    await expect(outcome("mips", steps, { signal: wanted.signal, onStart })).rejects.toThrow(Cancelled);
  });

  it("fail on a fault unless one is expected", async () => {
    const crash = "set: { registers: { pc: crash } }, run: { ms: 1 }";
    expect(await outcome("mips", crash)).toMatch(/the program faulted.*\n {2}faulted at p.asm:28: crash: {2}lw/);
    expect(await outcome("mips", `${crash}, expect: { fault: { kind: address-load, line: 28 } }`)).toBe("passed");
    expect(await outcome("mips", `expect: { not: { status: faulted } }, ${crash}`)).toContain("the program faulted");
    expect(await outcome("mips", `${crash}, expect: { fault: overflow }`)).toContain("the fault is address-load");
  });
});

describe.each([
  ["mips", "$s1, which line 15 changed", "lines 20-21", 12],
  ["spectrum", "IX, which line 20 changed", "line 22", 4],
  ["dcpu16", "X, which line 6 changed", "lines 8-9", 2],
])("a procedure on %s", (machine, clobber, loop, depth) => {
  it("takes arguments and gives results", async () => {
    expect(
      await outcome(machine, "call: { label: double, args: [21], returns: 42 }, expect: { instructions: 2 }"),
    ).toBe("passed");
    expect(await outcome(machine, "run: { ms: 1 }, call: { label: double, args: [-1], returns: -2 }")).toBe("passed");
    expect(await outcome(machine, "call: { label: double, args: [2], returns: 5 }")).toMatch(
      /after `double\(2\)`, \S+ is 4, not 5/,
    );
  });

  it("must keep the convention", async () => {
    expect(await outcome(machine, "call: spoil")).toContain(`did not restore ${clobber}`);
    expect(await outcome(machine, "call: { label: spoil, convention: false }")).toBe("passed");
  });

  it("fails at its budget, naming the loop", async () => {
    expect(await outcome(machine, "call: { label: outer, cycles: 500 }")).toContain(`it loops in ${loop} of p.asm`);
  });

  it("can have what it calls replaced", async () => {
    const stub = "stub: { label: spin, returns: 1, when: [{ args: [7], returns: 2 }] }";
    const calls = "call: { label: outer, args: [6], returns: 1 }, call: { label: outer, args: [7], returns: 2 }";
    expect(await outcome(machine, `${stub}, ${calls}, expect: { stackDepth: ${depth} }`)).toBe("passed");
    expect(await outcome(machine, `${stub}, call: { label: outer, args: [-6], returns: 2 }`)).toContain(
      "spin(-6) returned 1",
    );
  });
});

describe("in a program of its own", () => {
  const result = async (source, steps) =>
    (
      await outcomes(
        specFrom(`version: 1\nmachine: mips\nsource: "${source}"\nscenarios: [{ name: n, steps: [${steps}] }]`),
      )
    )[0];
  const STUBBED = "jal f\\nafter: li $v0, 10\\nsyscall\\ntail: j f\\nf: b f";

  it.each([
    ["is jumped to as a tail call", "call: { label: tail, returns: 4 }"],
    ["is called itself, twice", "call: { label: f, returns: 4 }, call: { label: f, returns: 4 }"],
    ["returns to the label that is waited for", "run: { until: after }, expect: { registers: { v0: 4 } }"],
    ["is the label that is waited for", "run: { until: f }, run: { ms: 1 }, expect: { status: exited }"],
  ])("a stub %s", async (_, steps) => {
    expect(await result(STUBBED, `stub: { label: f, returns: 4 }, ${steps}`)).toBe("passed");
  });

  it("a record of calls that has overflowed does not vouch for what never came", async () => {
    const source = "li $t0, 100001\\nl: li $v0, 30\\nsyscall\\naddi $t0, $t0, -1\\nbnez $t0, l\\nli $v0, 10\\nsyscall";
    const steps = "run: { until: { status: exited }, cycles: 1000000 }, expect: { calls: { never: [10] } }";
    expect(await result(source, steps)).toContain("check them more often");
  });

  it("a failure says that the program waits for input", async () => {
    expect(await result("li $v0, 5\\nsyscall", "run: { ms: 1 }, expect: { console: x }")).toContain(
      "waiting for input at",
    );
  });
});

it("notices a stack pointer that is not put back", async () => {
  expect(await outcome("mips", "call: leak")).toContain("did not restore $sp, which line 18 changed");
});

it("writes a golden picture, and then holds the screen to it", async () => {
  const written = {};
  const steps = "run: { ms: 1 }, expect: { picture: hi.png }";
  expect(await outcome("dcpu16", steps)).toContain("--update");
  await outcome("dcpu16", steps, { writePicture: (path, png) => Object.assign(written, { [path]: png }) });
  expect(await outcome("dcpu16", steps, { files: hostWith(written) })).toBe("passed");

  const writePicture = () => expect.unreachable();
  const waited = "expect: { not: { picture: hi.png } }, run: { until: { picture: hi.png } }";
  expect(await outcome("dcpu16", waited, { files: hostWith(written), writePicture })).toBe("passed");

  const picture = decodePng(written["hi.png"]);
  picture.pixels.fill(200, (3 * picture.width + 5) * 4, (3 * picture.width + 7) * 4);
  expect(await outcome("dcpu16", steps, { files: hostWith({ "hi.png": encodePng(picture) }) })).toContain(
    "2 pixels differ from hi.png, from (5, 3) to (6, 3)",
  );
});

it("finds the lines that never ran", async () => {
  const coverage = new Coverage();
  await outcome("dcpu16", "run: { ms: 1 }, call: double", { coverage });
  expect(coverage.report()).toEqual([{ file: "p.asm", lines: 13, missed: [6, 7, 8, 9, 10, 11, 12, 13] }]);
});

describe("files", () => {
  const [, example] = /## Files\n.*?```yaml\n(.*?)scenarios:/s.exec(projectFile("docs/specs.md"));
  const copied = async (files, expected, top = "") => {
    const steps = `[run: { until: { status: exited } }, expect: { files: ${expected} }]`;
    return (
      await outcomes(specFrom(`${example}${top}\nscenarios: [{ name: it, files: ${files}, steps: ${steps} }]`))
    )[0];
  };

  it.each([
    ["{ in.txt: 1.50 }", "{ ./out.txt: 1.50 }", "passed"],
    ['{ in.txt: "a\\r\\nb" }', '{ out.txt: { equals: "a\\nb", matches: ^a } }', "passed"],
    ["{ in.txt: 1.50 }", "{ out.txt: 1.5 }", "out.txt differs from line 1, column 4"],
    ["{ in.txt: ab }", "{ out.txt: { contains: c } }", 'out.txt does not contain "c"'],
    ["{ in.txt: ab }", "{ in.txt: ab }", "the program has not written in.txt"],
  ])("%s gives %s: %s", async (files, expected, message) => {
    expect(await copied(files, expected)).toContain(message);
  });

  it("come from the spec, unless the scenario has its own", async () => {
    expect(await copied("{ other.txt: b }", "{ out.txt: a }", "files: { in.txt: a }")).toBe("passed");
    expect(await copied("{ in.txt: b }", "{ out.txt: b }", "files: { in.txt: a }")).toBe("passed");
  });

  it("cannot be expected of a machine that has none", async () => {
    expect(await outcome("dcpu16", "expect: { files: { a: b } }")).toContain("write no files");
  });
});
