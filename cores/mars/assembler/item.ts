import type { Token } from "../../asm/tokens.ts";

export type Punctuation = "(" | ")" | "+" | "-" | ":";

/** A token and what it means: the unit that instructions and directives are matched against. */
export interface Item {
  kind:
    | Punctuation
    | "register"
    | "fpu"
    | "csr"
    | "rounding"
    | "integer"
    /** Too wide for 32 bits. Its value is the low 32. */
    | "long"
    | "real"
    | "string"
    | "name"
    | "directive"
    | "parameter"
    | "invalid";
  token: Token;
  /** A register's number, or a number's value. With `late`, a stand-in that is as wide as the real value may be. */
  value: number;
  /** Works out an expression that rests on labels, once all of them are known. */
  late?: () => number;
  /** For an expression: it is an address, and not a plain number. */
  usesLabel?: boolean;
  /** An operator such as `%pcrel_hi`, which has yet to be applied to what `late` gives. */
  relocation?: { operator: string; symbol: string };
}

/** Whether its value has to wait for the end of the source. */
export function isLate(item: Item): boolean {
  return item.kind === "name" || item.late !== undefined;
}
