/** `retrobench mars`: what is MARS's own. Grading scripts match its words, so they are kept to the letter. */
import type { Fault } from "../../../cores/machine.ts";
import { doubleText, floatText } from "../../../cores/mars/java/print.ts";
import { contains, LAYOUTS, type MemoryLayout } from "../../../cores/mars/memory-map.ts";
import { findInstruction, readField } from "../../../cores/mips/isa/instructions.ts";
import { REGISTER_NAMES } from "../../../cores/mips/isa/registers.ts";
import { hex, hexDigits } from "../../../cores/support/numerals.ts";
import type { Emulator } from "../../emulator/emulator.ts";
import { type NumberFormat, type ShownRegister, unsignedNumber } from "./options.ts";
import { addressText, asciiText, exceptionLine, syscallText, TERMINATED, wordAt, wordText } from "./report.ts";
import type { Ending, Simulator } from "./simulator.ts";
import { standIn } from "./stand-in.ts";

const MARS: Simulator = {
  name: "MARS",
  machine: "mips",
  banner: "MARS 4.5  Copyright 2003-2014 Pete Sanderson and Kenneth Vollmar\n",
  usage: `Usage: retrobench mars [OPTIONS] FILE... [pa ARGUMENT...]

Stands in for \`java -jar Mars.jar\` in grading scripts, with MARS 4.5's options, output and exit codes.`,
  ownHelp: "  t0, $8, f12       print a register at the end     db      delay slots",
  ownSwitches: ["db"],
  ownOptions: (switches) => ({ dialect: "mars", delaySlots: switches.has("db") }),
  layoutOf: (name) => LAYOUTS[name],
  registerNamed,
  registerLine: (emulator, { label, name }, format, brief) =>
    `${brief ? "" : `${label}\t`}${registerText(emulator, name, format)}`,
  exitServices: [10, 17],
  closingServices: [],
  count: countFetches,
  faultReport: (emulator, fault) => `${faultLine(emulator, fault)}\n${TERMINATED}`,
  farewells: {},
  blankLine: true,
};

/** Returns the exit code. */
export function mars(args: string[]): Promise<number> {
  return standIn(MARS, args);
}

function registerNamed(written: string): ShownRegister | undefined {
  const word = written.replace(/^\$/, "");
  const name = /^f([12]?\d|3[01])$/.test(word)
    ? word
    : REGISTER_NAMES.find((each, number) => each === word || number === unsignedNumber(word));
  return name === undefined ? undefined : { label: `$${word}`, name };
}

/** MARS counts fetches from user text, but not one that repeats the last. */
function countFetches(emulator: Emulator, { text }: MemoryLayout): (ending?: Ending) => number {
  let [fetches, lastFetch] = [0, -1];
  const fetch = (address: number): void => {
    if (!contains(text, address) || address === lastFetch) return;
    lastFetch = address;
    fetches++;
  };
  emulator.observe({ execute: fetch });
  return (ending) => {
    if (ending === "dropped off") fetch(emulator.cpu.pc);
    return fetches;
  };
}

function faultLine(emulator: Emulator, fault: Fault): string {
  if (fault.kind === "bad-pc") return `Error in : invalid program counter value: ${hex(emulator.cpu.pc, 8)}\n`;
  return exceptionLine(emulator, fault, faultText(emulator, fault));
}

function faultText(emulator: Emulator, { kind, message }: Fault): string {
  const word = wordAt(emulator, emulator.cpu.pc);
  switch (kind) {
    case "overflow":
      return "arithmetic overflow";
    case "trap":
      return "trap";
    case "break": {
      const code = readField("code", word);
      return `break instruction executed; ${code ? `code = ${code}` : "no code given"}.`;
    }
    case "address-load":
    case "address-store":
      return accessText(kind === "address-load", message) + hex(emulator.register("vaddr"), 8);
    case "odd-register":
      return `${oddRegisters(word)} must be even-numbered`;
    case "syscall":
      return syscallText(emulator.register("v0") | 0, emulator.register("a0") | 0, message);
    default:
      return message;
  }
}

function accessText(loading: boolean, message: string): string {
  return addressText(loading, message, (size) =>
    size === 8
      ? "address not aligned on doubleword boundary "
      : `${loading ? "fetch" : "store"} address not aligned on ${size === 2 ? "half" : ""}word boundary `,
  );
}

function oddRegisters(word: number): string {
  const { name = "", fields = [] } = findInstruction(word) ?? {};
  if (/^(cvt\.d|ldc1|sdc1)/.test(name)) return "first register";
  if (/\.[sw]\.d$/.test(name)) return "second register";
  return fields.includes("fd") && fields.includes("ft") ? "all registers" : "both registers";
}

/** An even FPU register is followed by the double that it is half of. */
function registerText(emulator: Emulator, name: string, format: NumberFormat): string {
  const low = emulator.register(name);
  const number = /^f\d/.test(name) ? Number(name.slice(1)) : undefined;
  if (number === undefined) return wordText(low, format);
  const isPair = number % 2 === 0;
  const high = isPair ? emulator.register(`f${number + 1}`) : 0;
  const { buffer } = Uint32Array.of(low, high);
  const both = {
    hex: [hex(low, 8), hex(high, 8) + hexDigits(low, 8)],
    dec: [floatText(new Float32Array(buffer)[0]), doubleText(new Float64Array(buffer)[0])],
    ascii: [asciiText(low), asciiText(high) + asciiText(low)],
  }[format];
  return isPair ? both.join("\t") : both[0];
}
