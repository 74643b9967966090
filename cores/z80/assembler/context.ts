import type { Pass } from "../../asm/assemble.ts";
import { type Place, SourceError } from "../../asm/diagnostics.ts";
import { type BinaryOperator, cOperators, constant, evaluate, type Grammar, type Value } from "../../asm/expression.ts";
import { Cursor, type Line, type Token } from "../../asm/tokens.ts";
import type { SourceSpan } from "../../backend.ts";
import { hex } from "../../support/numerals.ts";
import { parseNumber, stringBytes } from "./lexer.ts";
import { Names } from "./names.ts";

export const MEMORY_SIZE = 0x10000;

/** A line, or the part of one between colons. */
export interface Statement {
  label: Token | undefined;
  word: Token;
  args: Line;
}

export interface Directive {
  /** Its spellings, with spaces between. */
  names: string;
  syntax: string;
  summary: string;
  /** It gives the statement's label a meaning of its own. */
  takesLabel?: boolean;
  run(context: Context, statement: Statement): void;
}

const OPERATOR_WORDS = { mod: "%", shl: "<<", shr: ">>", and: "&", or: "|", xor: "^", "=": "==", "<>": "!=" };
const COMPARISON_WORDS = { eq: "==", ne: "!=", lt: "<", le: "<=", gt: ">", ge: ">=" };
const REGISTER_NAME = /^(?:[abcdehl]|af|bc|de|hl|sp|i[xy][hl]?)$/i;

/** What every statement of one pass works on: the address, the names and the arithmetic. */
export class Context {
  readonly pass: Pass;
  readonly names: Names;
  /** Text substitutions made with `define`. */
  readonly defines = new Map<string, Line>();
  /** Where the next byte goes. */
  position: number;
  /** Inside `disp`: how far from there the code will run. */
  displacement: number | undefined;
  /** The value of `$`. */
  here = 0;
  /** Only a jump reads `1B` as a label and not as a binary number. */
  inJump = false;
  /** `sub a,b` is one instruction, as after sjasmplus's `opt --syntax=a`. */
  explicitAccumulator = false;
  /** Counts what has gone wrong, so that a repeat can give up. */
  failures = 0;
  entry: number | undefined;
  private readonly grammar: Grammar;
  private negatedBits = false;

  constructor(pass: Pass, origin: number, previous?: Context) {
    this.pass = pass;
    this.names = new Names(pass, previous?.names);
    this.position = origin;
    this.grammar = this.makeGrammar();
  }

  get address(): number {
    return this.position + (this.displacement ?? 0);
  }

  get addressValue(): Value {
    return { number: this.address, known: true, usesLabel: true };
  }

  emit(bytes: ArrayLike<number>, kind: SourceSpan["kind"], place: Place): void {
    if (this.position + bytes.length <= MEMORY_SIZE) this.pass.emit(this.position, bytes, kind, place);
    else {
      this.failures++;
      this.pass.sources.charge(bytes.length >> 3, place);
      if (this.position <= MEMORY_SIZE) {
        this.pass.diagnostics.error(place, `this runs past the end of memory at ${hex(MEMORY_SIZE - 1)}`);
      }
    }
    this.position += bytes.length;
  }

  /** All of `tokens` as one expression. `place` is blamed if there are none. */
  value(tokens: Line, place: Place): Value {
    const value = this.condition(tokens, place);
    if (this.negatedBits) {
      this.pass.diagnostics.warn(
        place,
        "`not` gives 0 here, as in sjasmplus",
        "write `~` to flip the bits, as pasmo would",
      );
    }
    return value;
  }

  /** The same where only its truth matters, so that a logical `not` is no surprise. */
  condition(tokens: Line, place: Place): Value {
    const cursor = new Cursor(tokens, place);
    this.negatedBits = false;
    const value = evaluate(cursor, this.grammar);
    if (!cursor.done) throw cursor.unexpected("a comma or the end of the line");
    return value;
  }

