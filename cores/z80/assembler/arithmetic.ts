// Works out expressions, in the arithmetic of the source's dialect.
import { type Place, SourceError } from "../../asm/diagnostics.ts";
import { addressValue, constant, evaluate, type Grammar, operandOf, type Value } from "../../asm/expression.ts";
import { Cursor, type Line, type Token, textOf } from "../../asm/tokens.ts";
import { signed } from "../../support/numerals.ts";
import type { Device } from "./banks.ts";
import type { Context } from "./context.ts";
import { parseNumber } from "./lexer.ts";
import { type Operators, PASMO_OPERATORS, SJASMPLUS_OPERATORS } from "./operators.ts";
import { stringBytes } from "./strings.ts";

const REGISTER_NAME = /^(?:[abcdehl]|af|bc|de|hl|sp|i[xy][hl]?)$/i;
const MOST_NESTED_OPERANDS = 32;

/** One assembler's operators, over the operands that both share. A closure for each pass would be slower. */
class Z80Grammar implements Grammar {
  readonly binary: Grammar["binary"];
  readonly unary: Grammar["unary"];
  readonly unaryReach: Grammar["unaryReach"];
  private readonly arithmetic: Arithmetic;

  constructor({ binary, unary, unaryReach }: Operators, arithmetic: Arithmetic) {
    this.binary = binary;
    this.unary = unary;
    this.unaryReach = unaryReach;
    this.arithmetic = arithmetic;
  }

  operand(cursor: Cursor): Value {
    return this.arithmetic.operand(cursor);
  }
}

export class Arithmetic {
  private readonly context: Context;
  private readonly pasmo: Grammar;
  private readonly grammar: Grammar;
  private negatedBits = false;
  private depth = 0;

  constructor(context: Context) {
    this.context = context;
    this.pasmo = new Z80Grammar(PASMO_OPERATORS, this);
    const unary = new Map(SJASMPLUS_OPERATORS.unary).set("not", (value) => {
      this.negatedBits ||= value !== 0 && value !== -1;
      return value === 0 ? -1 : 0;
    });
    this.grammar = context.dialect === "pasmo" ? this.pasmo : new Z80Grammar({ ...SJASMPLUS_OPERATORS, unary }, this);
  }

  /** Reads as much as makes one expression, and leaves the rest. */
  next(cursor: Cursor): Value {
    const value = evaluate(cursor, this.grammar);
    return this.grammar === this.pasmo ? { ...value, number: value.number & 0xffff } : value;
  }

  /** With `asCondition` only its truth matters, so a logical `not` is no surprise. */
  whole(tokens: Line, place: Place, asCondition: boolean): Value {
    const cursor = new Cursor(tokens, place);
    this.negatedBits = false;
    const value = this.next(cursor);
    if (!cursor.done) throw cursor.unexpected("a comma or the end of the line");
    if (this.negatedBits && !asCondition) {
      const hint = "write `~` to flip the bits, or set the option `dialect` to `pasmo`";
      this.context.pass.diagnostics.warn(place, "`not` gives 0 here, as in sjasmplus", hint);
    }
    if (tokens.length > 1 && value.known) this.compareWithPasmo(tokens, value.number, asCondition);
    return value;
  }

  /** The `-2+1` of `(ix-2+1)`. To pasmo the sign belongs to the brackets, and so to all that follows it. */
  offset(tokens: Line, place: Place): Value {
    if (this.grammar !== this.pasmo) return this.whole(tokens, place, false);
    const value = this.whole(tokens.slice(1), place, false);
    return { ...value, number: signed(tokens[0].text === "-" ? -value.number : value.number, 16) };
  }

  private compareWithPasmo(tokens: Line, ours: number, asCondition: boolean): void {
    const { dialect, signs } = this.context;
    if (dialect || signs.notPasmo) return;
    const cursor = new Cursor(tokens);
    let theirs: number;
    try {
      theirs = evaluate(cursor, this.pasmo).number & 0xffff;
    } catch (error) {
      if (error instanceof SourceError) return;
      throw error;
    }
    if (!cursor.done || (asCondition ? (theirs === 0) === (ours === 0) : theirs === (ours & 0xffff))) return;
    const shown = ours < 0 ? signed(theirs, 16) : theirs;
    signs.doubt(tokens[0], `\`${textOf(tokens)}\` is ${ours} here, as in sjasmplus, but ${shown} in pasmo`);
  }

