// The operands of the extended dialects.

import { SourceError } from "../../asm/diagnostics.ts";
import { addressValue, constant, evaluate, type Value } from "../../asm/expression.ts";
import { Cursor, closingBracket, depthChange, type Token, textOf } from "../../asm/tokens.ts";
import type { Context } from "./context.ts";
import type { Item } from "./item.ts";
import { itemOf } from "./read-items.ts";
import type { Syntax } from "./syntax.ts";

/** Stands in for a value that is not known yet, so that the form with room for 32 bits is chosen. */
const WIDE = 0x10000000;

/** Like `readItems`, but each expression becomes one integer. */
export function readExpressions(tokens: readonly Token[], context: Context): Item[] {
  const items: Item[] = [];
  for (const run of splitOperands(tokens)) {
    const cursor = new Cursor(run);
    while (!cursor.done) items.push(readItem(cursor, context));
  }
  return items;
}

/** Commas may be left out, as in MARS, so `1 -2` is two operands while `1 - 2` and `1-2` are one. */
export function splitOperands(tokens: readonly Token[]): Token[][] {
  const runs: Token[][] = [[]];
  let depth = 0;
  tokens.forEach((token, at) => {
    depth += depthChange(token);
    const sign = (token.text === "-" || token.text === "+") && token.spaced && tokens[at + 1]?.spaced === false;
    const half = token.kind === "name" && token.text[0] === "%";
    const follows = tokens[at - 1]?.kind === "number";
    if (token.text === "," || (depth === 0 && follows && (sign || half))) runs.push([]);
    if (token.text !== ",") runs[runs.length - 1].push(token);
  });
  return runs;
}

function atomOf(syntax: Syntax, token: Token): Item {
  const register = syntax.extended.registers.get(token.text);
  if (register !== undefined) return { kind: "register", token, value: register };
  if (/^0b[01]{1,32}$/i.test(token.text)) return { kind: "integer", token, value: Number(token.text) | 0 };
  return itemOf(syntax, token);
}

function readItem(cursor: Cursor, context: Context): Item {
  const { syntax, labels } = context;
  const { tokens, index } = cursor;
  const first = atomOf(syntax, tokens[index]);
  const second = tokens[index + 1] && atomOf(syntax, tokens[index + 1]);
  const continues = (token: Token | undefined): boolean =>
    token !== undefined && (syntax.extended.operators.binary.has(token.text) || token.text === "?");
  if (syntax.extended.relocations.has(first.token.text)) return readRelocation(cursor, context);
  if ((first.kind === "-" || first.kind === "+") && (second?.token.kind === "number" || second?.kind === "real")) {
    const joined = itemOf(syntax, { ...first.token, kind: "number", text: first.token.text + second.token.text });
    const endsHere = joined.kind === "integer" && !continues(tokens[index + 2]);
    if (endsHere || joined.kind === "real" || joined.kind === "long") {
      cursor.index += 2;
      return joined;
    }
  }
  const opens =
    syntax.extended.operators.unary.has(first.token.text) || (first.kind === "(" && second?.kind !== "register");
  const named =
    first.kind === "name" && (first.token.text === "." || labels.find(first.token.text)?.kind === "variable");
  const operand = first.kind === "name" || first.kind === "integer";
  if (opens || named || (operand && continues(tokens[index + 1]))) return readExpression(cursor, context);
  cursor.index++;
  return first;
}

function readRelocation(cursor: Cursor, context: Context): Item {
  const start = cursor.index;
  const operator = cursor.next("an operator").text;
  cursor.expect("(");
  const symbol = cursor.peek()?.text ?? "";
  const { value, late = () => value } = readExpression(cursor, context);
  cursor.expect(")");
  const token = joinedToken(cursor.tokens.slice(start, cursor.index));
  return { kind: "integer", token, value: 0, late, relocation: { operator, symbol } };
}

function readExpression(cursor: Cursor, { syntax, labels, sections }: Context): Item {
  const { scope } = labels;
  const start = cursor.index;
  // A variable may have another value by the end of the source, and `.` certainly has.
  const seen = new Map<string, Value | undefined>([[".", addressValue(sections.address)]]);
  const now = evaluateWith(syntax, cursor, ({ text }) => {
    seen.set(text, seen.get(text) ?? labels.find(text)?.value);
    return seen.get(text) ?? { number: 0, known: false, usesLabel: true };
  });
  const tokens = cursor.tokens.slice(start, cursor.index);
  const token = joinedToken(tokens);
  const opening = /^%(?:tprel_)?(?:hi|lo)$/.test(tokens[0].text) ? tokens.findIndex(({ text }) => text === "(") : -1;
  const half = opening > 0 && closingBracket(tokens, opening, "()") === tokens.length - 1;
  // Half of an address goes into any field of its width, signed or not.
  if (half) return { kind: "integer", token, value: 0, late: now.known ? () => now.number : late };
  const { usesLabel } = now;
  return now.known
    ? { kind: "integer", token, value: now.number | 0, usesLabel }
    : { kind: "integer", token, value: WIDE, late, usesLabel };

  function late(): number {
    return evaluateWith(syntax, new Cursor(tokens), (name) => {
      const value = seen.get(name.text);
      return value ? labels.settle(value, name) : labels.require(name, scope);
    }).number;
  }
}

/** One token for a whole expression, for messages. */
function joinedToken(tokens: readonly Token[]): Token {
  return { ...tokens[0], kind: "number", text: textOf(tokens) };
}

function evaluateWith(syntax: Syntax, cursor: Cursor, lookup: (name: Token) => Value): Value {
  const operand = (from: Cursor): Value => {
    const { kind, token, value } = atomOf(syntax, from.next("a number or a label"));
    if (kind === "integer") return constant(value);
    if (kind === "name") return lookup(token);
    throw new SourceError(token, `expected a whole number or a label, found \`${token.text}\``);
  };
  return evaluate(cursor, { ...syntax.extended.operators, operand });
}
