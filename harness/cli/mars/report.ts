/** MARS's words for errors and results. Grading scripts match them, so they are kept to the letter. */
import { dirname, resolve } from "node:path";
import type { Diagnostic } from "../../../cores/asm/diagnostics.ts";
import type { Fault } from "../../../cores/machine.ts";
import type { MarsAssembly } from "../../../cores/mars/assembler/assemble.ts";
import { doubleText, floatText } from "../../../cores/mars/java/print.ts";
import { contains, type MemoryLayout } from "../../../cores/mars/memory-map.ts";
import { findInstruction, readField } from "../../../cores/mips/isa/instructions.ts";
import { hex, hexDigits } from "../../../cores/support/numerals.ts";
import type { Emulator } from "../../emulator/emulator.ts";
import type { NumberFormat, WordRange } from "./options.ts";

export const BANNER = "MARS 4.5  Copyright 2003-2014 Pete Sanderson and Kenneth Vollmar\n";
export const TERMINATED = "Processing terminated due to errors.";
const WORDS_PER_LINE = 4;
const ESCAPES: Readonly<Record<number, string>> = { 0: "0", 8: "b", 9: "t", 10: "n", 11: "v", 12: "f", 13: "r" };
const INPUT_KINDS: Readonly<Record<number, string>> = { 5: "integer", 6: "float", 7: "double", 12: "char" };

/** The frame is MARS's, and the message inside it is our assembler's. */
export function diagnosticLine({ severity, file, line, column, message }: Diagnostic, mainPath: string): string {
  const place = `${resolve(dirname(mainPath), file)} line ${line} column ${column}`;
  return `${severity === "error" ? "Error" : "Warning"} in ${place}: ${message}\n`;
}

export function faultLine(emulator: Emulator, fault: Fault): string {
  const pc = hex(emulator.cpu.pc, 8);
  if (fault.kind === "bad-pc") return `Error in : invalid program counter value: ${pc}\n`;
  const inMacro = (emulator.program as Partial<MarsAssembly>).macroLines?.[emulator.cpu.pc];
  const line = inMacro ? `${fault.line}->${inMacro}` : fault.line;
  const place = fault.file ? `${resolve(dirname(emulator.job.path), fault.file)} line ${line}` : "";
  return `Error in ${place}: Runtime exception at ${pc}: ${faultText(emulator, fault)}\n`;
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
      return addressText(kind === "address-load", message) + hex(emulator.register("vaddr"), 8);
    case "odd-register":
      return `${oddRegisters(word)} must be even-numbered`;
    case "syscall":
      return syscallText(emulator.register("v0") | 0, emulator.register("a0") | 0, message);
    default:
      return message;
  }
}

function addressText(loading: boolean, message: string): string {
  const size = /multiple of (\d)/.exec(message)?.[1];
  if (size === "8") return "address not aligned on doubleword boundary ";
  if (size) return `${loading ? "fetch" : "store"} address not aligned on ${size === "2" ? "half" : ""}word boundary `;
  if (!message.includes("text segment")) return "address out of range ";
  return `Cannot ${loading ? "read directly from" : "write directly to"} text segment!`;
}

function oddRegisters(word: number): string {
  const { name = "", fields = [] } = findInstruction(word) ?? {};
  if (/^(cvt\.d|ldc1|sdc1)/.test(name)) return "first register";
  if (/\.[sw]\.d$/.test(name)) return "second register";
  return fields.includes("fd") && fields.includes("ft") ? "all registers" : "both registers";
}

function syscallText(number: number, a0: number, message: string): string {
  if (message.startsWith("there is no syscall")) return `invalid or unimplemented syscall service: ${number} `;
  if (message.includes(" wanted ")) return `invalid ${INPUT_KINDS[number]} input (syscall ${number})`;
  if (number === 42) return "Upper bound of range cannot be negative (syscall 42)";
  if (number !== 9) return message;
  return `request (${a0}) ${a0 < 0 ? "is negative heap amount" : "exceeds available heap storage"} (syscall 9)`;
}

/** An even FPU register is followed by the double that it is half of. */
export function registerText(emulator: Emulator, name: string, format: NumberFormat): string {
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

export function* memoryLines(
  emulator: Emulator,
  { first, last }: WordRange,
  layout: MemoryLayout,
  format: NumberFormat,
  brief: boolean,
): Generator<string> {
  const ranges = [layout.text, layout.data, layout.stack, layout.kernelText, layout.kernelData, layout.devices];
  for (let start = first; start <= last; start += 4 * WORDS_PER_LINE) {
    let line = brief ? "" : `Mem[${hex(start, 8)}]\t`;
    for (let address = start; address <= last && address < start + 4 * WORDS_PER_LINE; address += 4) {
      const exists = ranges.some((range) => contains(range, address));
      line += `${exists ? wordText(wordAt(emulator, address), format) : `Invalid address: ${address | 0}`}\t`;
    }
    yield line;
  }
}

export function wordAt(emulator: Emulator, address: number): number {
  return new DataView(emulator.read(address, 4).buffer).getInt32(0, true);
}

function wordText(word: number, format: NumberFormat): string {
  return format === "hex" ? hex(word, 8) : format === "dec" ? String(word | 0) : asciiText(word);
}

/** The highest byte first, three columns each. */
export function asciiText(word: number): string {
  const character = (code: number): string =>
    ESCAPES[code] ? `\\${ESCAPES[code]}` : code >= 32 && code < 127 ? String.fromCharCode(code) : ".";
  return [24, 16, 8, 0].map((shift) => character((word >> shift) & 0xff).padStart(3)).join("");
}
