import type { Token } from "../../asm/tokens.ts";
import type { Item } from "./item.ts";
import { realNumber } from "./literals.ts";
import type { Syntax } from "./syntax.ts";

/** Reads tokens as MARS does: commas are spaces, and a sign belongs to the digits after it unless a label precedes. */
export function readItems(syntax: Syntax, tokens: readonly Token[], start = 0): Item[] {
  const items: Item[] = [];
  for (let at = start; at < tokens.length; at++) {
    let token = tokens[at];
    if (token.text === ",") continue;
    if (token.text === "-" || token.text === "+") {
      const digits = tokens[at + 1];
      if (digits && !digits.spaced && /^\d|^Inf$/.test(digits.text) && !isIdentifier(syntax, items.at(-1))) {
        token = { ...token, kind: "number", text: token.text + digits.text };
        at++;
      }
    }
    items.push(itemOf(syntax, token));
  }
  return items;
}

export function itemOf(syntax: Syntax, token: Token): Item {
  const { kind, text } = token;
  if (kind === "string") return { kind, token, value: 0 };
  if (kind === "name") return nameItem(syntax, token);
  if (kind === "number") return syntax.number(token);
  const punctuation = text === "(" || text === ")" || text === "+" || text === "-" || text === ":";
  return { kind: punctuation ? text : "invalid", token, value: 0 };
}

/** A name that is not a mnemonic. Mnemonics can be labels, but MARS takes them as such only in instructions. */
export function isIdentifier(syntax: Syntax, item: Item | undefined): boolean {
  return item?.kind === "name" && !syntax.isMnemonic(item.token.text);
}

function nameItem(syntax: Syntax, token: Token): Item {
  const { text } = token;
  const reserved = syntax.reserved(token);
  if (reserved) return reserved;
  if (text[0] === "%") return { kind: text.length > 1 ? "parameter" : "invalid", token, value: 0 };
  if (text[0] === "." && syntax.directives.has(text.toLowerCase())) return { kind: "directive", token, value: 0 };
  if (text === "NaN" || text === "Infinity") return realNumber(token);
  return { kind: text.includes("×") || text.includes("÷") ? "invalid" : "name", token, value: 0 };
}
