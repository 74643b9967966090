import { binaryDigits, hex } from "../../support/numerals.ts";
import { Exception } from "../cpu/exception.ts";
import { parseDouble, parseInteger, parseSingle, trim } from "../java/parse.ts";
import type { Guest } from "./guest.ts";
import type { Service, Services } from "./service.ts";

const NEWLINE = 10;
const QUOTED_LENGTH = 40;
const FLOAT_HINT = "it takes one number on a line, such as 1.5, -2 or 6.02e23";

export const CONSOLE_SERVICES: Services = {
  1: printing("integer", 1, (_, value) => String(value)),
  2: printing("float", 0, (guest) => guest.floatText("float")),
  3: printing("double", 0, (guest) => guest.floatText("double")),
  4: printing("string", 1, (guest, address) => guest.readString(address)),
  11: printing("character", 1, (_, code) => String.fromCharCode(code & 0xff)),
  34: printing("hexadecimal", 1, (_, value) => hex(value, 8)),
  35: printing("binary", 1, (_, value) => binaryDigits(value, 32)),
  36: printing("unsigned", 1, (_, value) => String(value >>> 0)),

  5: reading("read integer", 0, (guest, line) => {
    const hint = "it takes one decimal number on a line, from -2147483648 to 2147483647";
    guest.setResult(parseInteger(trim(line)) ?? refuse(guest, line, "an integer", hint));
  }),
  6: reading("read float", 0, (guest, line) => {
    guest.setSingle(parseSingle(line) ?? refuse(guest, line, "a float", FLOAT_HINT));
  }),
  7: reading("read double", 0, (guest, line) => {
    guest.setDouble(parseDouble(line) ?? refuse(guest, line, "a double", FLOAT_HINT));
  }),
  8: reading("read string", 2, (guest, line, buffer, size) => storeLine(guest, line, buffer, size)),
  12: reading("read character", 0, (guest, line) => {
    if (!line) refuse(guest, line, "a character", "it takes the first character of a line and ignores the rest");
    guest.setResult(line.charCodeAt(0));
  }),
};

/** A service that waits for a whole line. */
export function reading(
  name: string,
  args: number,
  use: (guest: Guest, line: string, a0: number, a1: number, a2: number) => void,
): Service {
  return {
    name,
    args,
    mustWait: ({ console }) => !console.closed && !console.pending.includes("\n"),
    run(guest, a0, a1, a2) {
      const line = guest.console.readLine();
      if (line !== undefined) return use(guest, line, a0, a1, a2);
      throw noMoreInput(guest, name);
    },
  };
}

/** As in SPIM: it takes one character, which may be a newline, and leaves the rest of the line. */
export const READ_ONE_CHARACTER: Service = {
  name: "read character",
  args: 0,
  mustWait: ({ console }) => !console.closed && !console.pending,
  run(guest) {
    if (!guest.console.pending) throw noMoreInput(guest, "read character");
    guest.setResult(guest.console.read(1).charCodeAt(0));
  },
};

function noMoreInput(guest: Guest, name: string): Exception {
  const message = `${guest.callName} (${name}) found no more input`;
  return new Exception("syscall", message, "the program reads more lines than it was given");
}

/** As much as fits, a newline if there is room, and a zero. */
export function storeLine(guest: Guest, line: string, buffer: number, size: number): void {
  if (size <= 0) return;
  const text = guest.encode(line);
  const bytes = new Uint8Array(Math.min(size, text.length + 2));
  bytes.fill(NEWLINE, 0, -1).set(text.subarray(0, size - 1));
  guest.write(buffer, bytes);
}

export function printing(what: string, args: number, text: (guest: Guest, a0: number) => string): Service {
  return { name: `print ${what}`, args, run: (guest, a0) => guest.console.write(text(guest, a0)) };
}

function refuse(guest: Guest, line: string, wanted: string, hint: string): never {
  const excerpt = line.length > QUOTED_LENGTH ? `${line.slice(0, QUOTED_LENGTH)}...` : line;
  const found = line ? JSON.stringify(excerpt) : "an empty line";
  throw new Exception("syscall", `${guest.callName} wanted ${wanted} and got ${found}`, hint);
}
