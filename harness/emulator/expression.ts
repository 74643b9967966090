import { SourceError, startOf } from "../../cores/asm/diagnostics.ts";
import { cOperators, constant, evaluate, type Grammar } from "../../cores/asm/expression.ts";
import { Cursor, Lexer } from "../../cores/asm/tokens.ts";
import type { Program } from "../../cores/backend.ts";
import { unsigned } from "../../cores/support/numerals.ts";
import { didYouMean } from "../../cores/support/suggest.ts";
import { UsageError } from "../errors.ts";
import type { Emulator } from "./emulator.ts";
import { findRegister } from "./names.ts";

const LEXER = new Lexer([
  ["number", /\d\w*/],
  ["name", /[$a-z_.][\w.$]*'?/],
  ["string", /'(?:\\.|[^'\\])'/],
  ["symbol", />>>|<<|>>|[<>=!]=|&&|\|\|/],
]);
const OPERATORS = cOperators(1);
/** Brackets nest through the grammar's operands, so their depth is bounded by the length. */
const MAX_TOKENS = 1000;
const ESCAPES: Readonly<Record<string, string>> = { n: "\n", t: "\t", r: "\r", 0: "\0" };

/** An expression over a machine's labels, registers and memory, as specs and the debugger write it. */
export function compileExpression(
  text: string,
  emulator: Emulator,
  onOperand?: (spelling: string, value: number) => void,
): () => number {
  const tokens = LEXER.tokenize(text, "", 1);
  const grammar: Grammar = {
    binary: OPERATORS.binary,
    unary: OPERATORS.unary,
    operand(cursor) {
      const start = cursor.index;
      const value = operand(cursor, grammar, emulator);
      onOperand?.(
        tokens
          .slice(start, cursor.index)
          .map((token) => token.text)
          .join(""),
        value,
      );
      return constant(value);
    },
  };
  return () => {
    try {
      if (tokens.length > MAX_TOKENS) throw new SourceError(tokens[0], "it is too long");
      const cursor = new Cursor(tokens, startOf(""));
      const { number } = evaluate(cursor, grammar);
      acceptBank(cursor);
      cursor.expectEnd();
      return number;
    } catch (error) {
      if (!(error instanceof SourceError)) throw error;
      throw new UsageError(`in \`${text.slice(0, 200)}\`: ${error.message}${error.hint ? `; ${error.hint}` : ""}`);
    }
  };
}

/** By program, the expressions so far that read no register and no memory. A spec has the same few again and again. */
const constants = new WeakMap<Program, Map<string, number>>();

export function numberOf(value: number | string, emulator: Emulator): number {
  if (typeof value === "number") return value;
  return constants.get(emulator.program)?.get(value) ?? evaluateAndKeep(value, emulator);
}

function evaluateAndKeep(text: string, emulator: Emulator): number {
  const { program } = emulator;
  let isConstant = true;
  const number = compileExpression(text, emulator, (spelling) => {
    isConstant &&= isFixed(spelling, program);
  })();
  if (isConstant) constants.set(program, (constants.get(program) ?? new Map()).set(text, number));
  return number;
}

/** Whether an operand is a number, a character or a symbol. */
function isFixed(spelling: string, { symbols }: Program): boolean {
  return /^['\d]/.test(spelling) || (Object.hasOwn(symbols, spelling) && !spelling.startsWith("$"));
}

/** The bank that an address is meant in: the one that it names, as "0xc000 in bank 3" does, or else its label's. */
export function bankMeant(value: number | string, address: number, { source, program }: Emulator): number | undefined {
  if (typeof value === "number" || !(program.labelBanks || value.includes("bank"))) return undefined;
  const named = /\bin\s+bank\s+(\d+)\s*$/.exec(value);
  if (named) return Number(named[1]);
  for (const [name] of value.matchAll(/(?<!\w)[a-z_.][\w.$]*/gi)) {
    const bank = source.bankOf(name);
    // A sum may lead far from its label, and out of that bank.
    if (bank !== undefined && (source.symbol(name) === address || source.spanAt(address, bank))) return bank;
  }
  return undefined;
}

/** Whether a bank, if one is meant, is at an address now. */
export function isPagedIn(bank: number | undefined, address: number, { machine }: Emulator): boolean {
  return bank === undefined || (machine.cpu?.bankAt?.(address) ?? bank) === bank;
}

function acceptBank(cursor: Cursor): void {
  if (cursor.peek()?.text === "in" && cursor.peek(1)?.text === "bank" && cursor.peek(2)?.kind === "number")
    cursor.index += 3;
}

/** What an expression reads from registers and memory, by its spelling. */
export function operandsOf(text: string, emulator: Emulator): Map<string, number> {
  const operands = new Map<string, number>();
  compileExpression(text, emulator, (spelling, value) => {
    if (!isFixed(spelling, emulator.program)) operands.set(spelling, value | 0);
  })();
  return operands;
}

/** Units of memory as one little-endian number. */
export function readNumber(emulator: Emulator, address: number, units: number, bank?: number): number {
  const { cpu } = emulator;
  const { unitBits, addressBits } = cpu.architecture;
  let value = 0;
  for (let unit = units - 1; unit >= 0; unit--)
    value = value * (1 << unitBits) + cpu.peek(unsigned(address + unit, addressBits), bank);
  return value;
}

function operand(cursor: Cursor, grammar: Grammar, emulator: Emulator): number {
  const unit = cursor.peek(1)?.text === "[" && cursor.accept("byte");
  if (cursor.accept("[")) {
    const start = cursor.index;
    const address = evaluate(cursor, grammar).number;
    acceptBank(cursor);
    const inside = cursor.tokens.slice(start, cursor.index).map(({ text }) => text);
    const bank = bankMeant(inside.join(" "), address, emulator);
    cursor.expect("]");
    return unit
      ? readNumber(emulator, address, 1, bank) & 0xff
      : readNumber(emulator, address, emulator.cpu.architecture.wordUnits, bank);
  }
  const token = cursor.peek();
  if (!token || token.kind === "symbol") throw cursor.unexpected("a value");
  cursor.index++;
  const { kind, text } = token;
  if (kind === "string") return (text[1] === "\\" ? (ESCAPES[text[2]] ?? text[2]) : text[1]).charCodeAt(0);
  if (kind === "number") {
    if (Number.isInteger(Number(text))) return Number(text);
    throw new SourceError(token, `\`${text}\` is not a number`);
  }

  const { symbols, architecture } = emulator.program;
  const register = architecture && findRegister(architecture, text);
  const isSymbol = Object.hasOwn(symbols, text) && !text.startsWith("$");
  const value = register && !isSymbol ? emulator.cpu.register(register.name) : emulator.source.symbol(text);
  if (value !== undefined) return value;
  const names = [...Object.keys(symbols), ...(architecture?.registers.map(({ label }) => label) ?? [])];
  throw new SourceError(token, `there is no label or register \`${text}\``, didYouMean(text, names));
}
