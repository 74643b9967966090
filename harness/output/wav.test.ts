import { statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { launch } from "../index.ts";
import { folderWith, projectFile, retrobench } from "../testing/command.ts";
import { WavRecorder } from "./wav.ts";

async function record(settings, ms) {
  const emulator = await launch(settings);
  const recorder = new WavRecorder();
  emulator.observe({ event: (event) => recorder.hear(event) });
  while (emulator.ms < ms && emulator.machine.status === "running") {
    emulator.run({ frames: 1 });
    recorder.capture(emulator);
  }
  const file = Buffer.from(recorder.finish());
  expect([file.toString("latin1", 0, 4), file.readUInt32LE(4), file.readUInt32LE(24)]).toEqual([
    "RIFF",
    file.length - 8,
    44100,
  ]);
  expect(file.readUInt32LE(40) / 2).toBe(Math.round(emulator.ms * 44.1));
  return Array.from({ length: file.readUInt32LE(40) / 2 }, (_, index) => file.readInt16LE(44 + 2 * index));
}

/** The strongest whole frequency from `lowest` to `highest` Hz, by Fourier's sums. */
function pitch(samples, fromMs, toMs, lowest = 100, highest = 1400) {
  const part = samples.slice(fromMs * 44.1, toMs * 44.1);
  const strength = (hz) => {
    let [real, imaginary] = [0, 0];
    for (let index = 0; index < part.length; index += 4) {
      real += part[index] * Math.cos((2 * Math.PI * hz * index) / 44100);
      imaginary += part[index] * Math.sin((2 * Math.PI * hz * index) / 44100);
    }
    return Math.hypot(real, imaginary);
  };
  const strengths = Array.from({ length: highest - lowest }, (_, at) => strength(lowest + at));
  return lowest + strengths.indexOf(Math.max(...strengths));
}

const near = (found, hz) => expect(Math.abs(found / hz - 1), `${found} Hz`).toBeLessThan(0.01);

test("the ROM's beeper gives 440 Hz for a period of 8 * 964 + 236 T-states", async () => {
  const samples = await record({ machine: "spectrum", source: " ld hl,964\n ld de,200\n call 949\n jr $" }, 250);
  near(pitch(samples, 20, 220), 440);
});

test("the paging lesson's tune begins with E and G over a C, and its second bank with A", async () => {
  const samples = await record({ machine: "spectrum", source: projectFile("games/lessons/11-paging/tune.asm") }, 3800);
  near(pitch(samples, 60, 200, 200), 329.6);
  near(pitch(samples, 280, 420, 200), 392);
  near(pitch(samples, 60, 420, 100, 200), 130.8);
  near(pitch(samples, 3570, 3700, 200), 440);
});

test("the Tetris host's sound for a full row rises from F5 to A5 and C6", async () => {
  const source = "li $v0, 102\nli $a0, 2\nli $a1, 0\nsyscall\nwait: addiu $t0, $t0, 1\nj wait";
  const samples = await record({ machine: "mips", source, options: { host: "tetris" } }, 200);
  near(pitch(samples, 2, 44, 600), 698.5);
  near(pitch(samples, 52, 94, 600), 880);
  near(pitch(samples, 102, 144, 600), 1046.5);
});

test("the command writes the sound of a run, and says when there is none", async () => {
  const cwd = folderWith({ "beep.z80": " ld hl,964\n ld de,200\n call 949\n jr $", "quiet.z80": " jr $" });
  const run = (name) => retrobench(["run", name, "--ms", "100", "--wav", "out.wav"], { cwd });
  expect(await run("beep.z80")).toMatchObject({ status: 0, stderr: expect.not.stringContaining("no sound") });
  expect(Math.round(statSync(join(cwd, "out.wav")).size / 88.2)).toBeOneOf([100, 101]);
  expect((await run("quiet.z80")).stderr).toContain("out.wav: the program made no sound");
});
