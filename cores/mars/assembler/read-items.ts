import type { Token } from "../../asm/tokens.ts";
import { DIRECTIVE_NAMES } from "../../mips/assembler/directives.ts";
import { isMnemonic } from "../../mips/assembler/forms.ts";
import { REGISTER_NAMES } from "../../mips/isa/registers.ts";
import type { Item } from "./item.ts";
import { parseInteger, parseReal } from "./literals.ts";

const REGISTER_NUMBERS: ReadonlyMap<string, number> = new Map(
  REGISTER_NAMES.map((name, number) => [`$${name}`, number]),
);

/** Reads tokens as MARS does: commas are spaces, and a sign belongs to the digits after it unless a label precedes. */
export function readItems(tokens: readonly Token[], start = 0): Item[] {
  const items: Item[] = [];
  for (let at = start; at < tokens.length; at++) {
    let token = tokens[at];
    if (token.text === ",") continue;
    if (token.text === "-" || token.text === "+") {
      const digits = tokens[at + 1];
      if (digits && !digits.spaced && /^\d/.test(digits.text) && !isIdentifier(items.at(-1))) {
        token = { ...token, kind: "number", text: token.text + digits.text };
        at++;
      }
    }
    items.push(itemOf(token));
  }
  return items;
}

export function itemOf(token: Token): Item {
  const { kind, text } = token;
  if (kind === "string") return { kind, token, value: 0 };
  if (kind === "name") return nameItem(token);
  if (kind === "number") return numberItem(token);
  const punctuation = text === "(" || text === ")" || text === "+" || text === "-" || text === ":";
  return { kind: punctuation ? text : "invalid", token, value: 0 };
}

/** A name that is not a mnemonic. Mnemonics can be labels, but MARS takes them as such only in instructions. */
export function isIdentifier(item: Item | undefined): boolean {
  return item?.kind === "name" && !isMnemonic(item.token.text);
}

function numberItem(token: Token): Item {
  const integer = parseInteger(token.text);
  if (integer !== undefined) return { kind: "integer", token, value: integer };
  const real = parseReal(token.text);
  return { kind: real === undefined ? "invalid" : "real", token, value: real ?? 0 };
}

function nameItem(token: Token): Item {
  const { text } = token;
  if (text[0] === "$") {
    const named = REGISTER_NUMBERS.get(text);
    if (named !== undefined) return { kind: "register", token, value: named };
    const fpu = text[1] === "f";
    const number = parseInteger(text.slice(fpu ? 2 : 1)) ?? -1;
    if (number >= 0 && number < 32) return { kind: fpu ? "fpu" : "register", token, value: number };
  }
  if (text[0] === "%") return { kind: text.length > 1 ? "parameter" : "invalid", token, value: 0 };
  if (text[0] === "." && DIRECTIVE_NAMES.has(text.toLowerCase())) return { kind: "directive", token, value: 0 };
  if (text === "NaN" || text === "Infinity") return numberItem(token);
  return { kind: text.includes("×") || text.includes("÷") ? "invalid" : "name", token, value: 0 };
}
