// Messages for tokens and names that are refused, worded for someone in the first weeks of a course.
import { SourceError } from "../../asm/diagnostics.ts";
import { writtenName } from "../../asm/symbols.ts";
import { type Line, type Token, typographyHint } from "../../asm/tokens.ts";
import { hexDigits } from "../../support/numerals.ts";
import { closest, didYouMean } from "../../support/suggest.ts";
import type { Item } from "./item.ts";
import type { Syntax } from "./syntax.ts";

const NOUNS: Partial<Record<Item["kind"], string>> = {
  register: "the register ",
  fpu: "the FPU register ",
  integer: "the number ",
  real: "the number ",
  name: "the name ",
  directive: "the directive ",
};

export function describe({ kind, token }: Item): string {
  return kind === "string" ? "a string" : `${NOUNS[kind] ?? ""}\`${writtenName(token.text)}\``;
}

export function invalidItemError(syntax: Syntax, token: Token, line: Line): SourceError {
  const [message, hint] = token.kind === "number" ? badNumber(syntax, token, line) : badSymbol(syntax, token, line);
  return new SourceError(token, message, hint);
}

function badNumber(syntax: Syntax, { text, column }: Token, line: Line): [string, string?] {
  if (text[0] === "'")
    return [`\`${text}\` is not a character that ${syntax.simulator} knows`, "write its code as a number"];
  if (/^-?0b[01]+$/i.test(text)) {
    const hex = Number.parseInt(text.replace(/0b/i, ""), 2).toString(16).replace(/^-?/, "$&0x");
    return [`${syntax.simulator} has no binary numbers`, `write \`${hex}\`; ${syntax.extended.hint}`];
  }
  if (/^0x[\da-f]+$/i.test(text)) return [`${text} does not fit in 32 bits`, "the largest word is 0xffffffff"];
  if (/^[+-]0x[\da-f]+$/i.test(text)) return [`${text} does not fit in a signed 32-bit word`];
  if (line[0].column === column && line[1]?.text === ":") {
    return ["a label cannot start with a digit", "begin it with a letter or `_`"];
  }
  const suffixed = /^([\da-f]+)h$/i.exec(text);
  return [`\`${text}\` is not a number`, suffixed ? `write \`0x${suffixed[1]}\`` : "numbers look like 42, -7 or 0x2a"];
}

function badSymbol(syntax: Syntax, token: Token, line: Line): [string, string?] {
  const { text } = token;
  if (text === ";" || text === "//" || (text === "/" && line[line.indexOf(token) + 1]?.text === "*")) {
    return [`\`${text === "/" ? "/*" : text}\` does not start a comment`, "comments start with `#`"];
  }
  if (text === "'") {
    return ["single quotes hold exactly one character, as in `'a'`", 'a string goes in double quotes: `"text"`'];
  }
  if (text === "[" || text === "]")
    return ["an address takes round brackets", `write it like \`${syntax.addressExample}\``];
  if (text === "=")
    return [`${syntax.simulator} has no \`=\``, `write \`.eqv ${line[0].text} value\`; ${syntax.extended.hint}`];
  if (/^(?:[*/%&|^~]|<<|>>)$/.test(text)) {
    return [
      `${syntax.simulator} does no arithmetic, so it refuses \`${text}\``,
      `write the result; ${syntax.extended.hint}`,
    ];
  }
  const typography = typographyHint(text);
  const shown = typography || /^[!-~]+$/.test(text);
  const name = shown ? `\`${text}\`` : `the character U+${hexDigits(text.charCodeAt(0), 4).toUpperCase()}`;
  return [`${name} cannot stand outside a string or a comment`, typography ?? (shown ? undefined : "delete it")];
}

export function missingDotHint(syntax: Syntax, name: string): string | undefined {
  const dotted = `.${name.toLowerCase()}`;
  return syntax.directives.has(dotted) ? `did you mean \`${dotted}\`, with a dot?` : undefined;
}

export function undefinedNameHint(syntax: Syntax, name: string, labels: readonly string[]): string | undefined {
  const match = closest(name, labels);
  if (match?.toLowerCase() === name.toLowerCase()) return `did you mean \`${match}\`? Capitals matter in labels`;
  const guess = missingDotHint(syntax, name) ?? syntax.registerHint(name) ?? (match && `did you mean \`${match}\`?`);
  return guess ?? `a label is defined by writing \`${name}:\` at the place that it names`;
}

export function unknownDirectiveHint(syntax: Syntax, name: string): string | undefined {
  const synonym = syntax.extended.synonyms.get(name.toLowerCase());
  return synonym ? `${syntax.simulator} calls it \`${synonym}\`` : didYouMean(name, syntax.directives);
}
