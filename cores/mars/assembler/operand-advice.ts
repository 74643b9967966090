// Says why a statement fits none of its instruction's forms.

import { SourceError } from "../../asm/diagnostics.ts";
import { Cursor, type Token } from "../../asm/tokens.ts";
import { listOf } from "../../support/suggest.ts";
import { describe } from "./advice.ts";
import type { Context } from "./context.ts";
import { type AnyForm, examplesOf, fits, hasRange, isPunctuation, RANGES, type Slot } from "./forms.ts";
import type { Item } from "./item.ts";
import type { Syntax } from "./syntax.ts";

/** The slots that do not hold a number or punctuation. */
const NOUNS: Partial<Record<Slot, string>> = {
  r: "a register",
  f: "an FPU register",
  csr: "a CSR",
  rounding: "a rounding mode",
  label: "a label",
};

const nounFor = (slot: Slot): string => (isPunctuation(slot) ? `\`${slot}\`` : (NOUNS[slot] ?? "a number"));

export type Explanation = [message: string, hint?: string];

const MOST_EXAMPLES = 4;

export interface Mismatch {
  name: string;
  /** The operands before the one at fault. */
  accepted: readonly Item[];
  found: Item | undefined;
  following: readonly Item[];
  /** What the forms that got this far have next. */
  expected: Slot[];
}

