import type { Architecture, RegisterInfo } from "../architecture.ts";
import { assemblyIncludes, type Help, pairsIn } from "../language.ts";
import { cached } from "../support/collections.ts";
import { BLOCK_HELP } from "./assembler/blocks.ts";
import { DIRECTIVES } from "./assembler/directives.ts";
import { z80Lexer } from "./assembler/lexer.ts";
import { STRUCT_HELP } from "./assembler/structs.ts";
import { disassemble, dollarHex } from "./disassembler.ts";
import { effects, PARTS } from "./effects.ts";
import { FORMS, MNEMONICS } from "./instructions.ts";
import { formsOf } from "./instructions-index.ts";

const FLAGS = { 7: "S", 6: "Z", 5: "Y", 4: "H", 3: "X", 2: "P/V", 1: "N", 0: "C" };

function register(name: string, bits: number, purpose: string, group?: string): RegisterInfo {
  const flags = ["f", "af", "af'"].includes(name) ? { flags: FLAGS } : {};
  const parts = PARTS[name]?.length === 2 ? { parts: PARTS[name] } : {};
  return { name, label: name.toUpperCase(), bits, purpose, ...(group ? { group } : {}), ...flags, ...parts };
}

function halves(pair: string, high: string, low: string): RegisterInfo[] {
  const name = pair.toUpperCase();
  return [register(high, 8, `The high byte of ${name}`), register(low, 8, `The low byte of ${name}`)];
}

function instructionHelp(name: string): Help {
  const summary =
    name === "ld" ? "Copy the second operand to the first" : FORMS.find((form) => form.mnemonic === name)?.summary;
  return { name, forms: formsOf(name), summary: summary ?? "" };
}

/** Made when it is first asked for, as a command that only runs a program never does. */
const help = cached(() => [...MNEMONICS].sort().map(instructionHelp));

export const z80Architecture: Architecture = {
  name: "Z80",
  unitBits: 8,
  addressBits: 16,
  wordUnits: 2,
  cellUnits: 1,
  programCounter: "pc",
  registers: [
    register("af", 16, "The accumulator and the flags", "Main"),
    register("bc", 16, "Counts, and names ports", "Main"),
    register("de", 16, "Often a destination address", "Main"),
    register("hl", 16, "The main pointer, and the accumulator for words", "Main"),
    register("ix", 16, "A pointer that takes an offset", "Pointers"),
    register("iy", 16, "A pointer that takes an offset; BASIC keeps it at its variables", "Pointers"),
    register("sp", 16, "The top of the stack, which grows downwards", "Pointers"),
    register("pc", 16, "The address of the next instruction", "Pointers"),
    register("af'", 16, "Swapped in by `ex af,af'`", "Alternate"),
    ...["bc'", "de'", "hl'"].map((name) => register(name, 16, "Swapped in by `exx`", "Alternate")),
    register("i", 8, "The page of the table for interrupt mode 2", "Control"),
    register("r", 8, "Counts opcode fetches, to refresh memory", "Control"),
    register("im", 2, "The interrupt mode", "Control"),
    register("iff1", 1, "Whether interrupts are on", "Control"),
    register("iff2", 1, "Keeps IFF1 during a non-maskable interrupt", "Control"),
    register("memptr", 16, "A hidden address latch, also called WZ", "Control"),
    register("a", 8, "The accumulator"),
    register("f", 8, "The flags"),
    ...["bc", "de", "hl"].flatMap((pair) => halves(pair, pair[0], pair[1])),
    ...["ix", "iy"].flatMap((pair) => halves(pair, `${pair}h`, `${pair}l`)),
  ],
  registerAliases: { wz: "memptr", af2: "af'", bc2: "bc'", de2: "de'", hl2: "hl'" },
  regions: [
    { name: "ROM", start: 0, size: 0x4000 },
    { name: "Bitmap", start: 0x4000, size: 0x1800 },
    { name: "Attributes", start: 0x5800, size: 0x300 },
    { name: "Printer buffer", start: 0x5b00, size: 0x100 },
    { name: "System variables", start: 0x5c00, size: 0xcb },
    { name: "Contended RAM", start: 0x5ccb, size: 0x2335 },
    { name: "Upper RAM", start: 0x8000, size: 0x8000 },
  ],
  convention: {
    stackPointer: "sp",
    arguments: ["hl", "de", "bc", "a"],
    results: ["hl", "a"],
    saved: ["ix", "iy"],
    // BASIC's `USR` leaves the program's address in BC, and IY at the system variables.
    setAtStart: ["f", "b", "c", "iyl", "iyh"],
    returnAddress: 0x3c00,
  },
  decode: disassemble,
  effects,
  unitDirective: "db",
  originDirective: (address) => `  org ${dollarHex(address, 4)}`,
  lexer: z80Lexer,
  commentMark: ";",
  opposites: pairsIn("z/nz c/nc po/pe p/m"),
  includes: assemblyIncludes,
  get instructions() {
    return help();
  },
  directives: [
    ...DIRECTIVES.flatMap(({ names, syntax, summary }) =>
      names.split(" ").map((name) => ({ name, forms: [`${name} ${syntax}`.trim()], summary })),
    ),
    ...BLOCK_HELP,
    STRUCT_HELP,
  ],
};
