import { Debugger } from "../debug/debugger.ts";
import type { Emulator } from "../emulator/emulator.ts";
import { numberOf } from "../emulator/expression.ts";
import { UsageError } from "../errors.ts";

/** Runs a machine at power-on to the label that a lesson starts `from`. Throws a `UsageError` if it does not get there. */
export function runToStartingPoint(emulator: Emulator, from: string | undefined): void {
  const { cpu } = emulator;
  const address = from === undefined ? cpu.pc : numberOf(from, emulator);
  if (cpu.pc === address) return;
  const debug = new Debugger(emulator);
  debug.addBreakpoint({ address });
  debug.continue({ ms: 1000 });
  if (cpu.pc !== address) throw new UsageError(`the program does not reach \`${from}\` in its first second`);
}
