import { start } from "../../testing/start.ts";
import { mips } from "../backend.ts";

/** Starts a program, and collects its events in `machine.events`. Semicolons in the source stand for line ends. */
export async function boot(source, setup = {}) {
  const machine = await start(mips, source.replaceAll("; ", "\n"), setup);
  machine.events = [];
  machine.listener = (event) => machine.events.push(event);
  return machine;
}

/** Runs a program to its end, or for ten virtual seconds, with all of its input given. */
export async function run(source, { stdin = "", ...setup } = {}) {
  const machine = await boot(source, setup);
  machine.console.feed(stdin);
  machine.console.closed = true;
  machine.runUntil(20_000_000);
  return machine;
}

export function registers(machine, names) {
  return names.split(" ").map((name) => machine.cpu.register(name) | 0);
}

export function warnings(machine) {
  return machine.events.filter(({ kind }) => kind === "warning").map(({ message }) => message);
}
