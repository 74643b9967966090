import type { Cpu } from "../../cores/cpu.ts";
import type { Machine, TapeCommand } from "../../cores/machine.ts";

/** Everything that the outside can do to a machine. A run is its job and a list of these. */
export type Input =
  | { kind: "key"; key: string; down: boolean }
  | { kind: "text"; text: string }
  | { kind: "close" }
  | ({ kind: "tape" } & TapeCommand)
  | { kind: "register"; name: string; value: number }
  | { kind: "memory"; address: number; units: number[]; bank?: number }
  | { kind: "call"; target: number; returnTo: number }
  | { kind: "return" };

export type TimedInput = Input & { cycle: number };

/** It reaches into the machine, as no keyboard could. */
export function isEdit({ kind }: Input): boolean {
  return kind !== "key" && kind !== "text" && kind !== "close" && kind !== "tape";
}

export function applyInput(machine: Machine, input: Input): void {
  const { console, cpu } = machine;
  switch (input.kind) {
    case "key":
      machine.setKey(input.key, input.down);
      break;
    case "text":
      console?.feed(input.text);
      break;
    case "close":
      if (console) console.closed = true;
      break;
    case "tape":
      machine.tape?.control(input);
      break;
    case "register":
      cpu?.setRegister(input.name, input.value);
      break;
    case "memory":
      for (let at = 0; at < input.units.length; at++) cpu?.poke(input.address + at, input.units[at], input.bank);
      break;
    case "call":
      cpu?.call(input.target, input.returnTo);
      break;
    case "return":
      if (cpu) returnFromCall(cpu);
      break;
  }
}

/** Leaves the procedure that has just been entered. */
function returnFromCall(cpu: Cpu): void {
  const [frame] = cpu.calls.frames();
  if (!frame) return;
  const { stackPointer, returnRegister } = cpu.architecture.convention;
  if (!returnRegister) cpu.setRegister(stackPointer, cpu.register(stackPointer) + cpu.architecture.wordUnits);
  cpu.setRegister(cpu.architecture.programCounter, returnRegister ? cpu.register(returnRegister) : frame.returnTo);
  cpu.calls.leave(cpu.pc);
}
