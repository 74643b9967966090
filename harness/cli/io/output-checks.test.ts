import { execFileSync } from "node:child_process";
import { chmodSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { folderWith } from "../../testing/command.ts";
import { writeAtomically } from "./disk.ts";
import { checkOutputs } from "./output-checks.ts";

const NOBODY = 65534;

/** Root may write to any file. */
function asOrdinaryUser(act) {
  const user = process.geteuid();
  process.seteuid(user || NOBODY);
  try {
    act();
  } finally {
    process.seteuid(user);
  }
}

describe.skipIf(process.platform === "win32")("the check of outputs", () => {
  test("lets a read-only file be replaced, unless it is to be kept", () => {
    // Only its owner may enter the run's own temporary folder.
    const folder = mkdtempSync("/tmp/retrobench-test-");
    onTestFinished(() => rmSync(folder, { recursive: true }));
    chmodSync(folder, 0o777);
    const path = join(folder, "out");
    writeFileSync(path, "old", { mode: 0o444 });
    asOrdinaryUser(() => {
      expect(() => checkOutputs([{ path, keepsReadOnly: true }])).toThrow("permission denied");
      checkOutputs([{ path }]);
      writeAtomically(path, "new");
    });
    expect(readFileSync(path, "utf8")).toBe("new");
  });

  test("lets two outputs share a pipe, but not a file", () => {
    const folder = folderWith({ file: "" });
    execFileSync("mkfifo", [join(folder, "pipe")]);
    const twice = (name) => () => checkOutputs([name, name].map((each) => ({ path: join(folder, each) })));
    expect(twice("pipe")).not.toThrow();
    expect(twice("file")).toThrow("two outputs");
  });
});
