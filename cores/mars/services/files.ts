import { textOf } from "./characters.ts";
import type { Guest } from "./guest.ts";
import type { Services } from "./service.ts";

const [STDIN, STDOUT, STDERR] = [0, 1, 2];
const NEGATIVE = "the length is negative";

export const FILE_SERVICES: Services = {
  13: {
    name: "open file",
    args: 2,
    run: (guest, address, mode) => openNamed(guest, address, (path) => guest.files.open(path, mode)),
  },
  14: {
    name: "read file",
    args: 3,
    mustWait: (guest, descriptor, _, count) => waitsForInput(guest, descriptor, count),
    run(guest, descriptor, buffer, count) {
      const bytes = count < 0 ? NEGATIVE : read(guest, descriptor, count);
      if (typeof bytes !== "string") guest.write(buffer, bytes);
      answer(guest, `read descriptor ${descriptor}`, typeof bytes === "string" ? bytes : bytes.length);
    },
  },
  15: {
    name: "write file",
    args: 3,
    run(guest, descriptor, buffer, count) {
      const result = count < 0 ? NEGATIVE : write(guest, descriptor, guest.read(buffer, count));
      answer(guest, `write to descriptor ${descriptor}`, result);
    },
  },
  16: { name: "close file", args: 1, run: ({ files }, descriptor) => files.close(descriptor) },
};

/** Opens the file whose name is at an address, and answers with its descriptor. */
export function openNamed(guest: Guest, address: number, open: (path: string) => number | string): void {
  guest.chargeSlowService();
  const path = guest.readString(address);
  const result = open(path);
  const stray = typeof result === "string" && path.endsWith("\n") ? "; the name ends with a newline" : "";
  answer(guest, `open ${JSON.stringify(path.slice(0, 200))}`, stray ? result + stray : result);
}

/** Whether a read needs console input that has not come yet. */
export function waitsForInput({ console, unreadInput, files }: Guest, descriptor: number, count: number): boolean {
  const isConsole = descriptor === STDIN && !files.isOpen(descriptor);
  return isConsole && count > 0 && !console.closed && !console.pending && unreadInput.length === 0;
}

/** The console reads as a UTF-8 file, so a read may end inside a character. */
export function read(guest: Guest, descriptor: number, count: number): Uint8Array | string {
  if (descriptor !== STDIN || guest.files.isOpen(descriptor)) return guest.files.read(descriptor, count);
  const bytes = guest.unreadInput;
  const encoder = new TextEncoder();
  while (bytes.length < count && guest.console.pending) {
    const width = (guest.console.pending.codePointAt(0) ?? 0) > 0xffff ? 2 : 1;
    bytes.push(...encoder.encode(guest.console.read(width)));
  }
  return Uint8Array.from(bytes.splice(0, count));
}

function write(guest: Guest, descriptor: number, bytes: Uint8Array): number | string {
  if (descriptor !== STDOUT && descriptor !== STDERR) return guest.files.write(descriptor, bytes);
  guest.console.write(textOf(bytes));
  return bytes.length;
}

/** The program only learns -1, so its author is told why. */
export function answer(guest: Guest, attempt: string, result: number | string): void {
  if (typeof result === "string") guest.warn(`${guest.callName} could not ${attempt}: ${result}`);
  guest.setResult(typeof result === "string" ? -1 : result);
}
