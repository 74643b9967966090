import { existsSync } from "node:fs";
import type { LayoutName } from "../../../cores/mars/memory-map.ts";
import { UsageError } from "../../errors.ts";
import type { Simulator } from "./simulator.ts";

export type NumberFormat = "hex" | "dec" | "ascii";

/** Unsigned word addresses. */
export interface WordRange {
  first: number;
  last: number;
}

export interface Dump {
  segment: string;
  format: string;
  file: string;
}

/** As it is printed, and as the machine names it. */
export interface ShownRegister {
  label: string;
  name: string;
}

/** A command line of MARS 4.5 or RARS 1.6. It starts as an empty one. */
export class MarsOptions {
  /** The one-word switches that were given, in lower case. */
  switches = new Set<string>();
  files: string[] = [];
  programArguments: string[] = [];
  layout: LayoutName = "default";
  format: NumberFormat = "hex";
  /** 0 for none. */
  stepLimit = 0;
  assemblyErrorCode = 0;
  runErrorCode = 0;
  registers: ShownRegister[] = [];
  ranges: WordRange[] = [];
  dumps: Dump[] = [];
  /** `--dir`, which is ours. */
  folder?: string;
  /** What MARS says about bad arguments. */
  complaints: string[] = [];
  /** False if one of them stops it from going on. */
  ok = true;
}

const SWITCHES = ["a", "b", "d", "ic", "me", "nc", "np", "p", "sm", "smc", "we"];
const SYNONYMS: ReadonlyMap<string, string> = new Map(Object.entries({ ad: "a", da: "a", ne: "np" }));
const LAYOUTS: ReadonlyMap<string, LayoutName> = new Map([
  ["Default", "default"],
  ["CompactDataAtZero", "compactData"],
  ["CompactTextAtZero", "compactText"],
]);

/** Each word is tried in MARS's order, so a register or a switch hides a file of the same name. */
export function parseMarsOptions(args: readonly string[], simulator: Simulator): MarsOptions {
  const options = new MarsOptions();
  const refuse = (complaint: string): void => {
    options.complaints.push(complaint);
    options.ok = false;
  };
  const rest = [...args];
  for (let word = rest.shift(); word !== undefined; word = rest.shift()) {
    const lower = SYNONYMS.get(word.toLowerCase()) ?? word.toLowerCase();
    const exitCode = /^[as]e/.test(lower) ? javaInteger(word.slice(2)) : undefined;
    const register = simulator.registerNamed(word);
    const range = parseRange(word);

    if (lower === "pa") options.programArguments = rest.splice(0);
    else if (word === "--dir" || word.startsWith("--dir=")) {
      options.folder = word === "--dir" ? rest.shift() : word.slice("--dir=".length);
      if (!options.folder) throw new UsageError("--dir needs a folder");
    } else if (lower === "dump") {
      if (rest.length < 3) refuse("Dump command line argument requires a segment, format and file name.");
      else {
        const [segment, format, file] = rest.splice(0, 3);
        options.dumps.push({ segment, format, file });
      }
    } else if (lower === "mc") {
      const name = rest.shift() ?? "";
      if (!LAYOUTS.has(name)) refuse(`Invalid memory configuration: ${name}`);
      options.layout = LAYOUTS.get(name) ?? options.layout;
    } else if (exitCode !== undefined) options[lower[0] === "a" ? "assemblyErrorCode" : "runErrorCode"] = exitCode;
    else if ([...SWITCHES, ...simulator.ownSwitches].includes(lower)) options.switches.add(lower);
    else if (lower === "hex" || lower === "dec" || lower === "ascii") options.format = lower;
    else if (register) options.registers.push(register);
    else if (word.startsWith("$")) options.complaints.push(`Invalid Register Name: ${word}`);
    else if (existsSync(word)) options.files.push(word);
    else if (javaInteger(word) !== undefined) options.stepLimit = Math.max(0, javaInteger(word) ?? 0);
    else if (range) options.ranges.push(range);
    else if (/^[^-]+-./.test(word)) refuse(`Invalid/unaligned address or invalid range: ${word}`);
    else refuse(`Invalid Command Argument: ${word}`);
  }
  // MARS looks for these two everywhere, even among the program's own arguments.
  for (const word of args) if (/^(me|nc)$/i.test(word)) options.switches.add(word.toLowerCase());
  return options;
}

/** "0x10010000-0x10010010" */
export function parseRange(text: string): WordRange | undefined {
  const [first, last, extra] = text.split("-").map(unsignedNumber);
  const valid = extra === undefined && first % 4 === 0 && last % 4 === 0 && first <= last && last < 2 ** 32;
  return valid ? { first, last } : undefined;
}

/** As `Integer.decode`. */
function javaInteger(text: string): number | undefined {
  const value = (text.startsWith("-") ? -1 : 1) * unsignedNumber(text.replace(/^[+-]/, ""));
  return value === (value | 0) ? value : undefined;
}

/** Decimal, hexadecimal or octal; NaN otherwise. */
export function unsignedNumber(text: string): number {
  if (/^0[0-7]+$/.test(text)) return Number.parseInt(text, 8);
  return /^(0|[1-9]\d*|0x[\da-f]+)$/i.test(text) ? Number(text) : Number.NaN;
}
