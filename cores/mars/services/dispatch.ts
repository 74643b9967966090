import { Register } from "../../mips/isa/registers.ts";
import { Exception } from "../cpu/exception.ts";
import { CONSOLE_SERVICES } from "./console.ts";
import { DIALOG_SERVICES } from "./dialogs.ts";
import { FILE_SERVICES } from "./files.ts";
import type { Guest } from "./guest.ts";
import { MIDI_SERVICES } from "./midi.ts";
import { PROCESS_SERVICES } from "./process.ts";
import { RANDOM_SERVICES } from "./random.ts";
import type { Services } from "./service.ts";

/** Those of MARS 4.5. A host may add its own. */
export const MARS_SERVICES: Services = {
  ...CONSOLE_SERVICES,
  ...PROCESS_SERVICES,
  ...FILE_SERVICES,
  ...MIDI_SERVICES,
  ...RANDOM_SERVICES,
  ...DIALOG_SERVICES,
};

export function isTetrisService(number: number): boolean {
  return number >= 100 && number <= 107;
}

/** Carries out the syscall that `$v0` names, or returns false if it must wait. `retry` says that it has waited. */
export function dispatch(services: Services, guest: Guest, retry: boolean): boolean {
  const { registers } = guest;
  const number = registers[Register.v0];
  const service = services[number];
  if (!service) {
    const hint = isTetrisService(number)
      ? "syscalls 100 to 107 belong to the Tetris host: set the option `host` to `tetris`"
      : "`$v0` chooses the service, and some syscalls overwrite it: set it just before each one, as in `li $v0, 1`";
    throw new Exception("syscall", `there is no syscall ${number}`, hint);
  }
  const args = [registers[Register.a0], registers[Register.a1], registers[Register.a2], registers[Register.a3]];
  if (service.prompt && !retry) guest.console.write(service.prompt(guest, args[0]));
  if (service.mustWait?.(guest, args[0], args[1], args[2])) return false;
  guest.listener?.({
    kind: "call",
    cycle: guest.cycles,
    number,
    name: service.name,
    args: args.slice(0, service.args),
  });
  service.run(guest, args[0], args[1], args[2], args[3]);
  return true;
}
