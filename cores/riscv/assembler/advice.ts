// Messages for registers and instructions that are refused, worded for someone in the first weeks of a course.

import type { Explanation, Mismatch } from "../../mars/assembler/operand-advice.ts";
import type { Advice } from "../../mars/assembler/syntax.ts";
import { FLOAT_REGISTER_NUMBERS, REGISTER_NUMBERS } from "../isa/registers.ts";

export const GNU_HINT = "to allow what RARS does not, set the option `dialect` to `gnu`";
export const RV32_ONLY = "this machine is RV32, with 32-bit registers";
export const RV32_FLAGS = "compile with `-march=rv32imfd -mabi=ilp32d`";

export const RV64_MNEMONIC =
  /^(?:c\.)?(?:ld|sd|lwu|(?:ld|sd)sp|(?:addi?|sub|s(?:ll|rl|ra)i?|mul|divu?|remu?|neg)w|[sz]ext\.w|fmv\.(?:x\.d|d\.x)|fcvt\.(?:lu?\.[sd]|[sd]\.lu?)|(?:lr|sc|amo[a-z]+)\.d(?:\.\w+)?)$/;

const LAST_OF_FAMILY: Readonly<Record<string, number>> = { x: 31, a: 7, t: 6, s: 11, f: 31, fa: 7, ft: 11, fs: 11 };

function registerHint(name: string): string | undefined {
  const bare = name.replace(/^\$/, "").toLowerCase();
  const guesses = [
    bare,
    bare.replace(/o$/, "0").replace(/[li]$/, "1"),
    bare.replace(name === bare ? /^r(?=\d)/ : /^r?(?=\d)/, "x"),
  ];
  const meant = guesses.find((guess) => REGISTER_NUMBERS.has(guess) || FLOAT_REGISTER_NUMBERS.has(guess));
  if (meant)
    return name[0] === "$" ? `only MIPS registers have a \`$\`; write \`${meant}\`` : `did you mean \`${meant}\`?`;
  if (/^v[01]$/.test(bare))
    return "that is a MIPS register; here results go in `a0`, and the number of an `ecall` in `a7`";
  if (bare === "pc") return "`auipc t0, 0` copies the program counter to a register";
  const family = /^(f?[ast]|[xf])\d+$/.exec(bare)?.[1];
  if (family) return `these registers run from \`${family}0\` to \`${family}${LAST_OF_FAMILY[family]}\``;
  return name[0] === "$" ? "a RISC-V register has no `$`, as in `t0`" : undefined;
}

const INSTEAD: Advice["instead"] = [
  [/^syscall$/, "that is MIPS; write `ecall`, with its number in `a7`"],
  [/^move?$/, "did you mean `mv`?"],
  [/^(?:addi?|sub)u$/, "that is MIPS; here `add`, `addi` and `sub` never fault, so leave out the `u`"],
  [/^subiu?$/, "add a negative number: `addi t0, t0, -1`"],
  [/^(?:multu?|mf(?:hi|lo))$/, "that is MIPS; here `mul`, `mulh`, `div` and `rem` put their result in any register"],
  [/^s(?:ll|rl|ra)v$/, "that is MIPS; here `sll` shifts by a register, and `slli` by a number"],
  [/^nor$/, "that is MIPS; write `or` and then `not`"],
  [/^(?:l\.[sd]|l[wd]c1)$/, "that is MIPS; load a float with `flw`, and a double with `fld`"],
  [/^(?:s\.[sd]|s[wd]c1)$/, "that is MIPS; store a float with `fsw`, and a double with `fsd`"],
  [
    /^(?:add|sub|mul|div|sqrt|abs|neg|mov|cvt\.[swd])\.[sdw]$/,
    "that is MIPS; here a float instruction starts with `f`, as in `fadd.s`",
  ],
  [/^(?:c\.(?:eq|l[te])\.[sd]|bc1[tf])$/, "that is MIPS; compare with `flt.s t0, f1, f2`, and branch on `t0`"],
  [/^s(?:eq|ne)$/, "subtract, and then use `seqz` or `snez`"],
  [/^s[gl]eu?$/, "use `slt` or `sgt`, and flip the result with `xori t0, t0, 1`"],
  [/^(?:mul|div|rem)i$/, "load the number into a register with `li` first"],
  [/^(?:jmp|goto)$/, "jump with `j`"],
  [/^return$/, "return with `ret`"],
  [/^[mse]ret$/, "this machine has user mode only: set a handler in `utvec`, and leave it with `uret`"],
];

