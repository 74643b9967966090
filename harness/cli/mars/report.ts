/** The words of MARS and RARS for errors and results. Grading scripts match them, so they are kept to the letter. */
import { dirname, resolve } from "node:path";
import type { Diagnostic } from "../../../cores/asm/diagnostics.ts";
import type { Fault } from "../../../cores/machine.ts";
import type { MarsAssembly } from "../../../cores/mars/assembler/assemble.ts";
import { contains, type MemoryLayout } from "../../../cores/mars/memory-map.ts";
import { hex } from "../../../cores/support/numerals.ts";
import type { Emulator } from "../../emulator/emulator.ts";
import type { NumberFormat, WordRange } from "./options.ts";

export const TERMINATED = "Processing terminated due to errors.";
const WORDS_PER_LINE = 4;
const ESCAPES: Readonly<Record<number, string>> = { 0: "0", 8: "b", 9: "t", 10: "n", 11: "v", 12: "f", 13: "r" };
const INPUT_KINDS: Readonly<Record<number, string>> = { 5: "integer", 6: "float", 7: "double", 12: "char" };

/** The frame is MARS's, and the message inside it is our assembler's. */
export function diagnosticLine({ severity, file, line, column, message }: Diagnostic, mainPath: string): string {
  const place = `${resolve(dirname(mainPath), file)} line ${line} column ${column}`;
  return `${severity === "error" ? "Error" : "Warning"} in ${place}: ${message}\n`;
}

/** For a fault of the instruction that is next. */
export function exceptionLine(emulator: Emulator, fault: Fault, text: string): string {
  const inMacro = (emulator.program as Partial<MarsAssembly>).macroLines?.[emulator.cpu.pc];
  const line = inMacro ? `${fault.line}->${inMacro}` : fault.line;
  const place = fault.file ? `${resolve(dirname(emulator.job.path), fault.file)} line ${line}` : "";
  return `Error in ${place}: Runtime exception at ${hex(emulator.cpu.pc, 8)}: ${text}\n`;
}

/** The words before the address of a bad load or store. `misaligned` gives those for its size in bytes. */
export function addressText(loading: boolean, message: string, misaligned: (size: number) => string): string {
  const size = /multiple of (\d)/.exec(message)?.[1];
  if (size) return misaligned(Number(size));
  if (!message.includes("text segment")) return "address out of range ";
  return `Cannot ${loading ? "read directly from" : "write directly to"} text segment!`;
}

export function badInputText(number: number): string {
  return `invalid ${INPUT_KINDS[number]} input (syscall ${number})`;
}

export function syscallText(number: number, a0: number, message: string): string {
  if (message.startsWith("there is no ")) return `invalid or unimplemented syscall service: ${number} `;
  if (message.includes(" wanted ")) return badInputText(number);
  if (number === 42) return "Upper bound of range cannot be negative (syscall 42)";
  if (number !== 9) return message;
  return `request (${a0}) ${a0 < 0 ? "is negative heap amount" : "exceeds available heap storage"} (syscall 9)`;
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

export function wordText(word: number, format: NumberFormat): string {
  return format === "hex" ? hex(word, 8) : format === "dec" ? String(word | 0) : asciiText(word);
}

/** The highest byte first, three columns each. */
export function asciiText(word: number): string {
  const character = (code: number): string =>
    ESCAPES[code] ? `\\${ESCAPES[code]}` : code >= 32 && code < 127 ? String.fromCharCode(code) : ".";
  return [24, 16, 8, 0].map((shift) => character((word >> shift) & 0xff).padStart(3)).join("");
}
