import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { Emulator } from "../../emulator/emulator.ts";
import { replay } from "../replay.ts";
import { jobOf } from "../saved-run.ts";

export const fixturePath = (name) => fileURLToPath(new URL(`../fixtures/${name}`, import.meta.url));
export const fixture = (name) => readFileSync(fixturePath(name), "utf8");

/** What follows `run=` in the link. */
export const fixtureLink = () => fixture("link-v1.txt").trim().split("run=")[1];

/** Opens a run as the viewer does. `afterSlice` gets the share that is done, and may throw to give up. */
export async function reach(run, afterSlice?) {
  const spec = { title: run.title, controls: run.controls, job: jobOf(run) };
  const emulator = await Emulator.start(spec.job, true);
  const slices = replay(emulator, run.past);
  for (;;) {
    const { done, value: same } = slices.next();
    if (done) return { spec, emulator, same };
    await afterSlice?.(emulator.cycles / run.past.position);
  }
}
