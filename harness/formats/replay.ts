import type { Emulator } from "../emulator/emulator.ts";
import type { TimedInput } from "../emulator/inputs.ts";
import { UsageError } from "../errors.ts";
import type { Slices } from "../slices.ts";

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

/** At power-on, with these inputs still to come. */
export function beforeInputs(inputs: readonly TimedInput[]): Past {
  return { ...POWER_ON, inputs: [...inputs], end: inputs.at(-1)?.cycle ?? 0 };
}

export function pastOf({ timeline, cycles, instructions, status }: Emulator): Past {
  const stopped = status !== "running" && status !== "halted";
  return { inputs: [...timeline.inputs], position: cycles, end: timeline.end, instructions, stopped };
}

/** Takes an emulator at power-on to the position, with the rest of the log ahead of it. False if the run turns out differently. */
export function* replay(emulator: Emulator, past: Past): Slices<boolean> {
  checkInputs(emulator, past.inputs);
  emulator.loadInputs(past.inputs, past.end);
  yield* emulator.seeking(past.position);
  if (past.stopped) emulator.reachStop();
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