  /** A value that decides the layout. Out of range it is reported, and `least` stands in. */
  bounded(tokens: Line, place: Place, what: string, least: number, most: number): number {
    const { number, known } = this.value(tokens, place);
    if (known && number >= least && number <= most) return number;
    if (known) this.pass.diagnostics.error(tokens[0], `${what} must be from ${least} to ${most}, not ${number}`);
    return least;
  }

  isDefined(name: Token): boolean {
    return this.defines.has(name.text) || this.names.definedSoFar(name);
  }

  private makeGrammar(): Grammar {
    const operators = cOperators(-1);
    const binary = new Map(operators.binary);
    for (const [word, symbol] of Object.entries({ ...OPERATOR_WORDS, ...COMPARISON_WORDS })) {
      binary.set(word, binary.get(symbol) as BinaryOperator);
    }
    const precedence = (binary.get("<") as BinaryOperator).precedence + 0.5;
    binary.set("<?", { precedence, apply: Math.min }).set(">?", { precedence, apply: Math.max });
    const unary = new Map(operators.unary);
    unary.set("high", (value) => (value >> 8) & 0xff).set("low", (value) => value & 0xff);
    unary.set("not", (value) => {
      this.negatedBits ||= value !== 0 && value !== -1;
      return value === 0 ? -1 : 0;
    });
    return { binary, unary, operand: (cursor) => this.operand(cursor) };
  }

  private operand(cursor: Cursor): Value {
    const token = cursor.next("a value");
    const next = cursor.peek();
    if (token.kind === "number") return this.number(token);
    if (token.kind === "string") return this.characters(token);
    if (token.kind === "name") return this.named(token, cursor);
    if (token.text === "$") return { number: this.here, known: true, usesLabel: true };
    if ((token.text === "%" || token.text === "&") && next && !next.spaced && next.kind !== "symbol") {
      cursor.index++;
      return constant(parseNumber(token.text + next.text, token));
    }
    if (token.text === "'") throw new SourceError(token, "this string has no closing quote");
    cursor.index--;
    throw cursor.unexpected("a value");
  }

  private number(token: Token): Value {
    const reference = /^(\d+)(_?)([bf])$/i.exec(token.text);
    if (reference && (this.inJump || reference[2])) {
      const value = this.names.lookupNumbered(Number(reference[1]), reference[3].toLowerCase() === "f", token);
      if (value) return value;
    }
    return constant(parseNumber(token.text, token));
  }

  private characters(token: Token): Value {
    const bytes = stringBytes(token, this.pass.diagnostics);
    if (bytes.length === 0 || bytes.length > 4) {
      throw new SourceError(token, "a string used as a number must have 1 to 4 characters", "put text in `db`");
    }
    return constant(bytes.reduce((value, byte) => (value << 8) | byte, 0));
  }

  private named(token: Token, cursor: Cursor): Value {
    const word = token.text.toLowerCase();
    if (word === "nul" && !this.names.exists(token)) return constant(cursor.rest().length === 0 ? -1 : 0);
    if ((word === "defined" || word === "exist") && cursor.peek()?.kind === "name") {
      const name = cursor.next("a name");
      return constant((word === "exist" ? this.names.exists(name) : this.isDefined(name)) ? -1 : 0);
    }
    if (REGISTER_NAME.test(word) && !this.names.exists(token)) {
      const hint = "an expression is worked out while assembling; only `(ix+d)` and `(iy+d)` add to a register";
      throw new SourceError(token, `the register \`${token.text}\` cannot be part of an expression`, hint);
    }
    if (/^[a-f][\da-f]*h$/.test(word) && !this.names.exists(token)) {
      const hint = `a hexadecimal number starts with a digit: \`0${token.text}\``;
      this.pass.diagnostics.error(token, `\`${token.text}\` is not defined`, hint);
    }
    return this.names.lookup(token);
  }
}
