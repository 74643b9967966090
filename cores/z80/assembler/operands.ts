import { type Place, SourceError } from "../../asm/diagnostics.ts";
import { constant, type Value } from "../../asm/expression.ts";
import { closingBracket, type Line } from "../../asm/tokens.ts";
import type { Context } from "./context.ts";

export interface Operand {
  /** As the instruction table writes it: "a", "(hl)", "(ix+d)", "nz"; "n" for a value and "(n)" for an address. */
  shape: string;
  /** The number, address or offset. */
  value: Value | undefined;
  place: Place;
}

export function operandAt(place: Place, shape: string, value?: Value): Operand {
  return { shape, value, place };
}

export const REGISTERS: ReadonlySet<string> = new Set(
  "a b c d e h l af af' bc de hl sp ix iy ixh ixl iyh iyl".split(" "),
);
export const CONDITIONS: ReadonlySet<string> = new Set("nz z nc c po pe p m".split(" "));
const POINTERS: ReadonlySet<string> = new Set(["bc", "de", "hl", "sp", "c"]);

/** Registers only where no symbol has the name, since other assemblers leave these free. */
const UNRESERVED: ReadonlyMap<string, string> = new Map([
  ...Object.entries({ xh: "ixh", hx: "ixh", xl: "ixl", lx: "ixl", yh: "iyh", hy: "iyh", yl: "iyl", ly: "iyl" }),
  ...Object.entries({ f: "f", "af’": "af'" }),
]);

export function parseOperand(context: Context, tokens: Line, blame: Place): Operand {
  const place = tokens[0];
  if (!place) throw new SourceError(blame, "an operand is missing");
  if (tokens.length === 1 && place.kind === "name") {
    const word = place.text.toLowerCase();
    if (REGISTERS.has(word)) return operandAt(place, word);
    const register = word === "i" || word === "r" ? word : UNRESERVED.get(word);
    if (register && !context.names.exists(place)) return operandAt(place, register);
  }
  if (!isEnclosed(tokens)) return operandAt(place, "n", context.value(tokens, place));
  const inner = tokens.slice(1, -1);
  const base = inner[0]?.text.toLowerCase();
  if (inner.length === 1 && POINTERS.has(base)) return operandAt(place, `(${base})`);
  if (base !== "ix" && base !== "iy") return operandAt(place, "(n)", context.value(inner, place));
  if (inner.length === 1) return operandAt(place, `(${base}+d)`);
  if (inner[1].text !== "+" && inner[1].text !== "-")
    throw new SourceError(inner[1], "expected `+` or `-` and an offset");
  return operandAt(place, `(${base}+d)`, context.arithmetic.offset(inner.slice(1), place));
}

/** `(1+2)` is, and `(1+2)*(3+4)` is not. */
function isEnclosed(tokens: Line): boolean {
  const open = tokens[0].text;
  return (open === "(" || open === "[") && closingBracket(tokens, 0, open === "(" ? "()" : "[]") === tokens.length - 1;
}

/** "b,(n)" */
export function shapesOf(operands: readonly Operand[]): string {
  return operands.map(({ shape }) => shape).join(",");
}

export function isIndexed({ shape }: Operand): boolean {
  return shape.endsWith("+d)");
}

export function offsetBy(operand: Operand, bytes: number): Operand {
  const value = operand.value ?? constant(0);
  return { ...operand, value: { ...value, number: value.number + bytes } };
}
