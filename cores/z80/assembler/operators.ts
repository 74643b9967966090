// The two assemblers' arithmetic.
import { type BinaryOperator, cOperators, type Grammar, operatorsByLevel } from "../../asm/expression.ts";

export type Operators = Omit<Grammar, "operand">;

const WORDS = {
  ...{ mod: "%", shl: "<<", shr: ">>", and: "&", or: "|", xor: "^", "=": "==", "<>": "!=" },
  ...{ eq: "==", ne: "!=", lt: "<", le: "<=", gt: ">", ge: ">=" },
};
const C = cOperators(-1);
const high = (value: number): number => (value >> 8) & 0xff;
const low = (value: number): number => value & 0xff;

function withWords(symbols: Iterable<readonly [string, BinaryOperator]>): Map<string, BinaryOperator> {
  const binary = new Map(symbols);
  for (const [word, symbol] of Object.entries(WORDS)) binary.set(word, binary.get(symbol) as BinaryOperator);
  return binary;
}

const MIN_MAX_PRECEDENCE = (C.binary.get("<") as BinaryOperator).precedence + 0.5;

/** C's, on signed 32 bits. */
export const SJASMPLUS_OPERATORS: Operators = {
  binary: withWords([
    ...C.binary,
    ["<?", { precedence: MIN_MAX_PRECEDENCE, apply: Math.min }],
    [">?", { precedence: MIN_MAX_PRECEDENCE, apply: Math.max }],
  ]),
  unary: new Map([...C.unary, ["high", high], ["low", low], ["not", (value) => (value === 0 ? -1 : 0)]]),
};

const PASMO_LOOSEST_FIRST = ["||", "&&", "| ^", "&", "== != < > <= >=", "+ -", "* / % << >>"];
/** A sign takes in everything from comparisons up, so `-1+2` is -3. */
const AFTER_SIGN = 5;

function onWords(symbol: string): BinaryOperator["apply"] {
  const { apply } = C.binary.get(symbol) as BinaryOperator;
  return (left, right) => {
    const result = apply(left & 0xffff, right & 0xffff);
    return Number.isNaN(result) ? result : result & 0xffff;
  };
}

/** Unsigned 16 bits at every step. */
export const PASMO_OPERATORS: Operators = {
  binary: withWords(operatorsByLevel(PASMO_LOOSEST_FIRST, onWords)),
  unary: new Map([...SJASMPLUS_OPERATORS.unary, ["not", (value) => ~value]]),
  unaryReach: new Map([
    ...["+", "-", "~", "!", "not"].map((sign) => [sign, AFTER_SIGN] as const),
    ["high", 1],
    ["low", 1],
  ]),
};
