// Messages for registers and instructions that MARS refuses, worded for someone in the first weeks of a course.
import { SourceError } from "../../asm/diagnostics.ts";
import { writtenName } from "../../asm/symbols.ts";
import { describe, missingDotHint } from "../../mars/assembler/advice.ts";
import type { Item } from "../../mars/assembler/item.ts";
import type { Syntax } from "../../mars/assembler/syntax.ts";
import { didYouMean } from "../../support/suggest.ts";
import { REGISTER_NAMES } from "../isa/registers.ts";
import { formTable } from "./forms.ts";

export const EXTENDED_HINT = "`dialect: extended` accepts this, but MARS does not";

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

export function unknownInstructionError(
  syntax: Syntax,
  first: Item,
  operands: readonly Item[],
  macros: string[],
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
  const table = formTable("mars");
  const labelled = operands[0]?.kind === "directive" || table.has(operands[0]?.token.text ?? "");
  const colon = `if it is a label, it needs a colon: \`${name}:\``;
  const known = [...table]
    .filter(([, forms]) => operands.length > 0 || forms[0].slots.length === 0)
    .map(([key]) => key);
  const hint =
    INSTEAD.find(([pattern]) => pattern.test(name.toLowerCase()))?.[1] ??
    missingDotHint(syntax, name) ??
    (labelled ? colon : didYouMean(name, [...macros, ...known])) ??
    (operands.length === 0 ? `${colon}; a macro must be defined above its use` : undefined);
  return new SourceError(token, `\`${name}\` is not an instruction${macros.length > 0 ? " or a macro" : ""}`, hint);
}
