// Messages for tokens and names that are refused, worded for someone in the first weeks of a course.
import { SourceError } from "../../asm/diagnostics.ts";
import { writtenName } from "../../asm/symbols.ts";
import { type Line, type Token, typographyHint } from "../../asm/tokens.ts";
import { hexDigits } from "../../support/numerals.ts";
import { closest, didYouMean } from "../../support/suggest.ts";
import type { FormTable } from "./forms.ts";
import { SYNONYMS } from "./gnu/names.ts";
import type { Item } from "./item.ts";
import type { Advice, Syntax } from "./syntax.ts";

const NOUNS: Partial<Record<Item["kind"], string>> = {
  register: "the register ",
  fpu: "the FPU register ",
  csr: "the CSR ",
  rounding: "the rounding mode ",
  integer: "the number ",
  long: "the number ",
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
    return ["an address takes round brackets", `write it like \`4(${syntax.registerPrefix}sp)\``];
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
  return [`${name} is allowed only in a string or a comment`, typography ?? (shown ? undefined : "delete it")];
}

export function missingDotHint(syntax: Syntax, name: string): string | undefined {
  const dotted = `.${name.toLowerCase()}`;
  return syntax.directives.has(dotted) ? `did you mean \`${dotted}\`, with a dot?` : undefined;
}

export function mnemonicAsLabelHint({ simulator }: Syntax): string {
  return `${simulator} reads this name as an instruction here; rename the label`;
}

export function undefinedNameHint(syntax: Syntax, name: string, labels: readonly string[]): string | undefined {
  const match = closest(name, labels);
  if (match?.toLowerCase() === name.toLowerCase()) return `did you mean \`${match}\`? Capitals matter in labels`;
  const guess =
    missingDotHint(syntax, name) ?? syntax.advice.registerHint(name) ?? (match && `did you mean \`${match}\`?`);
  return guess ?? `a label is defined by writing \`${name}:\` in front of the instruction or data that it should name`;
}

export function unknownDirectiveHint(syntax: Syntax, name: string): string | undefined {
  const written = name.toLowerCase();
  const meaning = SYNONYMS.get(written) ?? written;
  const ours = meaning === ".asciiz" ? syntax.stringDirective : meaning;
  if (syntax.directives.has(ours) && ours !== written) return `${syntax.simulator} calls it \`${ours}\``;
  if (/^\.(?:equ|equiv|set)$/.test(written)) return `name a number with \`.eqv NAME value\`; ${syntax.extended.hint}`;
  return /^\.(?:section|module|abicalls|rept|if)$/.test(written)
    ? syntax.extended.hint
    : didYouMean(name, syntax.directives);
}

/** `dialectHint` is for an instruction that another dialect has. */
export function unknownInstructionError(
  syntax: Syntax,
  table: FormTable,
  [first, ...operands]: readonly Item[],
  macros: string[],
  dialectHint?: string,
): SourceError {
  const { token, kind } = first;
  const name = writtenName(token.text);
  if (operands[0]?.kind === ":") return new SourceError(token, `${describe(first)} cannot be a label`);
  if (kind !== "name") {
    const datum = kind === "integer" || kind === "real" || kind === "string";
    const hint = datum ? "data belongs after `.data` and a directive such as `.word`" : undefined;
    return new SourceError(token, `expected an instruction, found ${describe(first)}`, hint);
  }
  if (operands[0]?.kind === "name" && operands[1]?.kind === ":") {
    return new SourceError(token, "a label cannot contain a space", `write \`${name}_${operands[0].token.text}:\``);
  }
  const labelled = operands[0]?.kind === "directive" || table.has(operands[0]?.token.text ?? "");
  const colon = `if it is a label, it needs a colon: \`${name}:\``;
  const known = [...table]
    .filter(([, forms]) => operands.length > 0 || forms[0].slots.length === 0)
    .map(([key]) => key);
  const foreign = [...syntax.advice.instead, ...missingOnBoth(syntax.registerPrefix)];
  const hint =
    foreign.find(([pattern]) => pattern.test(name.toLowerCase()))?.[1] ??
    dialectHint ??
    missingDotHint(syntax, name) ??
    (labelled ? colon : didYouMean(name, [...macros, ...known])) ??
    (operands.length === 0 ? `${colon}; a macro must be defined above its use` : undefined);
  return new SourceError(token, `\`${name}\` is not an instruction${macros.length > 0 ? " or a macro" : ""}`, hint);
}

/** Instructions of other processors that neither MIPS nor RISC-V has. */
function missingOnBoth(registerPrefix: string): Advice["instead"] {
  const [t0, t1, sp] = ["t0", "t1", "sp"].map((name) => registerPrefix + name);
  return [
    [/^mod$/, "`rem` gives the remainder"],
    [/^(?:inc|dec)$/, `add 1 or -1 with \`addi ${t0}, ${t0}, 1\``],
    [/^push$/, `write \`addi ${sp}, ${sp}, -4\` and then \`sw ${t0}, 0(${sp})\``],
    [/^pop$/, `write \`lw ${t0}, 0(${sp})\` and then \`addi ${sp}, ${sp}, 4\``],
    [/^cmp$/, `a branch compares by itself: \`blt ${t0}, ${t1}, label\``],
  ];
}
