import type { Pass } from "../../asm/assemble.ts";
import { Conditions } from "../../asm/conditions.ts";
import { FatalSourceError, type Place, SourceError } from "../../asm/diagnostics.ts";
import { addressValue, cOperators, constant, evaluate, type Grammar, type Value } from "../../asm/expression.ts";
import { isPrivate, privateName, writtenName } from "../../asm/symbols.ts";
import { Cursor, type Token } from "../../asm/tokens.ts";
import type { SourceSpan } from "../../backend.ts";
import { RAM_WORDS } from "../cells.ts";
import { REGISTER_NAMES, Register } from "../encoding.ts";
import type { Version } from "../instructions.ts";
import { Clues } from "../version.ts";
import { stringWords } from "./strings.ts";

const OPERATORS = cOperators(1);
const LEFT_TO_RIGHT = new Map(Array.from(OPERATORS.binary, ([name, { apply }]) => [name, { apply, precedence: 1 }]));
const SEPARATED_DIGITS = /^(?:0x[\da-f_]+|0b[01_]+|\d[\d_]*)$/i;
/** Those that both specs call by the same name. */
const REGISTERS: ReadonlyMap<string, number> = new Map(
  REGISTER_NAMES.slice(0, Register.EX).map((name, index) => [name, index]),
);
const STACK_WORDS: ReadonlySet<string> = new Set(["push", "pop", "peek"]);
/** Not one that a macro has already made private. */
const LOCAL_LABEL = /^[._]\S*$/;

/** Whether an operand spelt this way can never mean a symbol. */
export function isReserved(name: string): boolean {
  return REGISTERS.has(name.toLowerCase()) || STACK_WORDS.has(name.toLowerCase());
}

export interface AssemblerSettings {
  version: Version;
  /** Otherwise ORG changes only the addresses that labels get, and the words follow on. */
  orgPads: boolean;
  leftToRight: boolean;
}

/** Gives the words of an instruction, or nothing if `name` is none. */
type Encoder = (context: Context, name: Token, cursor: Cursor) => number[] | undefined;

/** What the statements of one pass share: the address, the symbols, and how values are read. */
export class Context implements Grammar {
  readonly pass: Pass;
  readonly conditions = new Conditions(".if");
  readonly version: Version;
  readonly clues = new Clues();
  /** Names that `#define` gave to something other than a number, in lower case. */
  readonly substitutions = new Map<string, readonly Token[]>();
  /** What labels get. */
  address = 0;
  /** Every literal takes an extra word. */
  longForm = false;
  /** The first PRINT, DUM or ALT. */
  debugInstruction: Token | undefined;
  /** How far `address` is ahead of where the words go. */
  private shift = 0;
  /** Since the last word. */
  private latestLabels: Token[] = [];
  private readonly labelsBeforeOrg: Token[] = [];
  private readonly usedNames = new Set<string>();
  /** How often each label that has several definitions has been defined, in this pass and in all of the one before. */
  private readonly repeats = new Map<string, number>();
  private readonly earlierRepeats: ReadonlyMap<string, number> | undefined;
  /** The last statement was a DAT, so a line of bare values carries it on. */
  inData = false;
  /** Counts the ordinary labels so far. Each begins a new scope for local ones. */
  private scope = 0;
  /** The scope in which each local label was first defined. That definition is seen from all that have none. */
  private readonly firstScopes = new Map<string, number>();
  readonly binary: Grammar["binary"];
  readonly unary = OPERATORS.unary;
  private readonly orgPads: boolean;
  private readonly encode: Encoder;

  constructor(pass: Pass, { version, orgPads, leftToRight }: AssemblerSettings, encode: Encoder, earlier?: Context) {
    this.pass = pass;
    this.version = version;
    this.orgPads = orgPads;
    this.encode = encode;
    this.earlierRepeats = earlier?.repeats;
    this.binary = leftToRight ? LEFT_TO_RIGHT : OPERATORS.binary;
  }

  /** A label just before an ORG, which the program uses. It names the stored copy of code that is moved to run. */
  get storedCopyLabel(): Token | undefined {
    return this.labelsBeforeOrg.find(({ text }) => this.usedNames.has(text.toLowerCase()));
  }

  org(address: number): void {
    if (address !== this.address && this.address > 0) this.labelsBeforeOrg.push(...this.latestLabels.splice(0));
    if (!this.orgPads) this.shift += address - this.address;
    this.address = address;
  }

  emit(words: ArrayLike<number>, kind: SourceSpan["kind"], place: Place): void {
    if (Math.max(this.address, this.address - this.shift) + words.length > RAM_WORDS) {
      throw new FatalSourceError(place, "the program runs past the end of memory, which is 65,536 words");
    }
    this.pass.emit(this.address - this.shift, words, kind, place);
    if (this.latestLabels.length > 0) this.latestLabels = [];
    this.address += words.length;
  }

