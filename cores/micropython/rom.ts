import { baseName, bytesOf } from "../support/files.ts";

export const ROM_FOLDER = "rom";

/** What Python may ask of the host. The module `_calls` gives each its number, under its name here. */
export const HOST_CALLS = [
  "CLOCK",
  "SEED",
  "SLEEP",
  "IDLE",
  "HOLD_CALLBACKS",
  "CAPTURE",
  "FAULT",
  "EXIT",
  "PIN_CONFIGURE",
  "PIN_READ",
  "PIN_WRITE",
  "PIN_IRQ",
  "PWM_SET",
  "TIMER_SET",
  "TIMER_ELAPSED",
  "SPI_WRITE",
] as const;

export type HostCall = (typeof HOST_CALLS)[number];

const MODULES = import.meta.glob<string>("./modules/*.py", { query: "?raw", import: "default", eager: true });

/** The board's own Python modules, by path. */
export function romFiles(): [string, Uint8Array][] {
  const calls = HOST_CALLS.map((name, number) => `${name} = ${number}\n`).join("");
  const modules = Object.entries({ ...MODULES, "_calls.py": calls });
  return modules.map(([path, text]) => [`${ROM_FOLDER}/${baseName(path)}`, bytesOf(text)]);
}

// These three run among the program's globals, and so define no names.

export const PRELUDE = `__import__("sys").path[:] = ["/${ROM_FOLDER}"]\n__import__("_board").prepare(globals())`;

export function mainSource(file: string): string {
  return `__import__("_board").run(${JSON.stringify(file)})`;
}

export function evaluationSource(expression: string): string {
  return `__import__("_board").evaluate(${JSON.stringify(expression)})`;
}
