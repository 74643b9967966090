// The words, numbers and strings of each dialect.
import { SourceError } from "../../asm/diagnostics.ts";
import { cOperators } from "../../asm/expression.ts";
import type { Token } from "../../asm/tokens.ts";
import {
  DEFINE_LEXER,
  GNU_LEXER,
  gnuNumber,
  gnuOperators,
  gnuString,
  withThreadLocals,
} from "../../mars/assembler/gnu/literals.ts";
import type { Item } from "../../mars/assembler/item.ts";
import {
  closedString,
  MARS_LEXER,
  marsNumber,
  parseLong,
  realNumber,
  replaceEscapes,
} from "../../mars/assembler/literals.ts";
import type { Syntax, Warn } from "../../mars/assembler/syntax.ts";
import { bytesOf } from "../../support/files.ts";
import type { Dialect } from "../dialects.ts";
import { ROUNDING_MODES } from "../isa/fields.ts";
import { FORMS } from "../isa/instructions.ts";
import { Csr, FLOAT_REGISTER_NUMBERS, MISA, REGISTER_NUMBERS } from "../isa/registers.ts";
import { ADVICE, GNU_HINT } from "./advice.ts";
import { high, low } from "./code.ts";
import { RARS_DIRECTIVES } from "./directives.ts";
import { formTable } from "./forms.ts";

const C_OPERATORS = cOperators(1);
const RARS_CSRS: ReadonlyMap<string, number> = new Map(Object.entries(Csr));

/** GNU as knows those of machine mode too. This machine lacks them, and says so if a run comes to one. */
// biome-ignore format: one family to a line
export const ALL_CSRS: ReadonlyMap<string, number> = new Map(Object.entries({
  ...Csr, misa: MISA,
  mstatus: 0x300, medeleg: 0x302, mideleg: 0x303, mie: 0x304, mtvec: 0x305,
  mscratch: 0x340, mepc: 0x341, mcause: 0x342, mtval: 0x343, mip: 0x344,
  mcycle: 0xb00, minstret: 0xb02, mcycleh: 0xb80, minstreth: 0xb82, mhartid: 0xf14,
}));

export function roundingMode(token: Token): Item | undefined {
  const value = (ROUNDING_MODES as readonly unknown[]).indexOf(token.text);
  return value < 0 ? undefined : { kind: "rounding", token, value };
}

export const RARS_SYNTAX: Syntax = {
  simulator: "RARS",
  lexer: MARS_LEXER,
  directives: new Set(RARS_DIRECTIVES.map(({ name }) => name)),
  reserved: (token) => register(token) ?? csr(token) ?? roundingMode(token) ?? infinity(token),
  number: rarsNumber,
  string: rarsString,
  alignsData: true,
  movesOneLabel: true,
  nop: FORMS.addi.encoding,
  isMnemonic: (text) => formTable().has(text.toLowerCase()),
  advice: ADVICE,
  registerPrefix: "",
  stringDirective: ".string",
  extended: {
    hint: GNU_HINT,
    forms: () => formTable("ripes"),
    registers: new Map(),
    operators: { binary: C_OPERATORS.binary, unary: new Map([...C_OPERATORS.unary, ["%hi", high], ["%lo", low]]) },
    relocations: new Set(["%pcrel_hi", "%pcrel_lo", "%got_pcrel_hi"]),
  },
};

export const BRASILIA_SYNTAX: Syntax = {
  ...RARS_SYNTAX,
  reserved: (token) => (token.text === "misa" ? { kind: "csr", token, value: MISA } : RARS_SYNTAX.reserved(token)),
};

/** Only a register's name is reserved: a label may be called `time`. */
const UNRESERVED: Syntax = {
  ...RARS_SYNTAX,
  reserved: (token) => register(token) ?? infinity(token),
  number: gnuNumber,
};
const UNALIGNED: Syntax = { ...UNRESERVED, lexer: GNU_LEXER, string: gnuString, alignsData: false };

/** That of `rars` is for games written for FPGRARS, which takes more than RARS does. */
export const EXTENDED_SYNTAXES: Readonly<Record<Dialect, Syntax>> = {
  rars: { ...UNRESERVED, simulator: "FPGRARS", string: gnuString },
  venus: { ...UNALIGNED, simulator: "Venus", lexer: DEFINE_LEXER },
  ripes: { ...UNALIGNED, simulator: "Ripes", extended: { ...UNALIGNED.extended, alignsInBytes: true } },
  gnu: {
    ...UNALIGNED,
    simulator: "this assembler",
    reserved: (token) => ("isLabel" in token ? undefined : UNALIGNED.reserved(token)),
    lexer: DEFINE_LEXER,
    extended: {
      ...UNALIGNED.extended,
      operators: { binary: gnuOperators(), unary: withThreadLocals(UNALIGNED.extended.operators.unary) },
    },
  },
};

function register(token: Token): Item | undefined {
  const name = token.text[1] === "0" ? token.text.replace(/^([xf])0+(?=\d)/, "$1") : token.text;
  const integer = REGISTER_NUMBERS.get(name);
  const value = integer ?? FLOAT_REGISTER_NUMBERS.get(name);
  return value === undefined ? undefined : { kind: integer === undefined ? "fpu" : "register", token, value };
}

function csr(token: Token): Item | undefined {
  const value = RARS_CSRS.get(token.text);
  return value === undefined ? undefined : { kind: "csr", token, value };
}

function infinity(token: Token): Item | undefined {
  return token.text === "Inf" ? realNumber(token) : undefined;
}

/** RARS wraps ten decimal digits round to 32 bits, and takes the result only if its sign is right. */
function rarsNumber(token: Token): Item {
  const { text } = token;
  const integer = (value: number): Item => ({ kind: "integer", token, value: value | 0 });
  if (text[0] === "'") return marsNumber(token);
  if (/^\+?0[0-7]{1,11}$/.test(text)) return integer(Number.parseInt(text, 8));
  // After a minus sign, a leading zero does not mean octal.
  if (/^(?:-\d|\+?[1-9])\d{0,9}$|^\+?0$/.test(text)) {
    const value = Number(text);
    if ((Math.abs(value) | 0) >= 0 || value === -(2 ** 31)) return integer(value);
  }
  const long = parseLong(text);
  if (long === undefined) return realNumber(token);
  const value = Number(BigInt.asIntN(32, long));
  return /^[+-]?0x[\da-f]{1,8}$/i.test(text) ? integer(value) : { kind: "long", token, value };
}

function rarsString(token: Token, warn: Warn): Uint8Array {
  const body = closedString(token);
  if (body.endsWith("\\")) {
    const hint = "write the backslash as `\\u005c`";
    throw new SourceError(token, "RARS does not see a closing quote that comes after `\\\\`", hint);
  }
  const text = body.replace(/\\u(.{0,4})|\\./gs, (written, digits: string | undefined) => {
    if (digits === undefined) return replaceEscapes(written, warn);
    if (/^[\da-f]{4}$/i.test(digits)) return String.fromCharCode(Number.parseInt(digits, 16));
    throw new SourceError(token, "`\\u` must be followed by four hexadecimal digits", "`\\u00e9` is é");
  });
  return bytesOf(text);
}
