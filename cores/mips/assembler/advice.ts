// Messages for tokens and names that MARS refuses, worded for someone in the first weeks of a course.
import { SourceError } from "../../asm/diagnostics.ts";
import { writtenName } from "../../asm/symbols.ts";
import { type Line, type Token, typographyHint } from "../../asm/tokens.ts";
import type { Item } from "../../mars/assembler/item.ts";
import { hexDigits } from "../../support/numerals.ts";
import { closest, didYouMean } from "../../support/suggest.ts";
import { REGISTER_NAMES } from "../isa/registers.ts";
import { DIRECTIVE_NAMES, DIRECTIVE_SYNONYMS } from "./directives.ts";
import { formTable } from "./forms.ts";

export const EXTENDED_HINT = "`dialect: extended` accepts this, but MARS does not";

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

export function invalidItemError(token: Token, line: Line): SourceError {
  const [message, hint] = token.kind === "number" ? badNumber(token, line) : badSymbol(token, line);
  return new SourceError(token, message, hint);
}

function badNumber({ text, column }: Token, line: Line): [string, string?] {
  if (text[0] === "'") return [`\`${text}\` is not a character that MARS knows`, "write its code as a number"];
  if (/^-?0b[01]+$/i.test(text)) {
    const hex = Number.parseInt(text.replace(/0b/i, ""), 2).toString(16).replace(/^-?/, "$&0x");
    return ["MARS has no binary numbers", `write \`${hex}\`; ${EXTENDED_HINT}`];
  }
  if (/^0x[\da-f]+$/i.test(text)) return [`${text} does not fit in 32 bits`, "the largest word is 0xffffffff"];
  if (/^[+-]0x[\da-f]+$/i.test(text)) return [`${text} does not fit in a signed 32-bit word`];
  if (line[0].column === column && line[1]?.text === ":") {
    return ["a label cannot start with a digit", "begin it with a letter or `_`"];
  }
  const suffixed = /^([\da-f]+)h$/i.exec(text);
  return [`\`${text}\` is not a number`, suffixed ? `write \`0x${suffixed[1]}\`` : "numbers look like 42, -7 or 0x2a"];
}

function badSymbol(token: Token, line: Line): [string, string?] {
  const { text } = token;
  if (text === ";" || text === "//" || (text === "/" && line[line.indexOf(token) + 1]?.text === "*")) {
    return [`\`${text === "/" ? "/*" : text}\` does not start a comment`, "comments start with `#`"];
  }
  if (text === "'") {
    return ["single quotes hold exactly one character, as in `'a'`", 'a string goes in double quotes: `"text"`'];
  }
  if (text === "[" || text === "]") return ["an address takes round brackets", "write it like `4($sp)`"];
  if (text === "=") return ["MARS has no `=`", `write \`.eqv ${line[0].text} value\`; ${EXTENDED_HINT}`];
  if (/^(?:[*/%&|^~]|<<|>>)$/.test(text)) {
    return [`MARS does no arithmetic, so it refuses \`${text}\``, `write the result; ${EXTENDED_HINT}`];
  }
  const typography = typographyHint(text);
  const shown = typography || /^[!-~]+$/.test(text);
  const name = shown ? `\`${text}\`` : `the character U+${hexDigits(text.charCodeAt(0), 4).toUpperCase()}`;
  return [`${name} cannot stand outside a string or a comment`, typography ?? (shown ? undefined : "delete it")];
}

/** What someone who wrote `name` in place of a register is likely to have meant. */
export function registerHint(name: string): string | undefined {
  const bare = name.replace(/^\$/, "").toLowerCase();
  if (bare === "hi" || bare === "lo") return `\`mf${bare} $t0\` copies ${bare} to a register`;
  if (bare === "s8") return "MARS calls it `$fp`";
  const names: readonly string[] = REGISTER_NAMES;
  const meant = [bare, bare.replace(/o$/, "0").replace(/[li]$/, "1")].find((guess) => names.includes(guess));
  if (meant ?? /^f(?:[12]?\d|3[01])$/.test(bare)) return `did you mean \`$${meant ?? bare}\`?`;
  if (/^r(?:[12]?\d|3[01])$/.test(bare)) return `did you mean \`$${bare.slice(1)}\`?`;
  if (name[0] !== "$") return undefined;
  const family = /^([vatskf]?)\d+$/.exec(bare)?.[1];
  const last = { "": 31, v: 1, a: 3, t: 9, s: 7, k: 1, f: 31 }[family ?? "none"];
  if (last !== undefined) return `these registers run from \`$${family}0\` to \`$${family}${last}\``;
  return didYouMean(
    name,
    names.map((known) => `$${known}`),
  );
}

