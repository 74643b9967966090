import { CONSOLE_SERVICES } from "./console.ts";
import { DIALOG_SERVICES } from "./dialogs.ts";
import { FILE_SERVICES } from "./files.ts";
import type { Guest } from "./guest.ts";
import { MIDI_SERVICES } from "./midi.ts";
import { PROCESS_SERVICES } from "./process.ts";
import { RANDOM_SERVICES } from "./random.ts";
import type { Services } from "./service.ts";

/** By their numbers in MARS 4.5. No service knows its own number, so another CPU may list them under other ones. */
export const MARS_SERVICES: Services = {
  ...CONSOLE_SERVICES,
  ...PROCESS_SERVICES,
  ...FILE_SERVICES,
  ...MIDI_SERVICES,
  ...RANDOM_SERVICES,
  ...DIALOG_SERVICES,
};

/** Carries out the service that the program asks for, or returns false if it must wait. `retry` says that it has waited. */
export function dispatch(services: Services, guest: Guest, retry: boolean): boolean {
  const { registers, convention } = guest;
  const number = registers[convention.number];
  const service = services[number];
  if (!service) {
    convention.unknown(guest, number);
    return true;
  }
  const slots = convention.arguments;
  const args = [registers[slots[0]], registers[slots[1]], registers[slots[2]], registers[slots[3]]];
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
