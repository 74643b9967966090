import { expect, it } from "vitest";
import { block, codeFile, tap } from "../../cores/spectrum/testing/tapes.ts";
import { Emulator } from "../emulator/emulator.ts";
import { pastSchema, storedPast } from "../formats/stored-inputs.ts";
import { singleFileJob } from "../program/job.ts";
import { outcomes, specFrom } from "../testing/specs.ts";
import { recordedSpec } from "./recording.ts";

const TAPE = tap(codeFile(0x8000, [0x18, 0xfe]), block(0xff, [1]));
const HEAD = { machine: "spectrum", program: "a.tap" };
const tried = (...scenarios) => {
  const spec = { version: 1, ...HEAD, scenarios: scenarios.map((steps, index) => ({ name: `s${index}`, steps })) };
  return outcomes(specFrom(JSON.stringify(spec), { "a.tap": TAPE }));
};

it("works the tape player from a spec", async () => {
  const expecting = (tape) => ({ expect: { tape } });
  const results = await tried(
    [expecting({ block: 3, moving: false, blocks: ["Bytes: code", "Data", "Data"] })],
    [{ tape: "rewind" }, expecting({ block: 1 }), { tape: "play" }, expecting({ moving: true })],
    [{ tape: { rewind: 2 } }, expecting({ block: 3 })],
    [{ tape: { rewind: 4 } }],
  );
  expect(results).toEqual([
    "passed",
    "passed",
    expect.stringContaining("the tape's block is 2"),
    expect.stringContaining("no block 4"),
  ]);
});

it("keeps the tape's buttons in the past, in stored runs and in recordings", async () => {
  const emulator = await Emulator.start(singleFileJob("spectrum", "a.tap", TAPE), true);
  emulator.run({ frames: 2 });
  emulator.tape("rewind", 2);
  emulator.tape("play");
  emulator.run({ frames: 2 });
  const [end, state] = [emulator.cycles, emulator.machine.snapshot().deck];
  emulator.seek(1000);
  expect(emulator.machine.tape.position).toBe(2);
  emulator.seek(end);
  expect(emulator.machine.snapshot().deck).toEqual(state);

  const past = { position: end, end, instructions: 0, stopped: false, inputs: emulator.timeline.inputs };
  expect(pastSchema.parse(storedPast(past))).toEqual(past);
  const recording = recordedSpec(emulator, { name: "a", head: HEAD, controls: {}, isFrameEnd: () => true });
  expect(recording).toMatch(/tape: \{ rewind: 2 \}\s+- tape: play/);
});
