import { parseDouble, parseInteger, parseSingle, trim } from "../java/parse.ts";
import { reading, storeLine } from "./console.ts";
import type { Guest } from "./guest.ts";
import type { Service, Services } from "./service.ts";

/** The line that stands for the Cancel button. */
const CANCEL = "/cancel";
const Answer = { YES: 0, NO: 1, CANCEL: 2 } as const;
const Status = { FINE: 0, UNREADABLE: -1, CANCELLED: -2, EMPTY: -3, TOO_LONG: -4 } as const;
/** By syscall 55's kind of message. Information and questions need no heading. */
const HEADINGS: Readonly<Record<number, string>> = { 0: "Error: ", 2: "Warning: " };

/** MARS's pop-up dialogs, held on the console: the message is printed, and the answer is a line of input. */
export const DIALOG_SERVICES: Services = {
  50: {
    ...reading("confirm dialog", 1, (guest, line) => {
      const answer = trim(line).toLowerCase();
      guest.setArgument(0, /^y(es)?$/.test(answer) ? Answer.YES : /^no?$/.test(answer) ? Answer.NO : Answer.CANCEL);
    }),
    prompt: (guest, message) => `${promptAt(guest, message)}[yes/no/cancel] `,
  },
  51: numberDialog("integer", parseInteger, (guest, value) => guest.setArgument(0, value)),
  52: numberDialog("float", parseSingle, (guest, value) => guest.setSingle(value)),
  53: numberDialog("double", parseDouble, (guest, value) => guest.setDouble(value)),
  54: {
    ...reading("string dialog", 3, (guest, line, _, buffer, size) => {
      const refusal = refusalIn(line);
      if (!refusal) storeLine(guest, line, buffer, size);
      guest.setArgument(1, refusal ?? (guest.encode(line).length < size ? Status.FINE : Status.TOO_LONG));
    }),
    prompt: promptAt,
  },
  55: messageDialog("message", 2, (_, message, kind) => (HEADINGS[kind] ?? "") + message),
  56: messageDialog("integer message", 2, (_, message, value) => message + value),
  57: messageDialog("float message", 1, (guest, message) => message + guest.floatText("float")),
  58: messageDialog("double message", 1, (guest, message) => message + guest.floatText("double")),
  59: messageDialog("string message", 2, (guest, message, address) => message + guest.readString(address)),
};

function promptAt(guest: Guest, address: number): string {
  const message = guest.readString(address);
  return /\S$/.test(message) ? `${message} ` : message;
}

function refusalIn(line: string): number | undefined {
  return line === CANCEL ? Status.CANCELLED : line === "" ? Status.EMPTY : undefined;
}

export function numberDialog(
  what: string,
  parse: (line: string) => number | undefined,
  deliver: (guest: Guest, value: number) => void,
): Service {
  const service = reading(`${what} dialog`, 1, (guest, line) => {
    const value = parse(line);
    deliver(guest, value ?? 0);
    guest.setArgument(1, refusalIn(line) ?? (value === undefined ? Status.UNREADABLE : Status.FINE));
  });
  return { ...service, prompt: promptAt };
}

export function messageDialog(
  what: string,
  args: number,
  text: (guest: Guest, message: string, a1: number) => string,
): Service {
  return {
    name: `${what} dialog`,
    args,
    run: (guest, a0, a1) => guest.console.write(`${text(guest, guest.readString(a0), a1)}\n`),
  };
}
