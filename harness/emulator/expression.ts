import { SourceError, startOf } from "../../cores/asm/diagnostics.ts";
import { type BinaryOperator, cOperators, constant, evaluate, type Grammar } from "../../cores/asm/expression.ts";
import { Lexer } from "../../cores/asm/lexer.ts";
import { Cursor } from "../../cores/asm/tokens.ts";
import type { Program } from "../../cores/backend.ts";
import { getOrAdd } from "../../cores/support/collections.ts";
import { unsigned } from "../../cores/support/numerals.ts";
import { didYouMean } from "../../cores/support/suggest.ts";
import { UsageError, withHint } from "../errors.ts";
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

/** A part of an expression, which gives its value as the machine is now. */
type Part = () => number;

/** An expression over a machine's labels, registers and memory, as specs and the debugger write it. It is read once. */
export function compileExpression(
  expression: string | number,
  emulator: Emulator,
  onOperand?: (spelling: string, value: number) => void,
): () => number {
  const text = String(expression);
  let whole: Part | undefined;
  return () => {
    try {
      whole ??= parse(text, emulator, onOperand);
      return whole();
    } catch (error) {
      if (!(error instanceof SourceError)) throw error;
      throw new UsageError(withHint(`in \`${text.slice(0, 200)}\`: ${error.message}`, error.hint));
    }
  };
}

/** The assemblers' parser works with numbers, so here each number is a place in the list of parts. */
function parse(text: string, emulator: Emulator, onOperand?: (spelling: string, value: number) => void): Part {
  const tokens = LEXER.tokenize(text, "", 1);
  if (tokens.length > MAX_TOKENS) throw new SourceError(tokens[0], "this expression is too long");
  const cursor = new Cursor(tokens, startOf(""));
  const parts: Part[] = [];
  const add = (part: Part): number => parts.push(part) - 1;
  const joined = ({ precedence, apply }: BinaryOperator): BinaryOperator => ({
    precedence,
    apply: (left, right) =>
      add(() => {
        const number = apply(parts[left]() | 0, parts[right]() | 0);
        if (Number.isNaN(number)) throw new SourceError(tokens[0], "division by zero");
        return number | 0;
      }),
  });
  const grammar: Grammar = {
    binary: new Map(Array.from(OPERATORS.binary, ([name, operator]) => [name, joined(operator)])),
    unary: new Map(Array.from(OPERATORS.unary, ([name, apply]) => [name, (of) => add(() => apply(parts[of]()) | 0)])),
    choose: (condition, yes, no) => add(() => parts[parts[condition]() !== 0 ? yes : no]()),
    operand() {
      const start = cursor.index;
      const read = operand(cursor, readPart, emulator);
      if (!onOperand) return constant(add(read));
      const spelling = tokens.slice(start, cursor.index).map((token) => token.text);
      const readAndTell = (): number => {
        const value = read();
        onOperand(spelling.join(""), value);
        return value;
      };
      return constant(add(readAndTell));
    },
  };
  const readPart = (): Part => parts[evaluate(cursor, grammar).number];
  const whole = readPart();
  acceptBank(cursor);
  cursor.expectEnd();
  return whole;
}

/** By program, the expressions so far that read no register and no memory. A spec has the same few again and again. */
const constants = new WeakMap<Program, Map<string, number>>();
/** By emulator, the others. An `always` rule asks for them after every frame. */
const compiled = new WeakMap<Emulator, Map<string, Part>>();

export function numberOf(value: number | string, emulator: Emulator): number {
  if (typeof value === "number") return value;
  return (
    constants.get(emulator.program)?.get(value) ??
    compiled.get(emulator)?.get(value)?.() ??
    evaluateAndKeep(value, emulator)
  );
}

function evaluateAndKeep(text: string, emulator: Emulator): number {
  const { program } = emulator;
  let isConstant = true;
  const number = compileExpression(text, emulator, (spelling) => {
    isConstant &&= isFixed(spelling, program);
  })();
  if (isConstant) getOrAdd(constants, program, () => new Map()).set(text, number);
  else getOrAdd(compiled, emulator, () => new Map()).set(text, compileExpression(text, emulator));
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
export function readNumber({ cpu }: Pick<Emulator, "cpu">, address: number, units: number, bank?: number): number {
  const { unitBits, addressBits } = cpu.architecture;
  let value = 0;
  for (let unit = units - 1; unit >= 0; unit--)
    value = value * (1 << unitBits) + cpu.peek(unsigned(address + unit, addressBits), bank);
  return value;
}

function operand(cursor: Cursor, readPart: () => Part, emulator: Emulator): Part {
  const unit = cursor.peek(1)?.text === "[" && cursor.accept("byte");
  if (cursor.accept("[")) {
    const start = cursor.index;
    const addressNow = readPart();
    acceptBank(cursor);
    const inside = cursor.tokens.slice(start, cursor.index).map(({ text }) => text);
    const spelling = inside.join(" ");
    cursor.expect("]");
    return () => {
      const address = addressNow();
      const bank = bankMeant(spelling, address, emulator);
      return unit
        ? readNumber(emulator, address, 1, bank) & 0xff
        : readNumber(emulator, address, emulator.cpu.architecture.wordUnits, bank);
    };
  }
  const token = cursor.peek();
  if (!token || token.kind === "symbol") throw cursor.unexpected("a value");
  cursor.index++;
  const { kind, text } = token;
  if (kind === "string") return () => (text[1] === "\\" ? (ESCAPES[text[2]] ?? text[2]) : text[1]).charCodeAt(0);
  if (kind === "number") {
    const number = Number(text);
    if (Number.isInteger(number)) return () => number;
    throw new SourceError(token, `\`${text}\` is not a number`);
  }

  const { symbols, architecture } = emulator.program;
  const register = architecture && findRegister(architecture, text);
  const isSymbol = Object.hasOwn(symbols, text) && !text.startsWith("$");
  if (register && !isSymbol) return () => emulator.cpu.register(register.name);
  const value = emulator.source.symbol(text);
  if (value !== undefined) return () => value;
  const names = [...Object.keys(symbols), ...(architecture?.registers.map(({ label }) => label) ?? [])];
  throw new SourceError(token, `there is no label or register \`${text}\``, didYouMean(text, names));
}
