import type { Display } from "../../cores/display.ts";
import type { Machine } from "../../cores/machine.ts";
import { getOrAdd } from "../../cores/support/collections.ts";
import type { LiveMachine } from "../machine/live-machine.ts";
import { usesConsole } from "../machine/transcript.ts";
import { isBlack } from "../panels/formats.ts";

type Outputs = "screen" | "console" | "both";

/** What a run has once used stays on show, so that going back does not move the panels. */
const used = new WeakMap<Machine, { screen: boolean; console: boolean }>();

/** Which of the screen and the console get the room. A program that has used neither gets the console. */
export function outputsOf({ emulator: { machine }, controls }: LiveMachine): Outputs {
  if (!machine.console) return "screen";
  const seen = getOrAdd(used, machine, () => ({ screen: controls.length > 0, console: false }));
  seen.screen ||= !machine.display.mirrorsConsole && !showsNothing(machine.display);
  seen.console ||= usesConsole(machine);
  return !seen.screen ? "console" : seen.console ? "both" : "screen";
}

function showsNothing(display: Display): boolean {
  display.update();
  return isBlack(display);
}
