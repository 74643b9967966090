import { readdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { decodeText } from "../../cores/support/text.ts";
import { mainContent } from "../program/job.ts";
import { ROOT } from "../testing/command.ts";
import { hostWith } from "../testing/specs.ts";
import { loadLesson } from "./lesson.ts";
import { auditLesson, markExercise } from "./marking.ts";

const FOLDERS = readdirSync(join(ROOT, "games/lessons"), { recursive: true })
  .filter((path) => basename(path) === "lesson.md")
  .map((path) => dirname(path));

test.each(FOLDERS)(
  "in %s, the answers are the machine's, the solution passes and the starting point fails",
  async (folder) => {
    const lesson = loadLesson(`games/lessons/${folder}/lesson.md`, hostWith());
    const blocks = lesson.parts.flatMap((part) => part.blocks);
    expect(blocks.some(({ kind }) => kind === "predict")).toBe(true);
    expect(blocks.some(({ exercise }) => exercise)).toBe(true);
    expect(await auditLesson(lesson)).toEqual([]);
  },
);

test.each([
  ["1-fetch-decode-execute", "SET X, [n]\nSET A, X\nADD A, 1\nMUL A, X\nSHR A, 1\nSUB PC, 1\nn: DAT 4"],
  ["2-encodings", ".data\nsubtract: .word 0x00851023, 0x03e00008\n.text\nnop"],
  ["3-flags", " halt\nheal: ld ix,0\n ld iy,0\n add a,b\n ld c,a\n sbc a,a\n or c\n ld b,a\n ret"],
  [
    "4-stack",
    "nop\nsum_squares: addi $sp, $sp, -8\nsw $ra, 0($sp)\nsw $s0, 4($sp)\nmove $s0, $a0\nmove $a0, $a1\njal square\n" +
      "move $a0, $s0\nmove $s0, $v0\njal square\nadd $v0, $v0, $s0\nlw $s0, 4($sp)\nlw $ra, 0($sp)\naddi $sp, $sp, 8\njr $ra\n" +
      "square: mul $v0, $a0, $a0\njr $ra",
  ],
  [
    "5-screens",
    "SUB PC, 1\nplot: SET X, B\nMUL X, 32\nADD X, A\nSET J, X\nIFL A, 32\nIFL B, 12\nSET [0x8000 + J], C\nSET PC, POP",
  ],
  [
    "6-interrupts",
    (start) => start.replace("I, [ticks]", "X, [ticks]").replace("MOD I", "MOD X").replace("], I", "], X"),
  ],
  ["7-pipelines", (start) => start.replace(/.*lw {3}\$t4.*\n/, "").replace("add ", "lw $t4, 8($s0)\naddu ")],
  ["8-caches", (start) => start.replace("y:", ".space 64\ny:")],
  ["2-encodings/riscv", ".data\nsubtract: .word 0x40b005b3, 0x00b50533, 0x00008067\n.text\nnop"],
  ["8-caches/riscv", (start) => start.replace("y:", ".space 64\ny:")],
  ["9-snake", " ld hl,$5800\n ld b,32\nnext: ld a,(hl)\n and a\n jr z,skip\n dec (hl)\nskip: inc l\n djnz next\n halt"],
])("%s takes another right answer", async (folder, answer) => {
  const { parts, host } = loadLesson(`games/lessons/${folder}/lesson.md`, hostWith());
  const { spec } = parts.at(-1).machine;
  const source = typeof answer === "string" ? answer : answer(decodeText(mainContent(spec.job)).text);
  expect((await markExercise(spec, source, host)).flatMap(({ failure }) => failure?.message ?? [])).toEqual([]);
});

describe("a teacher's lesson", () => {
  const block = (kind, yaml) => `\`\`\`${kind}\n${yaml}\n\`\`\`\n`;
  const MACHINE = block("machine", "program: one.s");
  const predict = (answer, check) =>
    block(
      "predict",
      `{ question: Q, choices: [1, 2], answer: ${answer}, why: W,\n proof: [run: { cycles: 5 }, expect: ${check}] }`,
    );
  const exercise = (spec, solution) => block("exercise", `{ spec: ${spec}.yaml, solution: ${solution}.s }`);
  const wants = (value) =>
    `{ version: 1, program: one.s, scenarios: [{ name: it, steps: [run: { cycles: 5 }, expect: { registers: { t0: ${value} } }] }] }`;
  const files = { "one.s": "li $t0, 1", "two.s": "li $t0, 2", "one.yaml": wants(1), "two.yaml": wants(2) };
  const open = (body, title = "# T\n") => loadLesson("l.md", hostWith({ ...files, "l.md": title + body }));

  test("a further machine takes its section with it, and other code blocks are prose", () => {
    const { parts } = open(`a\n${MACHINE}## B\nb\n## C\n${block("text", "## not a heading")}${MACHINE}c`);
    expect(parts.map(({ blocks }) => blocks.map(({ kind, markdown }) => markdown?.slice(0, 4) ?? kind))).toEqual([
      ["a", "machine", "## B"],
      ["## C", "machine", "c"],
    ]);
  });

  test.each([
    [MACHINE + predict(2, `{ registers: { t0: "\${answer}" } }`), "l.md:5: the machine disagrees"],
    [MACHINE + predict(1, "{ registers: { t0: 1 } }"), 'also passes with the wrong choice "2"'],
    [exercise("two", "one"), 'l.md:2: the solution fails "it"'],
    [exercise("one", "one"), "the starting point already passes"],
    [block("machine", "{ program: one.s, registers: [hl] }"), "hl"],
  ])("the audit finds fault %#", async (body, problem) => {
    expect(await auditLesson(open(body))).toEqual([expect.stringContaining(problem)]);
  });

  test.each([
    [block("machine", "program: one.s\nshwo: [stack]"), /l.md:4:1: .*unknown key `shwo`/],
    [block("machine", "program: gone.s"), /l.md:3:10: .*cannot find the file/],
    [block("machine", "program: one.s\ncache: { block: 3 }"), /l.md:4:.*power of two/],
    [MACHINE + predict(3, "{ status: exited }"), /exactly one of the choices/],
    [predict(1, "{ status: exited }"), /l.md:2: a prediction needs/],
    ["```machine\nprogram: one.s", /l.md:2: this block is never closed/],
  ])("mistake %# is reported with its line", (body, message) => {
    expect(() => open(body)).toThrow(message);
  });

  test.each([
    ["indented", `1. Run this:\n${MACHINE.replace(/^(?=.)/gm, "   ")}after`],
    ["with a capital letter", `before\n${block("Machine", "program: one.s")}after`],
  ])("a block may be %s", (_, body) => {
    expect(open(body).parts[0].blocks.map(({ kind }) => kind)).toEqual(["prose", "machine", "prose"]);
  });

  test("it needs a title", () => {
    expect(() => open("text", "")).toThrow("begins with its title");
  });
});
