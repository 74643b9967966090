// The board's own Python modules, and what they may ask of the host.
//
// Compiling and running a module takes virtual time. So any edit to one, even to a comment, would move every later cycle
// and spoil users' recordings and save states. Those in modules/ are the basic ones, and those in modules/full/ build on
// them: where both have a module `x`, the full one takes the name, and the basic one is `_basic_x`.

import { baseName, bytesOf } from "../support/files.ts";
import { layout } from "./firmware/layout.ts";
import type { Settings } from "./settings.ts";
import { PIN_COUNT } from "./wiring/wired.ts";

export const ROM_FOLDER = "rom";

// biome-ignore format: a table
const BASIC_CALLS = [
  "CLOCK", "SEED", "SLEEP", "IDLE", "HOLD_CALLBACKS", "CAPTURE", "FAULT", "EXIT",
  "PIN_CONFIGURE", "PIN_READ", "PIN_WRITE", "PIN_IRQ", "PWM_SET", "TIMER_SET", "TIMER_ELAPSED", "SPI_WRITE",
] as const;
// biome-ignore format: a table
const FULL_CALLS = [
  "WARN", "NATIVE", "THREAD_START", "THREAD_END", "THREAD_ID",
  "PIN_RESERVE", "ADC_READ", "DAC_WRITE", "TIMER_CHOOSE", "I2C_WRITE", "ONE_WIRE_WRITE",
] as const;

/** The modules `_calls` and `_full_calls` give each its number, under its name here. */
export const HOST_CALLS = [...BASIC_CALLS, ...FULL_CALLS];
export type HostCall = (typeof HOST_CALLS)[number];
/** Each is given its own number and then its arguments, which may be anything. */
export type HostCalls<Name extends HostCall = HostCall> = Record<Name, (args: readonly number[]) => unknown>;

const BASIC = import.meta.glob<string>("./modules/*.py", { query: "?raw", import: "default", eager: true });
const FULL = import.meta.glob<string>("./modules/full/*.py", { query: "?raw", import: "default", eager: true });

/** By path. */
export function romFiles({ modules, chip, strict }: Settings): [string, Uint8Array][] {
  const numbered = (calls: readonly HostCall[]): string =>
    calls.map((name) => `${name} = ${HOST_CALLS.indexOf(name)}\n`).join("");
  const files = new Map<string, string>();
  const add = (texts: Record<string, string>): void => {
    for (const [path, text] of Object.entries(texts)) {
      const hidden = files.get(baseName(path));
      if (hidden !== undefined) files.set(`_basic_${baseName(path)}`, hidden);
      files.set(baseName(path), text);
    }
  };
  add({ ...BASIC, "_calls.py": numbered(BASIC_CALLS) });
  if (modules === "full") {
    const constants = { CHIP: `"${chip}"`, STRICT: Number(strict), PIN_COUNT, MEMORY_BYTES: layout.framesStart };
    const lines = Object.entries(constants).map(([name, value]) => `${name} = ${value}\n`);
    add({ ...FULL, "_full_calls.py": numbered(FULL_CALLS) + lines.join("") });
  }
  return Array.from(files, ([name, text]) => [`${ROM_FOLDER}/${name}`, bytesOf(text)]);
}

// These run among the program's globals, and so define no names.

export const PRELUDE = `__import__("sys").path[:] = ["/${ROM_FOLDER}"]\n__import__("_board").prepare(globals())`;
export const THREAD_SOURCE = `__import__("_thread")._run()`;

export function mainSource(file: string): string {
  return `__import__("_board").run(${JSON.stringify(file)})`;
}

export function evaluationSource(expression: string): string {
  return `__import__("_board").evaluate(${JSON.stringify(expression)})`;
}
