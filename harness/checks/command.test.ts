import { expect, test } from "vitest";
import { folderWith, retrobench } from "../testing/command.ts";

const COUNT = "main: jal f\nli $v0, 10\nsyscall\nf: li $s0, 9\njr $ra\n";

test("run --check shows both lines, and leaves the exit code and the output alone", async () => {
  const cwd = folderWith({ "count.s": COUNT });
  const { status, stdout, stderr } = await retrobench(["run", "count.s", "--check"], { cwd });
  expect([status, stdout]).toEqual([0, ""]);
  expect(stderr).toMatch(/^count.s:5: `f` returns without restoring `\$s0`.*\n +4 \| f: li \$s0, 9\n +5 \| jr \$ra\n/m);
});

test("--json has findings only with --check", async () => {
  const cwd = folderWith({ "count.s": COUNT });
  const findings = async (...flags) =>
    JSON.parse((await retrobench(["run", "count.s", "--json", ...flags], { cwd })).stdout).findings;
  expect(await findings()).toBeUndefined();
  expect(await findings("--check")).toMatchObject([
    { kind: "saved-register", file: "count.s", line: 5, cause: { line: 4 } },
  ]);
});