  operand(cursor: Cursor): Value {
    const token = cursor.next("a value");
    const next = cursor.peek();
    if (token.kind === "number") return this.number(token);
    if (token.kind === "string") return this.characters(token);
    if (token.kind === "name") return this.named(token, cursor);
    if (token.text === "$") return addressValue(this.context.here);
    if (token.text === "$$") return this.page(token, cursor);
    if (token.text === "{") return this.nested(token, () => this.memory(token, cursor));
    if ((token.text === "%" || token.text === "&") && next && !next.spaced && next.kind !== "symbol") {
      cursor.index++;
      if (token.text === "&") this.context.signs.sawSlightly("writes numbers with `&`", token);
      return constant(parseNumber(token.text + next.text, token));
    }
    if (token.text === "'") throw new SourceError(token, "this string has no closing quote");
    cursor.index--;
    throw cursor.unexpected("a value");
  }

  private number(token: Token): Value {
    const { names, inJump } = this.context;
    const reference = /^(\d+)(_?)([bf])$/i.exec(token.text);
    if (reference && (inJump || reference[2])) {
      const value = names.lookupNumbered(Number(reference[1]), reference[3].toLowerCase() === "f", token);
      if (value) return value;
    }
    const number = parseNumber(token.text, token);
    if (this.grammar === this.pasmo && number >>> 16 !== 0) {
      const message = `\`${token.text}\` does not fit in pasmo's 16 bits, so only its low bits are kept`;
      this.context.pass.diagnostics.warn(token, message);
    }
    return constant(number);
  }

  private characters(token: Token): Value {
    const bytes = stringBytes(this.context, token, true);
    if (bytes.length === 0 || bytes.length > 4) {
      throw new SourceError(token, "a string used as a number must have 1 to 4 characters", "put text in `db`");
    }
    return constant(bytes.reduce((value, byte) => (value << 8) | byte, 0));
  }

  private named(token: Token, cursor: Cursor): Value {
    const { context } = this;
    const { names } = context;
    const word = token.text.toLowerCase();
    if (word === "nul" && !names.exists(token)) return constant(cursor.rest().length === 0 ? -1 : 0);
    if ((word === "defined" || word === "exist") && cursor.peek()?.kind === "name") {
      const name = cursor.next("a name");
      if (word === "defined") context.signs.saw("pasmo", "uses `defined`", token);
      return constant((word === "exist" ? names.exists(name) : context.isDefined(name)) ? -1 : 0);
    }
    if ((word === "abs" || word === "norel") && !cursor.done && !names.exists(token)) {
      const value = this.nested(token, () => operandOf(cursor, this.grammar));
      return word === "abs" ? { ...value, number: Math.abs(value.number) } : value;
    }
    if (word === "sizeof" && !cursor.done && !names.exists(token)) {
      const bracketed = cursor.accept("(");
      const size = names.sizeOf(cursor.nextOf("name", "a label"));
      if (bracketed) cursor.expect(")");
      return size;
    }
    if (REGISTER_NAME.test(word) && !names.exists(token)) {
      const hint = "an expression is worked out while assembling; only `(ix+d)` and `(iy+d)` add to a register";
      throw new SourceError(token, `the register \`${token.text}\` cannot be part of an expression`, hint);
    }
    if (/^[a-f][\da-f]*h$/.test(word) && !names.exists(token)) {
      const hint = `a hexadecimal number starts with a digit: \`0${token.text}\``;
      context.pass.diagnostics.error(token, `\`${token.text}\` is not defined`, hint);
    }
    return names.lookup(token);
  }

  /** `$$` is the page here, and `$$label` the label's. */
  private page(token: Token, cursor: Cursor): Value {
    const device = this.deviceFor(token);
    const label = cursor.peek();
    if (label?.kind !== "name" || label.spaced) return constant(device.pageAt(this.context.position));
    return this.context.names.pageOf(cursor.next("a label"));
  }

  /** `{address}` is the word that has been assembled there, and `{b address}` the byte. */
  private memory(brace: Token, cursor: Cursor): Value {
    const device = this.deviceFor(brace);
    const isByte = cursor.peek(1)?.spaced === true && cursor.accept("b");
    const address = this.next(cursor);
    cursor.expect("}");
    const high = isByte ? 0 : device.read(address.number + 1);
    return { ...address, number: device.read(address.number) | (high << 8) };
  }

  private deviceFor(token: Token): Device {
    if (this.context.device) return this.context.device;
    throw new SourceError(token, `\`${token.text}\` needs a device`, "put `device zxspectrum48` above this line");
  }

  private nested(place: Place, read: () => Value): Value {
    if (this.depth >= MOST_NESTED_OPERANDS) {
      throw new SourceError(place, `\`${place.text}\` nests more than ${MOST_NESTED_OPERANDS} deep`);
    }
    this.depth++;
    try {
      return read();
    } finally {
      this.depth--;
    }
  }
}