export function operandError(
  { syntax, extended }: Context,
  mnemonic: Token,
  forms: readonly AnyForm[],
  operands: readonly Item[],
  validIfExtended: boolean,
): SourceError {
  const reach = ({ slots }: AnyForm): number => {
    const at = slots.findIndex((slot, index) => !operands[index] || !fits(slot, operands[index]));
    return at < 0 ? slots.length : at;
  };
  const at = Math.max(...forms.map(reach));
  const mismatch: Mismatch = {
    name: forms[0].name,
    accepted: operands.slice(0, at),
    found: operands[at],
    following: operands.slice(at + 1),
    expected: forms.filter((form) => reach(form) === at).flatMap(({ slots }) => slots.slice(at, at + 1)),
  };
  const [message, specific] =
    (extended ? undefined : syntax.advice.explainLimit(mismatch)) ??
    syntax.advice.explain(mismatch) ??
    explainSign(syntax, extended, mismatch) ??
    explainAddress(syntax, mismatch) ??
    explain(syntax, mismatch);
  const examples = examplesOf(forms, syntax.registerPrefix).map((example) => `\`${example}\``);
  const shown = examples.length > MOST_EXAMPLES ? examples.filter((text) => !/\+|, \(|, 4`/.test(text)) : examples;
  const hint = specific ?? `write it like ${listOf(shown.slice(0, MOST_EXAMPLES), "or")}`;
  const place = mismatch.found?.token ?? new Cursor([], operands.at(-1)?.token ?? mnemonic).place;
  return new SourceError(place, message, validIfExtended ? `${hint}; ${syntax.extended.hint}` : hint);
}

/** For a `+` or `-` that was meant as arithmetic. */
function explainSign({ simulator }: Syntax, extended: boolean, { accepted, found }: Mismatch): Explanation | undefined {
  const last = accepted.at(-1);
  if (!found || !/^[+-]/.test(found.token.text)) return undefined;
  if (last?.kind === "name" && found.token.text[0] === "+" && found.kind === "integer") {
    return [`${simulator} reads this label as an instruction`, "put spaces around the `+`, or rename the label"];
  }
  if (last?.kind !== "integer") return undefined;
  if (!extended) return [`${simulator} does no arithmetic on numbers`, "write the result"];
  return [`\`${found.token.text}\` is read as another operand`, "for arithmetic, put a space after the sign too"];
}

function explainAddress({ registerPrefix }: Syntax, mismatch: Mismatch): Explanation | undefined {
  const { accepted, found, following, expected } = mismatch;
  const last = accepted.at(-1);
  if (found?.kind === "register" && expected.includes("(") && last?.kind !== "integer" && last?.kind !== "name") {
    if (following[0]?.kind !== "(")
      return ["a register that holds an address goes in brackets", `write \`0(${found.token.text})\``];
    const hint = `add the two registers first, then use \`0(${registerPrefix}t0)\``;
    return ["an offset is a number or a label, never a register", hint];
  }
  return undefined;
}

function explain(syntax: Syntax, { name, accepted, found, expected }: Mismatch): Explanation {
  const operands = expected.filter((slot) => !isPunctuation(slot));
  const wanted = listOf([...new Set((operands.length > 0 ? operands : expected).map(nounFor))], "or");
  if (!found) {
    if (expected.includes(")")) return ["this address has no closing `)`"];
    const immediate = /i$|iu$/.test(name) && accepted.length === 2 && accepted[1].kind === "register";
    const wantsNumber = immediate && (expected.includes("i32") || expected.includes("s12"));
    const hint = wantsNumber ? "`#` starts a comment, so write numbers without it" : undefined;
    return [`\`${name}\` needs another operand: ${wanted}`, hint];
  }
  const { kind, token } = found;
  if (operands.length === 0 && !expected.includes(")")) {
    if (kind === "name" && syntax.isMnemonic(token.text)) {
      return [`\`${token.text}\` is a second instruction`, "give each instruction a line of its own"];
    }
    if (kind === ":") return ["a label has a colon only where it is defined", "delete the `:`"];
    return [`${describe(found)} is one operand too many for \`${name}\``];
  }
  const register = kind === "name" && (expected.includes("r") || expected.includes("f"));
  const meant = register ? syntax.advice.registerHint(token.text) : undefined;
  if (meant || (register && token.text[0] === "$")) return [`there is no register \`${token.text}\``, meant];
  const limited = kind === "integer" && expected.find(hasRange);
  if (limited) {
    const [least, most] = RANGES[limited];
    const hint = limited === "u5" ? "a register has 32 bits" : "load a larger number into a register with `li`";
    const lowest = limited === "u20" || limited === "csr" ? 0 : least;
    return [`\`${name}\` takes a number from ${lowest} to ${most}, not ${token.text}`, hint];
  }
  if (kind === "long" && wanted.includes("number")) return [`${token.text} does not fit in a signed 32-bit word`];
  const whole = kind === "real" ? wanted.replace("a number", "a whole number") : wanted;
  return [`\`${name}\` takes ${whole} here, not ${describe(found)}`, remedy(syntax, name, found, expected)];
}

function remedy(
  { advice, stringDirective }: Syntax,
  name: string,
  { kind, token }: Item,
  expected: readonly Slot[],
): string | undefined {
  const sibling = advice.siblings[kind]?.[name];
  const noun = { register: "a register", integer: "a number", name: "a label", fpu: "a float" };
  if (name === "li" && kind === "name") {
    return `use \`la\` for a label's address, \`lw\` for a variable, or \`.eqv ${token.text} 4\` above to name a number`;
  }
  if (sibling) return `use \`${sibling}\` for ${noun[kind as keyof typeof noun]}`;
  if (kind === "string")
    return `put the text in \`.data\`, as in \`message: ${stringDirective} "text"\`, and use its label`;
  if (kind === "parameter") return `\`${token.text}\` has a meaning only in a macro that has it as a parameter`;
  if (kind === "real") {
    if (/^[+-]?\d+$/.test(token.text)) return "this does not fit in 32 bits";
    return `put a fraction in \`.data\` with \`.float\`, and load it with \`${advice.floatLoad}\``;
  }
  if (kind === "name" && expected.some((slot) => nounFor(slot) === "a number")) {
    return `to name a number, write \`.eqv ${token.text} 4\` above; to use a variable, load it with \`lw\` first`;
  }
  return undefined;
}
