import { describe, expect, it } from "vitest";
import { withSettings } from "./comparison.ts";
import { findDivergence } from "./divergence.ts";
import { describeDivergence } from "./figures.ts";
import { measure } from "./measure.ts";
import { Stepper } from "./stepper.ts";
import { shipped, written } from "./testing/comparisons.ts";

const pair = (extension, a, b) =>
  written(`version: 1\ncontenders: [{ program: a.${extension} }, { program: b.${extension} }]`, {
    [`a.${extension}`]: a,
    [`b.${extension}`]: b,
  });
const diverge = async (...given) => (await measure(pair(...given))).divergences[0];
const printing = (text, before = "") => `.data\n${before}\nm: .asciiz "${text}"\n.text\nla $a0, m\nli $v0, 4\nsyscall`;

describe("what two programs give", () => {
  it("differs in what they print", async () => {
    expect(await diverge("s", printing("PASS"), printing("FAIL"))).toMatchObject({
      kind: "output",
      sides: [{ line: 7, effect: 'prints "PASS"' }, { effect: 'prints "FAIL"' }],
      outcomes: [{ what: "output", values: ['"PASS"', '"FAIL"'] }],
    });
  });

  it("differs in the exit code, also beyond the instructions that are followed", async () => {
    const exiting = (code) => `li $t0, 60000\nl: addi $t0, $t0, -1\nbnez $t0, l\nli $a0, ${code}\nli $v0, 17\nsyscall`;
    const found = await diverge("s", exiting(0), exiting(3));
    expect(found.outcomes).toEqual([{ what: "exit code", values: ["0", "3"] }]);
    expect(describeDivergence(found)).toMatch(/first 100,000 instructions, but differ in their exit code$/);
  }, 60_000);

  it("differs on the screen", async () => {
    const drawing = (cell) => `SET [0x8000], ${cell}\nSUB PC, 1`;
    expect((await diverge("dasm16", drawing(0xf041), drawing(0xf042))).outcomes).toMatchObject([{ what: "screen" }]);
  });

  it("depends on the console input that they are given", async () => {
    const adding = (operand) => `li $v0, 5\nsyscall\nadd $a0, $v0, ${operand}\nli $v0, 1\nsyscall`;
    const report = await measure(withSettings(pair("s", adding("$v0"), adding("$zero")), { stdin: "21\n" }));
    expect(report.divergences[0].outcomes).toEqual([{ what: "output", values: ['"42"', '"21"'] }]);
  });
});

describe("a label that has moved", () => {
  const walk = (before) =>
    `.data\n${before}\nt: .word 1, 2\n.text\nla $t0, t\nli $t1, 4\nlw $t2, t($t1)\nla $t3, t+8\nsw $t2, 0($t0)`;
  const indexed = (before) => `SET I, 1\nSET A, [t+I]\nSET [t+I], 7\nSET B, t\nSUB PC, 1\n${before}\n:t DAT 1, 2`;

  it.each([
    ["s", printing("same"), printing("same", "n: .word 0")],
    ["s", walk(""), walk("n: .word 0")],
    ["s", walk(""), walk("n: .space 100000")],
    ["dasm16", indexed(""), indexed(":n DAT 0")],
  ])("is no divergence (%#)", async (...given) => {
    expect(await diverge(...given)).toMatchObject({ kind: "none", complete: true, outcomes: [] });
  });
});

it("finds each next difference once, and lines the programs up again after a detour", async () => {
  const program = (value, extra, last) =>
    `li $t0, 3\nl: li $t1, ${value}\naddi $t0, $t0, -1\nnop\nbnez $t0, l\n${extra}\nli $t2, 1\nli $t3, 1\nli $t4, 1\nli $t5, ${last}\nli $v0, 10\nsyscall`;
  const { contenders } = pair("s", program(1, "", 1), program(2, "li $t7, 1", 2));
  const found = [];
  for (const skip of [0, 1, 2, 3]) found.push(await findDivergence(...contenders, undefined, skip));
  expect(found.slice(0, 3).map(({ sides }) => sides.map(({ line }) => line).join())).toEqual(["2,2", "7,6", "10,10"]);
  expect(describeDivergence(found[3])).toBe("a.s and b.s have no further difference");
});

it.each([1, 3, 7, 20])("lines the CPUs up at the next mark after %i single instructions", async (count) => {
  const positions = await new Stepper(shipped("gcd")).goTo([...new Array(count).fill("instruction"), "mark"]);
  expect(positions[0].mark).toBeDefined();
  for (const { mark } of positions) expect(mark).toEqual(positions[0].mark);
});
