import { cOperators, type Grammar } from "../../asm/expression.ts";
import type { Token } from "../../asm/tokens.ts";
import { GNU_LEXER, gnuNumber, gnuOperators, gnuString, withThreadLocals } from "../../mars/assembler/gnu/literals.ts";
import type { Item } from "../../mars/assembler/item.ts";
import { MARS_LEXER, marsNumber, marsString, parseInteger } from "../../mars/assembler/literals.ts";
import type { Syntax } from "../../mars/assembler/syntax.ts";
import { signed } from "../../support/numerals.ts";
import { REGISTER_NAMES } from "../isa/registers.ts";
import { ADVICE, EXTENDED_HINT } from "./advice.ts";
import { DIRECTIVES } from "./directives.ts";
import { formTable } from "./forms.ts";

const REGISTER_NUMBERS: ReadonlyMap<string, number> = new Map(
  REGISTER_NAMES.map((name, number) => [`$${name}`, number]),
);

const UNARY: Grammar["unary"] = new Map([
  ...cOperators(1).unary,
  // As in GNU as, the high half makes up for the sign of the low one.
  ["%hi", (value: number) => (value + 0x8000) >>> 16],
  ["%lo", (value: number) => signed(value, 16)],
]);

const SPIM_REGISTERS: ReadonlyMap<string, number> = new Map([
  ["$s8", 30],
  ["$kt0", 26],
  ["$kt1", 27],
]);

export const MIPS_SYNTAX: Syntax = {
  simulator: "MARS",
  lexer: MARS_LEXER,
  directives: new Set(DIRECTIVES.map(({ name }) => name)),
  reserved: register,
  number: marsNumber,
  string: marsString,
  alignsData: true,
  nop: 0,
  isMnemonic: (text) => formTable("mars").has(text.toLowerCase()),
  advice: ADVICE,
  registerPrefix: "$",
  stringDirective: ".asciiz",
  extended: {
    hint: EXTENDED_HINT,
    forms: () => formTable("extended"),
    registers: SPIM_REGISTERS,
    operators: { binary: cOperators(1).binary, unary: UNARY },
    relocations: new Set(),
  },
};

export const EXTENDED_SYNTAX: Syntax = { ...MIPS_SYNTAX, lexer: GNU_LEXER };

/** MARS reads `"\012"` as three characters, so only a compiler's output gets the strings of GNU as. */
export const COMPILED_SYNTAX: Syntax = { ...EXTENDED_SYNTAX, number: gnuNumber, string: gnuString };

export const GNU_SYNTAX: Syntax = {
  ...COMPILED_SYNTAX,
  simulator: "this assembler",
  reserved: (token) => (/^\$fcc[0-7]$/.test(token.text) ? conditionFlag(token) : register(token)),
  extended: {
    ...MIPS_SYNTAX.extended,
    operators: { binary: gnuOperators(), unary: withThreadLocals(UNARY) },
    relocations: new Set(["%got", "%call16", "%gottprel", "%gp_rel"]),
    smallData: true,
  },
};

function conditionFlag(token: Token): Item {
  return { kind: "integer", token, value: Number(token.text.at(-1)) };
}

function register(token: Token): Item | undefined {
  const { text } = token;
  if (text[0] !== "$") return undefined;
  const named = REGISTER_NUMBERS.get(text);
  if (named !== undefined) return { kind: "register", token, value: named };
  const fpu = text[1] === "f";
  const number = parseInteger(text.slice(fpu ? 2 : 1)) ?? -1;
  return number >= 0 && number < 32 ? { kind: fpu ? "fpu" : "register", token, value: number } : undefined;
}
