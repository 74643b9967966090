import type { GdbRegister, GdbTarget } from "../../cores/gdb-target.ts";
import type { Emulator } from "../emulator/emulator.ts";
import { UsageError } from "../errors.ts";
import { fromHex, toHex } from "./packets.ts";

const UNAVAILABLE = "xxxxxxxx";

/** Throws a `UsageError` for a machine that GDB does not know. */
export function gdbTargetOf({ machine }: Emulator): GdbTarget {
  const target = machine.cpu?.architecture.gdb?.();
  if (target) return target;
  throw new UsageError(
    `GDB does not know the ${machine.description.title}; \`retrobench serve\` has a debugger for it`,
  );
}

/** With no operating system, GDB lets the server make single steps, and does not look for shared libraries. */
export function describeTarget({ architecture, features }: GdbTarget): string {
  const register = ({ name, words, type }: GdbRegister): string =>
    `<reg name="${name}" bitsize="${32 * words.length}" type="${type ?? "int"}"/>`;
  const parts = Object.entries(features).map(
    ([name, registers]) => `<feature name="${name}">${registers.map(register).join("")}</feature>`,
  );
  return `<?xml version="1.0"?><target version="1.0"><architecture>${architecture}</architecture><osabi>none</osabi>${parts.join("")}</target>`;
}

export function readRegister({ cpu }: Emulator, { words }: GdbRegister): string {
  const has = (word: string): boolean => cpu.architecture.registers.some(({ name }) => name === word);
  return words
    .map((word) => (has(word) ? toHex(new Uint8Array(Uint32Array.of(cpu.register(word)).buffer)) : UNAVAILABLE))
    .join("");
}

export function writeRegister(emulator: Emulator, register: GdbRegister, digits: string): void {
  const bytes = fromHex(digits);
  if (bytes.length !== 4 * register.words.length) throw new UsageError(`that is not the size of ${register.name}`);
  // An edit discards the later history, so one that changes nothing is left out.
  if (toHex(bytes) === readRegister(emulator, register)) return;
  const values = new Uint32Array(bytes.buffer);
  for (const [index, word] of register.words.entries()) emulator.setRegister(word, values[index]);
}
