import { readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { ROOT } from "../testing/command.ts";
import { hostWith } from "../testing/specs.ts";
import { loadLesson } from "./lesson.ts";
import { auditLesson } from "./marking.ts";

test.each(readdirSync(join(ROOT, "games/lessons")))(
  "in %s, the answers are the machine's, the solution passes and the starting point fails",
  async (folder) => {
    const lesson = loadLesson(`games/lessons/${folder}/lesson.md`, hostWith());
    const blocks = lesson.parts.flatMap((part) => part.blocks);
    expect(blocks.some(({ kind }) => kind === "predict")).toBe(true);
    expect(blocks.some(({ exercise }) => exercise)).toBe(true);
    expect(await auditLesson(lesson)).toEqual([]);
  },
);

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

  test("it needs a title", () => {
    expect(() => open("text", "")).toThrow("begins with its title");
  });
});
