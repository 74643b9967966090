import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith, retrobench } from "../../testing/command.ts";

const PROGRAM = "again: li $v0, 5\nsyscall\nbne $v0, 4711, again\nopen: lw $t0, 1\n";

test("a failure gives exit code 1, and a spec in another folder that fails under test", async () => {
  const cwd = folderWith({ "safe.s": PROGRAM, "out/keep.txt": "" });
  const { status, stdout } = await retrobench(
    ["explore", "safe.s", "--moves", "900", "--out", "out/found.yaml", "--json"],
    {
      cwd,
    },
  );
  expect(status).toBe(1);
  expect(JSON.parse(stdout).failures).toMatchObject([
    { kind: "fault", line: 4, spec: "out/found.yaml", confirmed: true },
  ]);
  expect(readFileSync(join(cwd, "out/found.yaml"), "utf8")).toContain("program: ../safe.s");
  expect((await retrobench(["test", "out/found.yaml"], { cwd })).status).toBe(1);
});

test("a goal gives exit code 0 and a spec that passes, which is never written over while it is explored", async () => {
  const cwd = folderWith({ "safe.s": PROGRAM });
  expect((await retrobench(["explore", "safe.s", "--reach", "{ label: open }"], { cwd })).status).toBe(0);
  expect((await retrobench(["test", "safe-found.yaml"], { cwd })).status).toBe(0);
  expect((await retrobench(["explore", "safe-found.yaml", "--out", "safe-found.yaml"], { cwd })).status).toBe(2);
});
