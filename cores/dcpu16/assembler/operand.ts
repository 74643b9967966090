import { SourceError } from "../../asm/diagnostics.ts";
import { Cursor, depthChange, type Token } from "../../asm/tokens.ts";
import { fitsShortLiteral, type Operand, Register, type Side } from "../encoding.ts";
import type { Context } from "./context.ts";

export interface ParsedOperand {
  operand: Operand;
  /** Its extra word, if it has one. */
  word?: number;
}

export function parseOperand(context: Context, cursor: Cursor, side: Side): ParsedOperand {
  const token = cursor.peek();
  if (!token) throw cursor.unexpected("an operand");
  if (token.text === "[") return parseAddress(context, cursor, side);
  const register = context.register(token);
  if (register !== undefined) {
    cursor.index++;
    if (cursor.peek()?.text === "+") {
      const hint = "put it in brackets to mean the word at that address, or use ADD";
      throw new SourceError(cursor.place, "an operand cannot add to a register", hint);
    }
    return { operand: { mode: "register", register } };
  }

  const name = token.text.toLowerCase();
  if (name === "peek" && cursor.accept(name)) return { operand: { mode: "indirect", register: Register.SP } };
  if ((name === "push" || name === "pop") && cursor.accept(name)) return stack(context, name, side, token);
  if (name === "pick" && acceptPrefix(context, cursor, name)) {
    context.require("1.7", "PICK", token);
    return { operand: { mode: "indexed", register: Register.SP }, word: context.word(cursor).number };
  }

  const forcedLong = (name === "long" && acceptPrefix(context, cursor, name)) || context.longForm;
  const { number, usesLabel } = context.word(cursor);
  const short = !forcedLong && !usesLabel && fitsShortLiteral(context.version, side, number);
  return short ? { operand: { mode: "short", value: number } } : { operand: { mode: "long" }, word: number };
}

/** Takes a word that comes before a value, unless the program uses it as a name of its own. */
function acceptPrefix(context: Context, cursor: Cursor, prefix: string): boolean {
  const next = cursor.peek(1);
  if (!next || next.text === ",") return false;
  if (next.kind === "symbol" && context.pass.symbols.find(prefix, next)) return false;
  return cursor.accept(prefix);
}

/** In 1.7 the two share a code, whose meaning depends on the side. Its assemblers take either name on either. */
function stack(context: Context, mode: "push" | "pop", side: Side, token: Token): ParsedOperand {
  if ((mode === "pop") === (side === "target")) {
    const [feature, effect] =
      mode === "pop" ? ["POP as the first operand", "PUSH"] : ["PUSH as the last operand", "POP"];
    context.clues.note("1.1", feature, token);
    if (context.version === "1.7") context.pass.diagnostics.warn(token, `in spec 1.7, ${feature} acts as ${effect}`);
  }
  return { operand: { mode } };
}

/** `[value]`, or one register added to a value in any order. */
function parseAddress(context: Context, cursor: Cursor, side: Side): ParsedOperand {
  const open = cursor.next("`[`");
  const { tokens, index: start } = cursor;
  while (!cursor.done && tokens[cursor.index].text !== "]" && tokens[cursor.index].text !== ",") cursor.index++;
  const inside = tokens.slice(start, cursor.index);
  cursor.expect("]");
  const spelling = inside.length === 3 ? (inside[0].text + inside[1].text + inside[2].text).toLowerCase() : "";
  if (spelling === "--sp" || spelling === "sp++")
    return stack(context, spelling === "--sp" ? "push" : "pop", side, open);

  const register = takeRegister(context, inside);
  if (register !== undefined && inside.length === 1) return { operand: { mode: "indirect", register } };
  if (register === Register.SP) context.require("1.7", "[SP+n]", open, "copy SP to a register, and add to that");
  const offset = new Cursor(inside, open);
  const word = context.word(offset).number;
  offset.expectEnd();
  return { operand: register === undefined ? { mode: "absolute" } : { mode: "indexed", register }, word };
}

/** Finds the register among an address's tokens and puts a zero in its place, which leaves the offset. */
function takeRegister(context: Context, tokens: Token[]): number | undefined {
  let found: number | undefined;
  let depth = 0;
  for (let index = 0; index < tokens.length; index++) {
    const token = tokens[index];
    depth += depthChange(token);
    const register = context.register(token);
    if (register === undefined) continue;
    const refuse = (message: string): SourceError =>
      new SourceError(token, message, "work the address out in a register first");
    const before = index > 0 ? tokens[index - 1].text : "+";
    const after = index + 1 < tokens.length ? tokens[index + 1].text : "+";
    if (found !== undefined) throw refuse("an address can use only one register");
    if (register > Register.SP) throw refuse(`an address cannot use \`${token.text}\``);
    if (depth > 0 || before !== "+" || (after !== "+" && after !== "-")) {
      throw refuse("a register in an address can only be added to a value, as in [table+I]");
    }
    found = register;
    tokens[index] = { ...token, kind: "number", text: "0" };
  }
  return found;
}