export function missingDotHint(name: string): string | undefined {
  const dotted = `.${name.toLowerCase()}`;
  return DIRECTIVE_NAMES.has(dotted) ? `did you mean \`${dotted}\`, with a dot?` : undefined;
}

export function undefinedNameHint(name: string, labels: readonly string[]): string | undefined {
  const match = closest(name, labels);
  if (match?.toLowerCase() === name.toLowerCase()) return `did you mean \`${match}\`? Capitals matter in labels`;
  const guess = missingDotHint(name) ?? registerHint(name) ?? (match && `did you mean \`${match}\`?`);
  return guess ?? `a label is defined by writing \`${name}:\` at the place that it names`;
}

export function unknownDirectiveHint(name: string): string | undefined {
  const synonym = DIRECTIVE_SYNONYMS.get(name.toLowerCase());
  return synonym ? `MARS calls it \`${synonym}\`` : didYouMean(name, DIRECTIVE_NAMES);
}

/** Instructions of other processors, and those that the pattern of MIPS's names suggests. */
const INSTEAD: readonly (readonly [RegExp, string])[] = [
  [/^mo?v$/, "did you mean `move`?"],
  [/^ret(?:urn)?$/, "return with `jr $ra`"],
  [/^call$/, "call a procedure with `jal`"],
  [/^(?:jmp|jump|goto)$/, "jump with `j`"],
  [/^(?:mul|mult)i$/, "`mul` takes a number too: `mul $t0, $t1, 4`"],
  [/^divi$/, "`div` takes a number too: `div $t0, $t1, 4`"],
  [/^mod$/, "`rem` gives the remainder"],
  [/^(?:inc|dec)$/, "add 1 or -1 with `addi $t0, $t0, 1`"],
  [/^push$/, "write `addi $sp, $sp, -4` and then `sw $t0, 0($sp)`"],
  [/^pop$/, "write `lw $t0, 0($sp)` and then `addi $sp, $sp, 4`"],
  [/^cmp$/, "a branch compares by itself: `blt $t0, $t1, label`"],
  [/^c\.g[te]\.[sd]$/, "swap the operands, and compare with `c.lt` or `c.le`"],
  [/^c\.ne\.[sd]$/, "compare with `c.eq`, and branch with `bc1f`"],
  [/^li\.[sd]$/, `put the number in \`.data\`, and load it with \`l.s\` or \`l.d\`; ${EXTENDED_HINT}`],
  [/^bal$/, `call with \`jal\`; ${EXTENDED_HINT}`],
  [/^se[bh]$/, "MARS lacks it; extend the sign with `sll` and then `sra`"],
];

export function unknownInstructionError(first: Item, operands: readonly Item[], macros: string[]): SourceError {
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
  const table = formTable("mars");
  const labelled = operands[0]?.kind === "directive" || table.has(operands[0]?.token.text ?? "");
  const colon = `if it is a label, it needs a colon: \`${name}:\``;
  const known = [...table]
    .filter(([, forms]) => operands.length > 0 || forms[0].slots.length === 0)
    .map(([key]) => key);
  const hint =
    INSTEAD.find(([pattern]) => pattern.test(name.toLowerCase()))?.[1] ??
    missingDotHint(name) ??
    (labelled ? colon : didYouMean(name, [...macros, ...known])) ??
    (operands.length === 0 ? `${colon}; a macro must be defined above its use` : undefined);
  return new SourceError(token, `\`${name}\` is not an instruction${macros.length > 0 ? " or a macro" : ""}`, hint);
}
