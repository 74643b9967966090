const MIPS =
  /\$(?:zero|at|[gsf]p|ra|[vatskf]?\d+)\b|\bsyscall\b|^\s*(?:\w+:\s*)?(?:\w+\s+(?:v[01]|t[7-9])\b|(?:addi?u|subu|mult|mf(?:hi|lo))\s)/i;
const BARE =
  /\b(?:l[iabhw]u?|lui|s[bhw]|mv|addi?|sub|mul|div|rem|andi?|x?ori?|s(?:ll|rl|ra|lt)i?|b(?:eq|ne|[gl][et])[zu]?|jalr?|jr|auipc|csr\w+|f[a-z.]+)\s+(?:f?[ast]\d+|[xf]\d+|ra|zero)\b|\baddi\s+sp\b/i;
const RISCV_ONLY =
  /^\s*(?:\w+:\s*)?(?:ecall\b|(?:mv|s(?:ll|rl|ra)i|auipc|csr\w+)\s+[a-z]|\.attribute\s.*"rv|\.import\s+\S+\.s\b)/i;

/** How many lines show a source to be RISC-V; 0 unless they outweigh those that show it to be MIPS. */
export function riscvLines(lines: readonly string[]): number {
  const code = lines.map((line) => line.replace(/(?<!\.attribute.*)".*|[#;].*/, ""));
  const others = code.filter((line) => !MIPS.test(line));
  const mips = code.length - others.length;
  const count = others.filter((line) => BARE.test(line) || RISCV_ONLY.test(line)).length;
  const sure = others.some((line) => RISCV_ONLY.test(line));
  return (sure ? count > mips : mips === 0 && count >= 3) ? count : 0;
}
