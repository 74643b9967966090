// Runs a C program here and under qemu-user, with the same arguments, input and files.
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { filesFrom } from "../../support/files.ts";

export const ARGUMENTS = ["first", "last"];
const STDIN = "Zoë 2.5 3\n10 20\n12 the rest.";
const GIVEN = "one\ntwo\n";

export async function runToEnd(program) {
  const machine = await program.start({ seed: 1, disk: filesFrom({ "given.txt": GIVEN }) });
  machine.console.feed(STDIN);
  machine.console.closed = true;
  machine.runUntil(20_000_000);
  expect(machine.fault).toBeUndefined();
  return { stdout: machine.console.text, status: machine.exitCode };
}

export function underQemu({ qemu, folder }) {
  writeFileSync(join(folder, "given.txt"), GIVEN);
  const { stdout, status } = spawnSync(qemu, ["program", ...ARGUMENTS], {
    cwd: folder,
    input: STDIN,
    encoding: "utf8",
  });
  expect(stdout).not.toBe("");
  return { stdout, status };
}
