import { existsSync, readFileSync } from "node:fs";
import { start } from "../../testing/start.ts";
import { spectrum } from "../backend.ts";

export const FRAME = 69888;

const OPENSE = "/usr/share/spectrum-roms/opense.rom";
/** The files that make `rom: opense` work, where Debian's opense-basic is installed. */
export const openseFiles = existsSync(OPENSE)
  ? { opense: readFileSync(OPENSE), stub: readFileSync(OPENSE.replace(".rom", "-stub.rom")) }
  : undefined;

/** A machine for statements that are split by " : ". */
export function boot(statements, options = {}, files = {}) {
  return start(spectrum, ` ${statements.replaceAll(" : ", "\n ")}\n`, { options, files });
}

export function runFrames(machine, count) {
  const target = machine.cycles + count * FRAME;
  // A second call passes the time that is left if the machine halts.
  machine.runUntil(target);
  machine.runUntil(target);
}

export function typeKeys(machine, keys) {
  for (const key of keys) {
    for (const down of [true, false]) {
      machine.setKey({ " ": "space", "\n": "enter" }[key] ?? key, down);
      machine.runUntil(machine.cycles + machine.description.tapMs * 3500);
    }
  }
}
