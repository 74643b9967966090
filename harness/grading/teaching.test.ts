import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { zipOf } from "../benchmark/sample-class/class.ts";
import { readGame } from "../benchmark/sample-class/lab.ts";
import { folderWith, projectFile, ROOT, retrobench, startRetrobench } from "../testing/command.ts";

const guide = projectFile("docs/teaching.md");
const handout = projectFile("games/mips-tetris-lab/handout.md");
const specs = Array.from(guide.matchAll(/^```yaml\n(# (\S+)\n[\s\S]*?)^```/gm), ([, text, name]) => [name, text]);
const commands = `${guide}${handout}`.match(/(?<=^|`)retrobench [^`\n]+/gm);

/** What the reader is taken to have: finished work under each name that the examples use. */
function readersFolder() {
  const game = readGame(ROOT);
  const answer = parse(specs[0][1]).source;
  return folderWith({
    ...Object.fromEntries(specs.flatMap(([name, text]) => [name, `source/${name}`].map((path) => [path, text]))),
    "tetris.s": game,
    "skeleton.s": game,
    "answer.s": answer,
    "starter.s": "main: nop\nsum: jr $ra\n",
    "submission/sum.s": answer,
    "submissions/ann.s": game,
    "submissions.zip": zipOf({ "ann.s": game, "bo.s": "nop" }),
  });
}

test("every YAML block of the guide is a spec that a command tests", () => {
  expect(specs).toHaveLength(guide.split("```yaml").length - 1);
  for (const [name] of specs) expect(commands).toContain(`retrobench test ${name}`);
});

test.each(commands)("%s", async (command) => {
  const cwd = readersFolder();
  const args = command.split(" ").slice(1);
  if (args[0] === "serve") {
    const [address] = await startRetrobench([...args, "--port", "0"], { cwd }).printed(/http:\S+(?=\n)/);
    expect(address).toContain("127.0.0.1");
    return;
  }
  const { status, stdout, stderr } = await retrobench(args, { cwd });
  expect(status, stdout + stderr).toBe(0);
  expect(stdout + stderr).toMatch(args[0] === "students-copy" ? /leaves out the model answer/ : /\b(10+)( of |\/)\1\b/);
  for (const path of args.filter((each) => /\.(csv|html|json|xml)$/.test(each)))
    expect(readFileSync(join(cwd, path), "utf8")).not.toBe("");
});

test("the handout's points are the spec's", () => {
  const points = {};
  for (const each of parse(projectFile("specs/mips-tetris-lab.yaml")).scenarios)
    points[each.task] = (points[each.task] ?? 0) + each.points;
  expect(Array.from(handout.matchAll(/^\| [1-5] +\|.* (\d+) +\|$/gm), ([, each]) => Number(each))).toEqual(
    Object.values(points),
  );
});
