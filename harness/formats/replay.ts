import type { Emulator } from "../emulator/emulator.ts";
import type { TimedInput } from "../emulator/inputs.ts";
import { UsageError } from "../errors.ts";

/** What happened in a run, and where in it to stand. With its job, that is the machine's whole state. */
export interface Past {
  inputs: readonly TimedInput[];
  /** In cycles. */
  position: number;
  /** The latest cycle that had been run, which is past `position` after going back. */
  end: number;
  /** How many had run at `position`. It shows whether a replay has come to the same place. */
  instructions: number;
  /** The machine had stopped there, with a fault or for input, say. That may take no cycles. */
  stopped: boolean;
}

export const POWER_ON: Past = { inputs: [], position: 0, end: 0, instructions: 0, stopped: false };

const SLICE_MS = 8;
/** A guest may turn from sleep to hard work at any moment, so a slice is never long in virtual time either. */
const LONGEST_SLICE_FRAMES = 16;

export function pastOf({ timeline, cycles, instructions, status }: Emulator): Past {
  const stopped = status !== "running" && status !== "halted";
  return { inputs: [...timeline.inputs], position: cycles, end: timeline.end, instructions, stopped };
}

/**
 * Takes an emulator at power-on to the position, with the rest of the log ahead of it. `between` is awaited after each
 * slice, with the share that is done, and may throw to give up. False if the run has turned out differently.
 */
export async function replay(
  emulator: Emulator,
  past: Past,
  between: (done: number) => unknown = () => {},
): Promise<boolean> {
  checkInputs(emulator, past.inputs);
  emulator.timeline.load(past.inputs, past.end);
  const { cyclesPerFrame } = emulator.machine.description;
  for (let slice = cyclesPerFrame / 8; ; ) {
    const [target, started] = [Math.min(past.position, emulator.cycles + Math.ceil(slice)), performance.now()];
    emulator.seek(target);
    if (emulator.cycles < target || emulator.cycles >= past.position) break;
    slice =
      performance.now() - started > SLICE_MS ? slice / 2 : Math.min(slice * 2, LONGEST_SLICE_FRAMES * cyclesPerFrame);
    await between(emulator.cycles / past.position);
  }
  if (past.stopped && emulator.status === "running") emulator.machine.runUntil(past.position + 1);
  return emulator.cycles === past.position && emulator.instructions === past.instructions;
}

function checkInputs({ machine: { description, cpu } }: Emulator, inputs: readonly TimedInput[]): void {
  const keys = new Set(description.keys);
  const registers = new Set(cpu?.architecture.registers.map(({ name }) => name));
  const addresses = 2 ** (cpu?.architecture.addressBits ?? 0);
  for (const input of inputs) {
    const lacks =
      (input.kind === "key" && !keys.has(input.key) && `key "${input.key}"`) ||
      (input.kind === "register" && !registers.has(input.name) && `register "${input.name}"`) ||
      (input.kind === "memory" && input.address + input.units.length > addresses && `address ${input.address}`) ||
      (input.kind === "call" && Math.max(input.target, input.returnTo) >= addresses && `address ${input.target}`);
    if (lacks) throw new UsageError(`The stored input is damaged: the ${description.title} has no ${lacks}.`);
  }
}
