import type { MachineDescription } from "../../cores/machine.ts";
import type { KeyPress } from "../../harness/emulator/key-queue.ts";
import { findKey, keyNamed } from "../../harness/emulator/names.ts";
import type { ControlName } from "../../harness/spec/schema.ts";
import type { Spec } from "../../harness/spec/spec.ts";

export interface BoundControl {
  name: ControlName;
  label: string;
  /** The `key` of the keyboard event that works it, and how to show that key. */
  pcKey: string;
  cap: string;
  press: KeyPress;
}

/** Each control takes the first of its PC keys that is still free, so the arrows serve any game. */
const PC_KEYS: Readonly<Record<ControlName, readonly string[]>> = {
  left: ["ArrowLeft"],
  right: ["ArrowRight"],
  up: ["ArrowUp"],
  down: ["ArrowDown"],
  rotate: ["ArrowUp", "x"],
  drop: ["ArrowDown", " "],
  pause: ["p"],
  start: ["Enter"],
};
const CAPS: Readonly<Record<string, string>> = {
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
  ArrowDown: "↓",
  " ": "Space",
  p: "P",
  x: "X",
};
const NOT_REPEATED: readonly ControlName[] = ["rotate", "pause", "start"];

/** Throws a `UsageError` for a key that the machine lacks. */
export function bindControls(controls: Spec["controls"], description: MachineDescription): BoundControl[] {
  const bound: BoundControl[] = [];
  for (const [name, choices] of Object.entries(PC_KEYS) as [ControlName, string[]][]) {
    const control = controls[name];
    if (!control) continue;
    const key = keyNamed(description, control.key);
    const pcKey = choices.find((choice) => bound.every((each) => each.pcKey !== choice)) as string;
    const repeats = description.keyboard === "characters" && !NOT_REPEATED.includes(name);
    const press = { key, holdMs: control.hold ?? description.tapMs, alone: true, repeats };
    bound.push({ name, label: control.label ?? name, pcKey, cap: CAPS[pcKey] ?? pcKey, press });
  }
  return bound;
}

/** The control that a key from `pcKeyOf` works: by its PC key, or by the machine's own. Shift and Caps Lock do not matter. */
export function controlFor(pcKey: string, bound: readonly BoundControl[]): BoundControl | undefined {
  const lower = pcKey.toLowerCase();
  return (
    bound.find((each) => each.pcKey.toLowerCase() === lower) ??
    bound.find(({ press }) => press.key === pcKey) ??
    bound.find(({ press }) => press.key.toLowerCase() === lower)
  );
}

/** What a PC key does: work a control, or else, unless `controlsOnly`, press the machine's key of the same name. */
export function pressFor(
  pcKey: string,
  bound: readonly BoundControl[],
  description: MachineDescription,
  controlsOnly = false,
): KeyPress | undefined {
  const control = controlFor(pcKey, bound);
  // The machine's own key for a control means something else, or nothing, to other games.
  if (controlsOnly) return control?.pcKey.toLowerCase() === pcKey.toLowerCase() ? control.press : undefined;
  if (control) return control.press;
  // Shift only chooses the character. As a key of its own it would spoil the chord that types that character.
  const key = pcKey === "Shift" && !description.keys.includes("shift") ? undefined : findKey(description, pcKey);
  if (key === undefined) return undefined;
  const typed = description.keyboard === "characters" && !["Shift", "Control"].includes(pcKey);
  return (
    bound.find(({ press }) => press.key === key)?.press ?? {
      key,
      holdMs: description.tapMs,
      alone: typed,
      repeats: typed,
    }
  );
}
