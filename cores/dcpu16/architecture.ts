import type { Architecture, MemoryRegion, RegisterInfo } from "../architecture.ts";
import { assemblyIncludes, type Help, pairsIn } from "../language.ts";
import { cached } from "../support/collections.ts";
import { hex, plural } from "../support/numerals.ts";
import { DIRECTIVE_HELP } from "./assembler/directives.ts";
import { ALIASES, syntaxOf } from "./assembler/instruction.ts";
import { LEXER } from "./assembler/lexer.ts";
import { FONT_WORDS } from "./devices/font.ts";
import { RING_ADDRESS, RING_WORDS } from "./devices/key-ring.ts";
import { BORDER_ADDRESS, COLUMNS, FONT_ADDRESS, ROWS, SCREEN_ADDRESS } from "./devices/video.ts";
import { disassemble } from "./disassembler.ts";
import { effectsOf } from "./effects.ts";
import { REGISTER_NAMES, Register, registerLabel } from "./encoding.ts";
import { INSTRUCTIONS, type Version } from "./instructions.ts";

const SAVED = "Kept across calls";
const PURPOSES: Record<(typeof REGISTER_NAMES)[number], string> = {
  a: "First argument, and the result",
  b: "Second argument",
  c: "Third argument",
  x: SAVED,
  y: SAVED,
  z: SAVED,
  i: `${SAVED}; often an index`,
  j: `${SAVED}; often an index`,
  sp: "Stack pointer; the first push lands at 0xffff",
  pc: "Address of the next instruction",
  ex: "Overflow: the carry, the borrow, or the bits that did not fit",
  ia: "Address of the interrupt handler; 0 for none",
};

const STACK_WORDS = 0x100;
const REGIONS: readonly MemoryRegion[] = [
  { name: "Program", start: 0, size: SCREEN_ADDRESS },
  { name: "Screen", start: SCREEN_ADDRESS, size: COLUMNS * ROWS },
  { name: "Stack", start: 0x10000 - STACK_WORDS, size: STACK_WORDS },
];
const MAPPED_HARDWARE: readonly MemoryRegion[] = [
  { name: "Font", start: FONT_ADDRESS, size: FONT_WORDS },
  { name: "Border", start: BORDER_ADDRESS, size: 1 },
  { name: "Key ring", start: RING_ADDRESS, size: RING_WORDS },
];

export const architectureOf = cached(describe);

function describe(version: Version): Architecture {
  return {
    name: `DCPU-16 ${version}`,
    unitBits: 16,
    addressBits: 16,
    wordUnits: 1,
    cellUnits: 1,
    programCounter: "pc",
    registers: registersOf(version),
    registerAliases: { o: "ex" },
    regions: [...REGIONS, ...(version === "1.1" ? MAPPED_HARDWARE : [])].sort((a, b) => a.start - b.start),
    convention: {
      stackPointer: "sp",
      arguments: ["a", "b", "c"],
      results: ["a"],
      saved: ["x", "y", "z", "i", "j"],
      zeroAtStart: true,
      returnAddress: 0xffff,
    },
    decode: (peek, address, label) => disassemble(version, peek, address, label),
    effects: (peek, address) => effectsOf(version, peek, address),
    unitDirective: "DAT",
    originDirective: (address) => `ORG ${hex(address, 4)}`,
    lexer: LEXER,
    commentMark: ";",
    opposites: pairsIn("ife/ifn ifg/ifl ifa/ifu ifb/ifc"),
    includes: assemblyIncludes,
    instructions: helpOf(version),
    directives: DIRECTIVE_HELP,
  };
}

/** On 1.1, IA can be named but is not listed. */
function registersOf(version: Version): RegisterInfo[] {
  return REGISTER_NAMES.map((name, index) => ({
    name,
    label: registerLabel(version, index),
    bits: 16,
    purpose: PURPOSES[name],
    ...(version === "1.1" && index === Register.IA ? {} : { group: index < Register.SP ? "General" : "Control" }),
  }));
}

function helpOf(version: Version): Help[] {
  const instructions = [...INSTRUCTIONS.values()].flatMap((info) => {
    const { name, summary, encodings } = info;
    const cycles = encodings[version]?.[1];
    if (cycles === undefined) return [];
    const cost = plural(cycles, "cycle");
    const forms = [syntaxOf(info)];
    return [{ name, forms, summary: `${summary.replaceAll("EX", registerLabel(version, Register.EX))} (${cost})` }];
  });
  const aliases = [...ALIASES].map(([name, { form, meaning }]) => ({
    name,
    forms: [form],
    summary: `Short for ${meaning}`,
  }));
  return [...instructions, ...aliases];
}
