// Messages for registers and instructions that MARS refuses, worded for someone in the first weeks of a course.

import type { Explanation, Mismatch } from "../../mars/assembler/operand-advice.ts";
import type { Advice } from "../../mars/assembler/syntax.ts";
import { didYouMean } from "../../support/suggest.ts";
import { REGISTER_NAMES, Register } from "../isa/registers.ts";

export const EXTENDED_HINT = "`dialect: extended` accepts this, but MARS does not";

const WRITTEN_NAMES = REGISTER_NAMES.map((name) => `$${name}`);

function registerHint(name: string): string | undefined {
  const bare = name.replace(/^\$/, "").toLowerCase();
  if (bare === "hi" || bare === "lo") return `\`mf${bare} $t0\` copies ${bare} to a register`;
  if (bare === "s8") return "MARS calls it `$fp`";
  const meant = [bare, bare.replace(/o$/, "0").replace(/[li]$/, "1")].find((guess) => Object.hasOwn(Register, guess));
  if (meant ?? /^f(?:[12]?\d|3[01])$/.test(bare)) return `did you mean \`$${meant ?? bare}\`?`;
  if (/^r(?:[12]?\d|3[01])$/.test(bare)) return `did you mean \`$${bare.slice(1)}\`?`;
  if (name[0] !== "$") return undefined;
  const family = /^([vatskf]?)\d+$/.exec(bare)?.[1];
  const last = { "": 31, v: 1, a: 3, t: 9, s: 7, k: 1, f: 31 }[family ?? "none"];
  if (last !== undefined) return `these registers run from \`$${family}0\` to \`$${family}${last}\``;
  return didYouMean(name, WRITTEN_NAMES);
}

const INSTEAD: Advice["instead"] = [
  [/^mo?v$/, "did you mean `move`?"],
  [/^ret(?:urn)?$/, "return with `jr $ra`"],
  [/^call$/, "call a procedure with `jal`"],
  [/^(?:jmp|jump|goto)$/, "jump with `j`"],
  [/^(?:mul|mult)i$/, "`mul` takes a number too: `mul $t0, $t1, 4`"],
  [/^divi$/, "`div` takes a number too: `div $t0, $t1, 4`"],
  [/^c\.g[te]\.[sd]$/, "swap the operands, and compare with `c.lt` or `c.le`"],
  [/^c\.ne\.[sd]$/, "compare with `c.eq`, and branch with `bc1f`"],
  [/^li\.[sd]$/, `put the number in \`.data\`, and load it with \`l.s\` or \`l.d\`; ${EXTENDED_HINT}`],
  [/^bal$/, `call with \`jal\`; ${EXTENDED_HINT}`],
  [/^se[bh]$/, "MARS does not have it; extend the sign with `sll` and then `sra`"],
];

// biome-ignore format: one kind to a row
const SIBLINGS: Advice["siblings"] = {
  register: {
    addi: "add", addiu: "addu", subi: "sub", subiu: "subu", andi: "and", ori: "or", xori: "xor", slti: "slt",
    sltiu: "sltu", sll: "sllv", srl: "srlv", sra: "srav", li: "move", j: "jr", jal: "jalr",
  },
  integer: { move: "li", slt: "slti", sltu: "sltiu", sllv: "sll", srlv: "srl", srav: "sra" },
  name: { move: "la", jr: "j", jalr: "jal" },
  fpu: { add: "add.s", sub: "sub.s", mul: "mul.s", div: "div.s", move: "mov.s", lw: "l.s", sw: "s.s" },
};

export const ADVICE: Advice = {
  registerHint,
  instead: INSTEAD,
  siblings: SIBLINGS,
  floatLoad: "l.s",
  explainLimit,
  explain,
};

function explainLimit({ accepted, found, following, expected }: Mismatch): Explanation | undefined {
  if (!found) return undefined;
  const { text } = found.token;
  const last = accepted.at(-1);
  if (text === "%hi" || text === "%lo") return [`MARS has no \`${text}\``, "`la` loads a whole address"];
  if (last?.kind === "name" && following[0]?.kind !== "(" && found.kind === "-" && expected.includes("+")) {
    const offset = following[0]?.token.text ?? "4";
    return ["MARS cannot subtract from a label", `add a negative number: \`${last.token.text}+-${offset}\``];
  }
  return undefined;
}

function explain({ name, found, expected }: Mismatch): Explanation | undefined {
  if (!found) return undefined;
  const { text } = found.token;
  if (name === "syscall" && found.kind === "integer") {
    return [
      `the number \`${text}\` is one operand too many for \`syscall\``,
      `the number goes in \`$v0\` first: \`li $v0, ${text}\``,
    ];
  }
  const bare = found.kind === "name" && text[0] !== "$" && (expected.includes("r") || expected.includes("f"));
  const meant = bare ? registerHint(text) : undefined;
  return meant ? [`\`${text}\` is not a register, because it has no \`$\``, meant] : undefined;
}