  defineLabel(label: Token): void {
    let name = label.text;
    if (isReserved(name))
      this.pass.diagnostics.warn(
        label,
        `this label cannot be used: as an operand, \`${name}\` is a register or the stack`,
      );
    if (LOCAL_LABEL.test(name)) {
      const first = this.firstScopes.get(name.toLowerCase());
      if (first === undefined) this.firstScopes.set(name.toLowerCase(), this.scope);
      else if (first !== this.scope) name = privateName(name, `in${this.scope}`);
    } else if (!isPrivate(name)) this.scope++;
    this.latestLabels.push(label);
    if (!this.isOverruled(name, label)) this.pass.symbols.defineLabel(name, this.address, label);
  }

  /** Of several definitions of a label, the last wins everywhere. The first pass finds out which that is. */
  private isOverruled(name: string, label: Token): boolean {
    const { symbols, diagnostics } = this.pass;
    const key = name.toLowerCase();
    const total = this.earlierRepeats?.get(key);
    if (total === undefined && symbols.defined(name)?.kind !== "label") return false;
    const count = (this.repeats.get(key) ?? (total === undefined ? 1 : 0)) + 1;
    this.repeats.set(key, count);
    if (count > 1)
      diagnostics.warn(label, `\`${writtenName(name)}\` is already defined`, "the last definition is used everywhere");
    // Looking ahead asks for another pass.
    symbols.find(privateName(name, "again"), label);
    return total === undefined || count < total || symbols.defined(name) !== undefined;
  }

  value(cursor: Cursor): Value {
    return evaluate(cursor, this);
  }

  /** A value cut to 16 bits. */
  word(cursor: Cursor): Value {
    const { place } = cursor;
    const value = this.value(cursor);
    const number = value.number & 0xffff;
    if (value.known && (value.number > 0xffff || value.number < -0x10000)) {
      this.pass.diagnostics.warn(place, `${value.number} does not fit in 16 bits, and becomes ${number}`);
    }
    return { number, known: value.known, usesLabel: value.usesLabel };
  }

  /** O and EX are each the overflow register in one spec, and free for a symbol in the other. */
  register(token: Token | undefined): number | undefined {
    if (token?.kind !== "name" || token.text.length > 2) return undefined;
    const name = token.text.toLowerCase();
    if (name !== "o" && name !== "ex") return REGISTERS.get(name);
    const owner = name === "o" ? "1.1" : "1.7";
    const isSymbol = this.pass.symbols.find(name, token) !== undefined;
    if (isSymbol && owner !== this.version) return undefined;
    if (!isSymbol) this.clues.note(owner, `the register ${name.toUpperCase()}`, token);
    if (owner !== this.version) {
      const meant = name === "o" ? "EX" : "O";
      this.pass.diagnostics.warn(token, `spec ${this.version} calls this register ${meant}`);
    }
    return Register.EX;
  }

  /** Notes something that only one spec has, and refuses it in the other. */
  require(version: Version, feature: string, place: Place, instead?: string): void {
    this.clues.note(version, feature, place);
    if (version === this.version) return;
    const hint = instead ?? `set the option \`version\` to ${version}`;
    throw new SourceError(place, `${feature} needs spec ${version}, and this is assembled as ${this.version}`, hint);
  }

  operand(cursor: Cursor): Value {
    const token = cursor.peek();
    if (cursor.accept("{")) return this.firstWord(cursor);
    if (!token || (token.kind === "symbol" && token.text !== "$")) throw cursor.unexpected("a value");
    cursor.index++;
    if (token.text === "$") return addressValue(this.address);
    if (token.kind === "name") return this.symbol(token);
    if (token.kind === "number") {
      if (Number(token.text) > 0xffffffff) throw new SourceError(token, "this number is too large");
      return constant(Number(token.text));
    }
    const words = stringWords(token);
    if (words.length === 1) return constant(words[0]);
    throw new SourceError(token, "only one character can stand for a value", "put text in a DAT, and use its label");
  }

  /** `{SET A, 1}` is the first word of that instruction. */
  private firstWord(cursor: Cursor): Value {
    const name = cursor.nextOf("name", "an instruction");
    const end = cursor.tokens.findIndex(({ text }, at) => text === "}" && at >= cursor.index);
    const operands = new Cursor(cursor.tokens.slice(cursor.index, Math.max(cursor.index, end)), name);
    cursor.index += operands.tokens.length;
    cursor.expect("}");
    const words = this.encode(this, name, operands);
    if (!words) throw new SourceError(name, `unknown instruction \`${name.text}\``);
    operands.expectEnd();
    return constant(words[0]);
  }

  private symbol(token: Token): Value {
    const { symbols } = this.pass;
    this.usedNames.add(token.text.toLowerCase());
    if (isReserved(token.text)) {
      const hint = "the assembler works values out before the program runs; only an address may add one register";
      throw new SourceError(token, `\`${token.text}\` cannot be part of a value`, hint);
    }
    if (/^[\d#]/.test(token.text) && !symbols.find(token.text, token)) {
      const digits = SEPARATED_DIGITS.test(token.text) ? Number(token.text.replaceAll("_", "")) : Number.NaN;
      if (digits <= 0xffffffff) return constant(digits);
      throw new SourceError(token, `\`${token.text}\` is not a number`, "write 31, 0x1f or 0b11111");
    }
    const local = LOCAL_LABEL.test(token.text)
      ? symbols.find(privateName(token.text, `in${this.scope}`), token)
      : undefined;
    return local?.value ?? symbols.lookup(token.text, token);
  }
}
