import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { readGame, skeletonOf } from "../benchmark/sample-class/lab.ts";
import { MISTAKES, withMistakes } from "../benchmark/sample-class/mistakes.ts";
import { solutionsOf } from "../benchmark/sample-class/solutions.ts";
import { assemble, launch } from "../index.ts";
import { folderWith, ROOT, retrobench } from "../testing/command.ts";

const game = readGame(ROOT);
const skeleton = skeletonOf(game);
const solutions = solutionsOf(game);

describe("the skeleton", () => {
  test("is the game with its tasks blank (to rewrite it: npx vitest run harness/grading/lab -u)", async () => {
    await expect(skeleton).toMatchFileSnapshot(join(ROOT, "games/mips-tetris-lab/skeleton.s"));
  });

  test("is source that MARS takes without a warning", () => {
    expect(assemble({ machine: "mips", source: skeleton, options: { dialect: "mars" } }).diagnostics).toEqual([]);
  });

  test("runs: the block falls and moves left, but not right", async () => {
    const emulator = await launch({ machine: "mips", source: skeleton, options: { blocks: [5] } });
    for (const key of "aad") {
      emulator.keyDown(key);
      emulator.run({ ms: 100 });
      emulator.keyUp(key);
    }
    expect(emulator.run({ ms: 2000 }).reason).toBe("budget");
    expect([emulator.read("block_x_loc")[0], emulator.read("block_y_loc")[0]]).toEqual([3, 3]);
  });
});

describe("the lab's grader", () => {
  const nameOf = ({ task, name }) => `Task ${task} ${name}`;
  let grades;
  beforeAll(async () => {
    const folder = mkdtempSync(join(tmpdir(), "retrobench-test-"));
    const flawed = Object.fromEntries(MISTAKES.map((each) => [nameOf(each), withMistakes(game, [each])]));
    for (const [name, source] of Object.entries({ game, skeleton, ...solutions, ...flawed }))
      writeFileSync(join(folder, `${name}.s`), source);
    const { stdout } = await retrobench(["grade", "mips-tetris-lab", folder, "--json"]);
    rmSync(folder, { recursive: true });
    grades = Object.fromEntries(JSON.parse(stdout).grades.map((grade) => [grade.student, grade]));
  });
  const failuresOf = (name) => grades[name].scenarios.filter(({ passed }) => !passed);

  test.each(["game", ...Object.keys(solutions)])("gives the %s solution 100 of 100", (name) => {
    expect(failuresOf(name)).toEqual([]);
    expect(grades[name]).toMatchObject({ points: 100, outOf: 100 });
  });

  test.each(Object.keys(solutions))("is right to: the %s solution plays by the rules", async (name) => {
    const program = join(folderWith({ "tetris.s": solutions[name] }), "tetris.s");
    const { status, stdout } = await retrobench(["test", "mips-tetris", "--tag", "rules", "--program", program]);
    expect(status, stdout).toBe(0);
  });

  test("runs the skeleton, and gives it nothing", () => {
    expect(grades.skeleton.error).toBeUndefined();
    expect(grades.skeleton.points).toBe(0);
  });

  test.each(MISTAKES.map((each) => [nameOf(each), each.task]))("%s: only that task loses points", (name, task) => {
    const short = grades[name].tasks.flatMap(({ points, outOf }, index) => (points < outOf ? index + 1 : []));
    expect(short).toEqual([task]);
  });

  test.each([
    ["Task 3 has no right-wall check", "allows column 9, and refuses column 10", /check_movement_valid\(8, 10, 0, 0\)/],
    ["Task 4 sets instead of adds", "adds to a byte that is already 1, which is how a game is lost", /is 1, not 2/],
    ["Task 4 clobbers $s4", "fixes the block, and keeps $s0-$s4, $s6 and $sp", /\.s:\d+: move \$s4, \$t3/],
    ["Task 5 skips row 0", "moves every row of a high pile, row 0 included", /row 1 of the grid/],
    ["Task 5 forgets syscall 107", "tells the host the row once, with syscall 107", /107\(19\)/],
  ])("%s: one scenario fails, and says why", (student, name, why) => {
    expect(failuresOf(student)).toMatchObject([{ name, explanation: expect.stringMatching(why) }]);
  });

  test("names the lines of an endless loop", () => {
    expect(failuresOf("Task 5 loops for ever")[0].explanation).toMatch(/did not return.*it loops in lines \d+-\d+/);
  });
});
