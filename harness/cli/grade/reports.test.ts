import { chmodSync, existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { folderWith, retrobench } from "../../testing/command.ts";

const SPEC = `version: 1
program: model.s
options: { link: [driver.s] }
checks: all
scenarios:
  - { name: doubles 21, points: 1, steps: [call: { label: check, args: [21], returns: 42 }] }
  - { name: SECRET-NAME, hidden: true, visibility: after_published, points: 3, steps: [call: { label: twice, args: [4177], returns: 8354 }] }
`;
const FILES = {
  "spec.yaml": SPEC,
  "model.s": ".globl twice\ntwice: add $v0, $a0, $a0 # SECRET-MODEL\njr $ra\n",
  "driver.s": ".globl check\ncheck: j twice # SECRET-DRIVER\n",
  "class/ann.s": ".globl twice\ntwice: add $v0, $a0, $t3\njr $ra\n",
};

const grade = (cwd, ...args) => retrobench(["grade", "spec.yaml", ...args, "--jobs", "1"], { cwd });
const read = (cwd, path) => readFileSync(join(cwd, path), "utf8");

describe("what a student is given", () => {
  const SECRETS = /SECRET|4177|8354/;

  test("a page of feedback has the findings, and nothing of a hidden scenario, the driver or the model", async () => {
    const cwd = folderWith(FILES);
    expect((await grade(cwd, "class", "--feedback", "pages", "--html", "all.html")).status).toBe(0);
    const page = read(cwd, join("pages", readdirSync(join(cwd, "pages"))[0]));
    expect(page).toContain("$t3");
    expect(page + read(cwd, "all.html")).not.toMatch(SECRETS);
  });

  test("Gradescope is told when to show a hidden scenario", async () => {
    const cwd = folderWith(FILES);
    await grade(cwd, "class", "--gradescope", "results.json");
    expect(read(cwd, "results.json")).not.toMatch(SECRETS);
    const { tests } = JSON.parse(read(cwd, "results.json"));
    expect(tests.map(({ visibility = "visible", max_score }) => [visibility, max_score])).toEqual([
      ["visible", 1],
      ["after_published", 3],
    ]);
  });
});

describe("the outputs", () => {
  test.each(["spec.yaml", "model.s", "class/ann.s", "model.s/grades.csv"])(
    "are refused at once if one is %s",
    async (path) => {
      const cwd = folderWith(FILES);
      const { status, stderr } = await grade(cwd, "class", "--html", "all.html", "--csv", path);
      expect([status, existsSync(join(cwd, "all.html"))]).toEqual([2, false]);
      expect(stderr).toContain(`cannot write ${path}`);
      for (const [name, text] of Object.entries(FILES)) expect(read(cwd, name)).toBe(text);
    },
  );

  test.skipIf(process.platform !== "linux")("keep their mode, and a Latin-1 file name gets its mark", async () => {
    const cwd = folderWith({ ...FILES, "grades.csv": "" });
    chmodSync(join(cwd, "grades.csv"), 0o600);
    writeFileSync(Buffer.concat([Buffer.from(`${cwd}/class/`), Buffer.from("ren\xe9.s", "latin1")]), FILES["model.s"]);
    await grade(cwd, "class", "--csv", "grades.csv");
    expect(statSync(join(cwd, "grades.csv")).mode & 0o777).toBe(0o600);
    expect(read(cwd, "grades.csv")).toMatch(/^rené,4,4,/m);
  });
});
