import type { Emulator } from "../emulator/emulator.ts";

/**
 * If a scenario's `call` has just returned, the cycle at which it entered the procedure. The machine itself is by then
 * back in the code that the call interrupted, which says nothing about a wrong result.
 */
export function enteredProcedure({ machine: { cpu }, timeline, cycles, status }: Emulator): number | undefined {
  const inputs = timeline.past();
  const call = inputs.findLast((input) => input.kind === "call");
  if (!cpu || !call || status === "faulted") return undefined;
  const { programCounter } = cpu.architecture;
  const resumed = inputs
    .slice(inputs.indexOf(call))
    .some((input) => input.cycle === cycles && input.kind === "register" && input.name === programCounter);
  return resumed || cpu.pc === call.returnTo ? call.cycle : undefined;
}
