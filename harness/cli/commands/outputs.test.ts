import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith, retrobench } from "../../testing/command.ts";

const FILES = {
  "a.s": '.include "lib.inc"\nli $v0, 10\nsyscall\n',
  "lib.inc": "nop\n",
  "b.s": "nop\n",
  "base.yaml": "version: 1\nprogram: a.s\nscenarios: [{ name: n, steps: [run: { ms: 1 }] }]\n",
  "spec.yaml": "version: 1\nextends: base.yaml\nscenarios: [{ name: m, steps: [run: { ms: 1 }] }]\n",
  "game.z80": " halt\n",
};
/** It opens a file whose name it works out, so it is given its whole folder. */
const OPENS_FILES = "move $a0, $gp\nli $a1, 0\nli $a2, 0\nli $v0, 13\nsyscall\n";

const run = (line, cwd) => retrobench(line.split(" "), { cwd });

test.each([
  "asm a.s -o a.s",
  "asm a.s -o ./lib.inc",
  "asm game.z80 -o game.z80",
  "disasm a.s -o a.s",
  "run a.s --screenshot a.s",
  "run spec.yaml --ms 1 --gif spec.yaml",
  "run game.z80 --wav game.z80",
  "run game.z80 --save game.z80",
  "test spec.yaml --junit base.yaml",
  "test spec.yaml --junit a.s",
  "test --junit spec.yaml base.yaml",
  "compare a.s b.s --csv b.s",
  "compare --csv b.s a.s",
  "explore spec.yaml --moves 10 --cover base.yaml",
  "students-copy spec.yaml --out base.yaml",
])("`%s` is refused, and changes no file", async (line) => {
  const cwd = folderWith(FILES);
  expect(await run(line, cwd)).toMatchObject({ status: 2, stderr: expect.stringContaining("that would replace") });
  for (const [name, text] of Object.entries(FILES)) expect(readFileSync(join(cwd, name), "utf8")).toBe(text);
});

test.each([
  ["run game.z80 --screenshot out --gif ./out", "two outputs to ./out"],
  ["run game.z80 --wav out.sna --save out.sna", "two outputs to out.sna"],
  ["explore base.yaml --moves 10 --out a.yaml --cover a.yaml", "two outputs to a.yaml"],
  ["run game.z80 --screenshot a.png --save b.s/a.sna", "a part of the path is not a folder"],
  ["run game.z80 --screenshot a.png --save a.tap", "this machine saves only .sna, .z80, .szx or .scr"],
  ["run base.yaml --scenario n --screenshot a.png --save a.sna", "this machine has no file format to save in"],
  ["test base.yaml --junit .", "it is a folder"],
  ["asm a.s -o ", "name is empty"],
  ["compare a.s b.s --csv ", "name is empty"],
])("`%s` is refused before any work is done", async (line, cause) => {
  const cwd = folderWith(FILES);
  expect(await run(line, cwd)).toEqual({ status: 2, stdout: "", stderr: expect.stringContaining(cause) });
  expect(readdirSync(cwd).sort()).toEqual(Object.keys(FILES).sort());
});

test.each([
  "run game.z80 --frames 1 --screenshot /dev/null --gif /dev/null",
  "asm a.s -o a.bin",
  "run a.s --screenshot a.png",
  "test base.yaml --junit report.xml",
  "test base.yaml --junit report.yaml",
  "compare a.s b.s --csv out.csv",
  "explore base.yaml --moves 10 --jobs 1 --cover cover.yaml",
])("`%s` replaces its own earlier output, even beside a program that opens files", async (line) => {
  const cwd = folderWith({ ...FILES, "a.s": OPENS_FILES });
  for (const _ of [1, 2]) expect(await run(line, cwd)).toMatchObject({ status: 0 });
});

test("a snapshot can be saved over itself, and a scenario's screenshot over its expected picture", async () => {
  const steps = "[run: { frames: 1 }, expect: { picture: a.png }]";
  const cwd = folderWith({
    ...FILES,
    "s.yaml": `version: 1\nprogram: game.z80\nscenarios: [{ name: n, steps: ${steps} }]`,
  });
  for (const line of [
    "asm game.z80 -o game.sna",
    "run game.sna --frames 1 --save game.sna",
    "test s.yaml --update",
    "run s.yaml --scenario n --screenshot a.png",
  ])
    expect(await run(line, cwd), line).toMatchObject({ status: 0 });
});
