import { LIMITS } from "../limits.ts";
import { SourceError } from "./diagnostics.ts";
import type { Cursor } from "./tokens.ts";

export interface Value {
  number: number;
  /** False while it rests on an undefined symbol. That is already reported, and `number` is a stand-in. */
  known: boolean;
  usesLabel: boolean;
}

export function constant(number: number): Value {
  return { number, known: true, usesLabel: false };
}

/** The value of a label, or of the sign for the present address. */
export function addressValue(number: number): Value {
  return { number, known: true, usesLabel: true };
}

export interface BinaryOperator {
  /** Higher binds tighter. */
  precedence: number;
  /** NaN means division by zero. */
  apply(left: number, right: number): number;
}

/** A dialect's expressions. Operators are keyed in lower case, and may be words. */
export interface Grammar {
  binary: ReadonlyMap<string, BinaryOperator>;
  unary: ReadonlyMap<string, (operand: number) => number>;
  /** The loosest precedence that a unary operator takes into its operand. Without one, it takes a single value. */
  unaryReach?: ReadonlyMap<string, number>;
  /** Gives the value of `a ? b : c`, for a grammar whose numbers stand for something else. */
  choose?(condition: number, yes: number, no: number): number;
  /** Reads a number, a character or a symbol; throws if something else comes next. */
  operand(cursor: Cursor): Value;
}

/** C's operators on signed 32-bit numbers, with `truth` as the value of a comparison that holds. */
export function cOperators(truth: 1 | -1): Pick<Grammar, "binary" | "unary"> {
  const test = (holds: boolean): number => (holds ? truth : 0);
  const loosestFirst: Record<string, BinaryOperator["apply"]>[] = [
    { "||": (a, b) => test(a !== 0 || b !== 0) },
    { "&&": (a, b) => test(a !== 0 && b !== 0) },
    { "|": (a, b) => a | b },
    { "^": (a, b) => a ^ b },
    { "&": (a, b) => a & b },
    { "==": (a, b) => test(a === b), "!=": (a, b) => test(a !== b) },
    {
      "<": (a, b) => test(a < b),
      ">": (a, b) => test(a > b),
      "<=": (a, b) => test(a <= b),
      ">=": (a, b) => test(a >= b),
    },
    { "<<": (a, b) => a << b, ">>": (a, b) => a >> b, ">>>": (a, b) => a >>> b },
    { "+": (a, b) => a + b, "-": (a, b) => a - b },
    { "*": Math.imul, "/": (a, b) => (b === 0 ? Number.NaN : a / b), "%": (a, b) => a % b },
  ];
  return {
    binary: new Map(
      loosestFirst.flatMap((level, index) =>
        Object.entries(level).map(([name, apply]) => [name, { precedence: index + 1, apply }] as const),
      ),
    ),
    unary: new Map<string, (operand: number) => number>([
      ["+", (a) => a],
      ["-", (a) => -a],
      ["~", (a) => ~a],
      ["!", (a) => test(a === 0)],
    ]),
  };
}

/** For a dialect with precedences of its own. Each level is some operators with spaces between, such as "+ -". */
export function operatorsByLevel(
  loosestFirst: readonly string[],
  operationOf: (name: string) => BinaryOperator["apply"],
): Grammar["binary"] {
  return new Map(
    loosestFirst.flatMap((level, index) =>
      level.split(" ").map((name) => [name, { precedence: index + 1, apply: operationOf(name) }] as const),
    ),
  );
}

/** Reads as much as makes one expression, `a ? b : c` included, and leaves the rest. */
export function evaluate(cursor: Cursor, grammar: Grammar, depth = 0): Value {
  if (depth === 0 && isLoneOperand(cursor, grammar)) return grammar.operand(cursor);
  const condition = binary(cursor, grammar, 1, depth);
  if (!cursor.accept("?")) return condition;
  const yes = evaluate(cursor, grammar, depth + 1);
  cursor.expect(":");
  const no = evaluate(cursor, grammar, depth + 1);
  const chosen = condition.number !== 0 ? yes : no;
  return combine(condition, chosen, grammar.choose?.(condition.number, yes.number, no.number) ?? chosen.number);
}

/** Reads one value, with any unary operators before it. */
export function operandOf(cursor: Cursor, grammar: Grammar): Value {
  return unary(cursor, grammar, 0);
}

/** Most expressions are one number or name, and need none of the work below. */
function isLoneOperand({ tokens, index }: Cursor, grammar: Grammar): boolean {
  if (index >= tokens.length || (index + 1 < tokens.length && tokens[index + 1].text !== ",")) return false;
  const { kind, text } = tokens[index];
  return kind === "number" || (kind === "name" && !grammar.unary.has(text.toLowerCase()));
}

function binary(cursor: Cursor, grammar: Grammar, precedence: number, depth: number): Value {
  let left = unary(cursor, grammar, depth);
  for (let token = cursor.peek(); token; token = cursor.peek()) {
    const operator = grammar.binary.get(token.text.toLowerCase());
    if (!operator || operator.precedence < precedence) break;
    cursor.index++;
    const right = binary(cursor, grammar, operator.precedence + 1, depth);
    const number = operator.apply(left.number | 0, right.number | 0);
    if (Number.isNaN(number) && right.known) throw new SourceError(token, "division by zero");
    left = combine(left, right, number | 0);
  }
  return left;
}

function unary(cursor: Cursor, grammar: Grammar, depth: number): Value {
  if (depth > LIMITS.expressionDepth) {
    throw new SourceError(cursor.place, `this expression nests more than ${LIMITS.expressionDepth} deep`);
  }
  if (cursor.accept("(")) {
    const inner = evaluate(cursor, grammar, depth + 1);
    cursor.expect(")");
    return inner;
  }
  const name = cursor.peek()?.text.toLowerCase() ?? "";
  const operator = grammar.unary.get(name);
  if (!operator) return grammar.operand(cursor);
  cursor.index++;
  const reach = grammar.unaryReach?.get(name);
  const operand = reach ? binary(cursor, grammar, reach, depth + 1) : unary(cursor, grammar, depth + 1);
  return { ...operand, number: operator(operand.number) | 0 };
}

function combine(left: Value, right: Value, number: number): Value {
  return { number, known: left.known && right.known, usesLabel: left.usesLabel || right.usesLabel };
}