// biome-ignore format: one kind to a row
const SIBLINGS: Advice["siblings"] = {
  register: { addi: "add", andi: "and", ori: "or", xori: "xor", slti: "slt", sltiu: "sltu", slli: "sll", srli: "srl", srai: "sra", li: "mv", j: "jr", call: "jalr" },
  integer: { add: "addi", and: "andi", or: "ori", xor: "xori", slt: "slti", sltu: "sltiu", sll: "slli", srl: "srli", sra: "srai", mv: "li", la: "li" },
  name: { mv: "la", jr: "j", jalr: "jal" },
  fpu: { add: "fadd.s", sub: "fsub.s", mul: "fmul.s", div: "fdiv.s", mv: "fmv.s", lw: "flw", sw: "fsw" },
};

export const ADVICE: Advice = {
  registerHint,
  instead: INSTEAD,
  siblings: SIBLINGS,
  floatLoad: "flw",
  explainLimit,
  explain,
};

function explainLimit({ name, accepted, found, following, expected }: Mismatch): Explanation | undefined {
  if (!found) return undefined;
  const { text } = found.token;
  const last = accepted.at(-1);
  if (last?.kind === "name" && /^[(+-]/.test(text)) {
    return [
      "RARS cannot add anything to a label",
      `load its address with \`la t6, ${last.token.text}\`, and then use \`4(t6)\``,
    ];
  }
  if (/^%(?:hi|lo|pcrel_\w+)$/.test(text)) return [`RARS does not take \`${text}\` here`, "`la` loads a whole address"];
  if (found.kind === "csr" || found.kind === "rounding") {
    if (expected.includes("label"))
      return [`RARS reserves the name \`${text}\`, so it cannot be a label`, "rename the label"];
    if (/^csr[wsc]$/.test(name))
      return ["RARS wants the register first", `write \`${name} ${following[0]?.token.text ?? "t0"}, ${text}\``];
  }
  if (found.kind === "long" && /^\d{10}$/.test(text) && Number(text) < 2 ** 32) {
    return [
      `RARS refuses ${text} in decimal, as it is too large for a signed word`,
      `write \`0x${Number(text).toString(16)}\``,
    ];
  }
  return undefined;
}

function explain({ name, accepted, found, expected }: Mismatch): Explanation | undefined {
  const last = accepted.at(-1);
  if (/^(?:s[bhw]|f[ls][wd])$/.test(name) && !found && last?.kind === "name") {
    const written = `${name} ${accepted[0].token.text}, ${last.token.text}, t6`;
    return [
      `\`${name}\` with a label needs a spare register for the address`,
      `write \`${written}\`, which overwrites \`t6\``,
    ];
  }
  if (found?.kind !== "integer") return undefined;
  const { text } = found.token;
  if (name === "ecall") return ["`ecall` takes no operand", `the number goes in a register first: \`li a7, ${text}\``];
  if (name === "sub" && accepted.length === 2)
    return ["`sub` takes no number", "add a negative one: `addi t0, t0, -1`"];
  if (/^(?:b[a-z]{2}u?|mul|divu?|remu?)$/.test(name) && accepted.length > 0 && expected.includes("r")) {
    return [
      `\`${name}\` takes a register here, not the number \`${text}\``,
      `load it first, with \`li t6, ${text}\`; \`zero\` always holds 0`,
    ];
  }
  return undefined;
}
