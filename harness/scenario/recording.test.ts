import fc from "fast-check";
import { expect, it } from "vitest";
import { parse } from "yaml";
import { fingerprint } from "../../cores/testing/contract.ts";
import { Emulator } from "../emulator/emulator.ts";
import { KeyQueue } from "../emulator/key-queue.ts";
import { projectFile } from "../testing/command.ts";
import { hostWith, specFrom } from "../testing/specs.ts";
import { recordedOrigin } from "./recorded-origin.ts";
import { recordedSpec } from "./recording.ts";
import { ScenarioRunner } from "./runner.ts";

async function replay(yaml, files) {
  const spec = specFrom(yaml, files);
  return new ScenarioRunner(spec, { files: hostWith() }).run(spec.scenarios[0]);
}

it.each(["snake", "dcpu-tetris", "mips-tetris"])(
  "a recording of %s passes, and repeats every key at its cycle",
  async (name) => {
    const { job, controls } = specFrom(`version: 1\nextends: ${name}`);
    const moves = fc.array(fc.tuple(fc.constantFrom(...Object.values(controls)), fc.boolean(), fc.nat(15)), {
      minLength: 6,
      maxLength: 20,
    });
    const property = fc.asyncProperty(moves, fc.boolean(), async (script, wholeFrames) => {
      const emulator = await Emulator.start(job);
      const keys = new KeyQueue(emulator);
      for (const [{ key, hold = 60 }, held, frames] of script) {
        keys.press({ key, holdMs: hold, alone: true, repeats: held });
        if (!held) keys.releaseAll();
        for (let frame = 0; frame < frames; frame++) {
          keys.pump();
          emulator.run(wholeFrames ? { frames: 1 } : { ms: 17.3 });
        }
      }
      const yaml = recordedSpec(emulator, {
        name: "again",
        head: { extends: name },
        controls,
        isFrameEnd: () => wholeFrames,
      });
      const again = await replay(yaml);
      expect(again.result.failure).toBeUndefined();
      expect(again.emulator.timeline.inputs).toEqual(emulator.timeline.inputs);
      expect(fingerprint(again.emulator.machine.snapshot())).toBe(fingerprint(emulator.machine.snapshot()));
    });
    await fc.assert(property, { seed: 2611, numRuns: 3 });
  },
);

it("a recording carries an edited program, and names a dropped ROM as a file beside it", async () => {
  const source = " ld a,7\n ld (5800h),a\n halt\n";
  const files = { "my.rom": new Uint8Array(16384) };
  const { job } = specFrom("version: 1\nextends: snake\nprogram: p.asm", { "p.asm": source });
  const emulator = await Emulator.start(job);
  emulator.run({ frames: 1 });
  const played = { path: "specs/snake.yaml", title: "Snake", overrides: {}, shipped: "snake", edited: true };
  const { head, beside } = recordedOrigin({ ...job, options: { rom: "/my.rom" } }, played);
  const yaml = recordedSpec(emulator, { name: "n", head, controls: {}, isFrameEnd: () => false });
  expect([beside, (await replay(yaml, files)).result.failure]).toEqual([["my.rom"], undefined]);
});

it.each([
  ["the board", "program: game.py"],
  ["a bitmap", 'machine: mips\noptions: { host: bitmap }\nsource: "li $t0, 255\\nsw $t0, 0x10010000"'],
])("a recording of %s checks its large screen", async (_, head) => {
  const files = { "game.py": projectFile("games/esp32-tetris/main.py") };
  const emulator = await Emulator.start(specFrom(`version: 1\n${head}`, files).job);
  emulator.run({ frames: 90 });
  const yaml = recordedSpec(emulator, { name: "n", head: parse(head), controls: {}, isFrameEnd: () => false });
  expect((await replay(yaml, files)).result.failure).toBeUndefined();
  const atPowerOn = yaml.replace(/^ *- run: .*\n|^ *status: .*\n/gm, "");
  expect((await replay(atPowerOn, files)).result.failure.message).toContain("cell");
});

it("a recording keeps console input as text, and expects the output", async () => {
  const source = ".data\nb: .space 20\n.text\nla $a0, b\nli $a1, 20\nli $v0, 8\nsyscall\nli $v0, 4\nsyscall";
  const emulator = await Emulator.start(specFrom("version: 1\nprogram: echo.s", { "echo.s": source }).job);
  emulator.run({ frames: 1 });
  emulator.input("$\u007bhome}: #\n");
  emulator.run({ frames: 1 });
  const yaml = recordedSpec(emulator, {
    name: "echo",
    head: { program: "echo.s" },
    controls: {},
    isFrameEnd: () => false,
  });
  expect(yaml).not.toContain("cells");
  const again = await replay(yaml, { "echo.s": source });
  expect([again.result.failure, again.emulator.console]).toEqual([undefined, "$\u007bhome}: #\n"]);
  expect((await replay(yaml, { "echo.s": source.replace("$v0, 4", "$v0, 1") })).result.passed).toBe(false);
});
