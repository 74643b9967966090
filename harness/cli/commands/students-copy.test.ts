import { copyFileSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, it } from "vitest";
import { ROOT, retrobench } from "../../testing/command.ts";

const folder = mkdtempSync(join(tmpdir(), "retrobench-"));
afterAll(() => rmSync(folder, { recursive: true }));
const inFolder = (name) => join(folder, name);

it("writes a copy that tests a program for the visible points", async () => {
  const [copy, own] = [inFolder("copy.yaml"), inFolder("own.s")];
  const starter = join(ROOT, "games/mips-scores-lab/skeleton.s");
  const { stdout } = await retrobench(["students-copy", "mips-scores-lab", "--starter", starter, "--out", copy]);
  expect(stdout).toContain("3 hidden scenarios");
  expect(readFileSync(copy, "utf8")).not.toMatch(/sort_shift|random texts/);
  copyFileSync(join(ROOT, "games/mips-scores-lab/model.s"), own);
  expect((await retrobench(["test", copy, "--program", own])).stdout).toContain("80 of 80 points");
});

it("never replaces the spec, under any name", async () => {
  const yaml = "version: 1\nmachine: mips\nsource: nop\nscenarios: [{ name: n, steps: [run: { ms: 1 }] }]\n";
  writeFileSync(inFolder("spec.yaml"), yaml);
  symlinkSync(folder, inFolder("link"), "junction");
  for (const out of ["spec.yaml", "link/spec.yaml"]) {
    expect((await retrobench(["students-copy", inFolder("spec.yaml"), "--out", inFolder(out)])).stderr).toContain(
      "would replace",
    );
  }
  expect(readFileSync(inFolder("spec.yaml"), "utf8")).toBe(yaml);
});
