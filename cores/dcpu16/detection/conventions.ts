/** Works out which early emulator's habits a program relies on. Each rule applies only where its option is left out. */
import type { Assembly, Segment } from "../../backend.ts";
import type { Options, OptionValue } from "../../options.ts";
import { RING_ADDRESS, RING_WORDS, type RingStyle } from "../devices/key-ring.ts";
import { flatten } from "../image.ts";
import { type DeviceName, type Settings, USUAL_DEVICES } from "../settings.ts";
import { devicesNamedIn, orderFitting } from "./devices.ts";
import { Trial } from "./trial.ts";

/** An option that was worked out. */
export interface Choice {
  option: string;
  value: OptionValue;
  /** Completes "because ...". */
  reason: string;
}

const TRIAL_SECONDS = 1;
/** For a program that mentions the key ring, and has not yet shown how it reads it. */
const KEY_TRIAL_SECONDS = 10;
const POLLS = 50;
const SINGLE_CELL_READS = 16;
const BROWSER_ARROWS = [0x25, 0x26, 0x27];
const DISPLAY_LAST: readonly DeviceName[] = ["clock", "keyboard", "display"];

/** `usual` is what the options come to with nothing worked out. The result has them with all that was. */
export function detectConventions(
  usual: Settings,
  options: Options,
  assembly: Assembly,
  image: readonly Segment[],
): { settings: Settings; choices: Choice[] } {
  const settings = { ...usual };
  const choices: Choice[] = [];
  const choose = <Name extends keyof Settings>(option: Name, value: Settings[Name], reason: string): void => {
    if (options[option] !== undefined) return;
    settings[option] = value;
    choices.push({ option, value: typeof value === "boolean" ? value : String(value), reason });
  };
  const words = flatten(assembly.segments);

  const named =
    usual.version === "1.7" ? devicesNamedIn(assembly).filter((each) => !usual.deviceOrder.includes(each)) : [];
  if (named.length > 0)
    choose("deviceOrder", [...usual.deviceOrder, ...named], `the program has the id of the ${named.join(" and the ")}`);

  const trial = new Trial(settings, image).runFor(TRIAL_SECONDS);
  if (words.includes(RING_ADDRESS) || words.includes(RING_ADDRESS + RING_WORDS))
    trial.runFor(KEY_TRIAL_SECONDS, () => showsHowItReadsKeys(trial, usual));

  const order = usual.version === "1.7" && options.deviceOrder === undefined && otherOrder(trial, settings, image);
  if (order) {
    choices.length = 0;
    const further = settings.deviceOrder.filter((name) => !order.devices.includes(name));
    choose("deviceOrder", [...order.devices, ...further], order.reason);
  }
  const ring = ringStyle(trial, usual);
  if (ring) choose("keyRing", ring.style, ring.reason);
  if (settings.keyRing === "cell" && BROWSER_ARROWS.every((code) => words.includes(code)))
    choose("arrows", "browser", "the program has a browser's codes for the arrow keys");
  if (trial.calls.length > 0) return { settings, choices };

  if (trial.fillsSixteenRows)
    choose("rows", 16, "the program draws as far as 0x81ff, as on the early screens with 16 rows");
  // The screen decides this for itself at each frame, since the text may come long after the trial's end.
  if (trial.showedColourlessText && options.whiteOnBlack === undefined)
    choices.push({ option: "whiteOnBlack", value: true, reason: "the program writes text with no colours" });
  return { settings, choices };
}

function otherOrder(
  trial: Trial,
  settings: Settings,
  image: readonly Segment[],
): { devices: readonly DeviceName[]; reason: string } | undefined {
  if (!trial.usedHwq) {
    const devices = orderFitting(trial.calls);
    return devices && { devices, reason: "that fits the commands that the program sends to fixed indexes" };
  }
  const commandsDisplay = ({ calls }: Trial, order: readonly DeviceName[]): boolean =>
    calls.some(({ index, a }) => order[index] === "display" && a === 0);
  if (trial.calls.some(({ index }) => settings.deviceOrder[index] === "display")) return undefined;
  const deviceOrder = [...DISPLAY_LAST, ...settings.deviceOrder.slice(USUAL_DEVICES.length)];
  const second = new Trial({ ...settings, deviceOrder }, image).runFor(TRIAL_SECONDS);
  const reason = "the program searches for the display, and does not notice one at index 0";
  return commandsDisplay(second, deviceOrder) ? { devices: DISPLAY_LAST, reason } : undefined;
}

function usesKeyboardDevice({ calls }: Trial): boolean {
  return calls.some(({ index }) => USUAL_DEVICES[index] === "keyboard");
}

function showsHowItReadsKeys(trial: Trial, usual: Settings): boolean {
  const usesSecondSlot = usual.version === "1.1" && trial.ringReads[1] > 0;
  return usesSecondSlot || trial.storedInRing || usesKeyboardDevice(trial) || ringStyle(trial, usual) !== undefined;
}

/** Undefined if the version's usual way will do. */
function ringStyle(trial: Trial, { version }: Settings): { style: RingStyle; reason: string } | undefined {
  const { ringReads, readsSinceKey = 0, storedInRing, storedInPointer } = trial;
  const slotReads = Math.max(...ringReads.slice(0, RING_WORDS));
  if (storedInRing || usesKeyboardDevice(trial)) return undefined;
  if (ringReads[RING_WORDS] >= POLLS && slotReads < POLLS && !storedInPointer)
    return { style: "pointer", reason: "the program waits for the address of a key at 0x9010" };
  if (version === "1.7")
    return slotReads >= POLLS
      ? { style: "ring", reason: "the program waits for keys at 0x9000, as on 1.1" }
      : undefined;
  const keepsToFirst = readsSinceKey >= SINGLE_CELL_READS && ringReads[1] === 0;
  return keepsToFirst ? { style: "cell", reason: "the program looks for every key at 0x9000" } : undefined;
}
