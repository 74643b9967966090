// Tells RISC-V source from MIPS source, which has the same file names, directives and most mnemonics.

const LABEL = String.raw`^\s*(?:[\w.]+\s*:\s*)?`;
const REGISTER = String.raw`(?:f?[ast]\d\d?|[xf]\d\d?|ra|zero|[gtf]p)`;
const SHARED_MNEMONIC =
  "l[ia]|l[bhw]u?|lui|s[bhwd]|addi?|sub|neg|not|mulh?s?u?|divu?|remu?|andi?|x?ori?|s(?:ll|rl|ra)|slti?u?|s(?:eq|ne|[gl]t)z|b(?:eq|ne|[gl][et])[zu]?|jalr?";

/** A student who forgets every `$` still writes one of the others. */
const MIPS = new RegExp(
  String.raw`\$(?:zero|at|[gsf]p|ra|[vatskf]?\d+)\b|\bsyscall\b|${LABEL}(?:\w+\s+(?:v[01]|t[7-9])\b|(?:addi?u|subu|multu?|move|mf(?:hi|lo|c[01])|[ls]\.[sd])\s)`,
  "i",
);
/** With such a line, MIPS source can name a register as RISC-V does. */
const MIPS_ALIAS = new RegExp(String.raw`^\s*\.eqv\s+${REGISTER}[\s,]+\$`, "i");
/** An instruction of both CPUs, on a register that has no `$`. The Z80 and the DCPU-16 have an `sp` too. */
const BARE = new RegExp(
  String.raw`${LABEL}(?:(?:${SHARED_MNEMONIC})\s+${REGISTER}[\s,]+\S|addi\s+sp\b|j(?:al)?r\s+ra\b)`,
  "i",
);
const RISCV_ONLY = new RegExp(
  String.raw`${LABEL}(?:ecall\s*$|(?:mv|s(?:ll|rl|ra)i|auipc|f[ls][wd]|f[a-z]+\.[a-z.]+|c\.[a-z]+)\s+${REGISTER}[\s,]|li\s+a7\b|csr[rwsc]{1,2}i?\s+\w|\.attribute\s.*"rv|\.import\s+"?\S+\.s\b|\.include\s.*\b(?:MACROS|SYSTEM)v\d)`,
  "i",
);

/** How many lines show a source to be RISC-V. It is 0 unless they outweigh those that show it to be MIPS. */
export function recogniseRiscv(lines: readonly string[]): number {
  const code = lines.map(withoutTextAndComment);
  if (code.some((line) => MIPS_ALIAS.test(line))) return 0;
  const others = code.filter((line) => !MIPS.test(line));
  const mips = code.length - others.length;
  const count = others.filter((line) => BARE.test(line) || RISCV_ONLY.test(line)).length;
  const isSure = others.some((line) => RISCV_ONLY.test(line));
  return mips === 0 || (isSure && count > mips) ? count : 0;
}

function withoutTextAndComment(line: string): string {
  const namesAFile = /^\s*\.(?:attribute|import|include)\b/i.test(line);
  return line.replace(namesAFile ? /#.*/ : /(?:["#;]|\/[/*]).*/, "");
}
