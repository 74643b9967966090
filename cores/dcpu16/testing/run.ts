import { build, start } from "../../testing/start.ts";
import { dcpu16 } from "../backend.ts";

export const SEEDED = { seed: 1802 };

export function boot(source, options = {}) {
  return start(dcpu16, source, { options: { version: "1.7", ...options } });
}

/** Runs until the program halts or faults, or for `cycles`. */
export async function run(source, options = {}, cycles = 1_000_000) {
  const machine = await boot(source, options);
  machine.runUntil(cycles);
  return machine;
}

export function registers(machine, names) {
  return names.split(" ").map((name) => machine.cpu.register(name));
}

export function memory(machine, address, count) {
  return Array.from({ length: count }, (_, index) => machine.cpu.peek(address + index));
}

export function tap(machine, ...keys) {
  for (const key of keys) {
    machine.setKey(key, true);
    machine.setKey(key, false);
  }
}

/** The image from address 0. Throws if the source has errors. */
export function wordsOf(source, version = "1.7", files = {}) {
  const program = build(dcpu16, source, { options: { version }, files });
  if (!program.ok) throw new Error(JSON.stringify(program.diagnostics));
  return program.segments.flatMap(({ address, data }) => [...new Array(address).fill(0), ...data]);
}
