import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import {
  bytesFrom,
  casesOf,
  DEFAULT_SWITCHES,
  dataFrom,
  errorsOf,
  wordsFrom,
} from "../../mars/assembler/testing/recorded.ts";
import { DIALECTS } from "../dialects.ts";
import { assembleInAnyDialect } from "./choose-dialect.ts";
import { assemble, inputOf, said } from "./testing/assemble.ts";

const TOOL = "riscv64-unknown-elf-";
const lacksTools = !process.env.CI && spawnSync(`${TOOL}as`, ["--version"]).status !== 0;

const HAND_WRITTEN = String.raw`
.macro bump r, n=1
  addi \r, \r, \n /* a comment */
.endm
_start: bump a0
  bump a1, -3
1: auipc t0, %pcrel_hi(2f)
  sw a0, %pcrel_lo(1b)(t0)
  .rept 2
  li a0, 1 << 12 + 0
  .endr
  addi a0, a0, LATE
  call 2f; tail 2f; lla a0, 2f+4; fence; fence rw, w; csrw fcsr, t0; add a0, a0, 1; fcvt.d.w f1, a0
  amoadd.w.aq a0, a1, (a2)
  beq a0, a1, 2f
  .fill 1100, 4, 0x13
2: mv a0, a1
  .option rvc
  c.addi a0, -1; c.lw a0, 4(a1); c.swsp ra, 8(sp); c.beqz a0, 2b
.equ LATE, 7
`;

test.skipIf(lacksTools)("encodings agree with GNU as", () => {
  const basics = casesOf("riscv", "assemble").filter(
    ({ name }) => /^basic/.test(name) && !/label|fence|fcvt\.d|uret/.test(name),
  );
  const source = `${basics.map((each) => each.source).join("")}${HAND_WRITTEN.replace("addi a0, a0, LATE", "")}`;
  const folder = mkdtempSync(join(tmpdir(), "gnu-as-"));
  const run = (tool, words) => execFileSync(TOOL + tool, words.split(" "), { cwd: folder });
  try {
    writeFileSync(join(folder, "a.s"), source);
    run("as", "-march=rv32imafd_zicsr_zifencei -mno-relax a.s -o a.o");
    run("ld", "-m elf32lriscv -Ttext=0x400000 -e 0x400000 a.o -o a");
    run("objcopy", "-O binary -j .text a a.bin");
    const ours = assemble(source, "gnu");
    expect(errorsOf(ours)).toEqual([]);
    expect(bytesFrom(ours, 0x400000).toString("hex")).toBe(readFileSync(join(folder, "a.bin"), "hex"));
  } finally {
    rmSync(folder, { recursive: true });
  }
});

test.skipIf(lacksTools).each(["-O0", "-O2 -g", "-Os -mcmodel=medany", "-O3 -fPIC"])(
  "takes what gcc %s prints",
  (flags) => {
    const input = `static int n; int a[99]; long long big = 1LL << 40; const char *s = "\\033x"; double d = 1.5;
    int f(int x) { switch (x) { case 0: return n++; case 1: return a[4]; case 2: return *s; case 3: return d * x; case 4: return big; } return 0; }
    int main(void) { return f(a[1]) + n; }`;
    const words = `-march=rv32imafdc -mabi=ilp32d ${flags} -S -xc - -o -`.split(" ");
    const { assembly, platform } = assembleInAnyDialect(
      inputOf(execFileSync(`${TOOL}gcc`, words, { input })),
      DEFAULT_SWITCHES,
    );
    expect([platform.dialect, said(assembly), assembly.entry]).toEqual(["gnu", [], assembly.symbols.main]);
    expect(dataFrom(assembly)).toContain("1b7800");
  },
);

test("an address that clang loads from its table is worked out instead", () => {
  const assembly = assemble(".L1: auipc a0, %got_pcrel_hi(v)\nlw a0, %pcrel_lo(.L1)(a0)\nv: nop", "gnu");
  expect(wordsFrom(assembly)).toEqual(["00000517", "00850513", "00000013"]);
});

test("Venus imports a file once, has `#define`, and leaves data unaligned", () => {
  const files = { "lib/u.s": "#define c_exit 17\n.globl quit\nquit: li a0 c_exit\n.data\n.byte 1\n.word 2" };
  const assembly = assemble('.import lib/u.s\n.import "lib/u.s"\n.globl main\nnop\nmain: j quit', "venus", files);
  expect([said(assembly), assembly.entry, dataFrom(assembly, 0x10000000)]).toEqual([[], 4, "0102"]);
  expect(wordsFrom(assembly, 0)).toEqual(["00000013", "0040006f", "01100513"]);
});

test.each([
  ["li a7, 10\necall", "rars"],
  ["addi a0 x0 10\necall", "venus"],
  ["li a7, 3\nret\nli a0, 10\necall", "venus"],
  ["li a7, 1\nli a0, 10\necall", "rars"],
  ["li a0, LED_MATRIX_0_BASE", "ripes"],
  ["v: la a0, v+4", "ripes"],
  ["li t0, 0xff200604\nx: li t1, x\ncsrr t0, misa", "rars"],
  [HAND_WRITTEN, "gnu"],
])("tells the dialect of source %#", (source, dialect) => {
  const { assembly, platform } = assembleInAnyDialect(inputOf(source), DEFAULT_SWITCHES);
  expect([platform.dialect, errorsOf(assembly)]).toEqual([dialect, []]);
});

test.each([
  ["addi $t0, t0, 1", /only MIPS registers have a `\$`; write `t0`/],
  ["syscall", /write `ecall`/],
  ["ld a0, 0(sp)", /RV64/],
  ["add t0, t0, 1", /use `addi`/],
])("says one helpful thing about %j", (source, pattern) => {
  expect(said(assemble(source))).toEqual([expect.stringMatching(pattern)]);
});

test("mangled sources give a result or a diagnostic", () => {
  const sources = [...casesOf("riscv", "reject").map(({ source }) => source), ...Array(50).fill(HAND_WRITTEN)];
  const pieces = sources.map((source) => source.split(/([\s,():])/).filter(Boolean));
  const piece = fc.constantFrom(...new Set(pieces.flat()), ".if", ".irp", ".comm", "#define", "=", "\\", "constructor");
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(2), piece), { minLength: 1, maxLength: 4 });
  const cases = fc.noBias(fc.tuple(fc.constantFrom(...pieces), edits, fc.constantFrom(...DIALECTS)));
  const property = fc.property(cases, ([base, changes, dialect]) => {
    const parts = [...base];
    for (const [at, removed, inserted] of changes) parts.splice(at % parts.length, removed, inserted);
    expect(said(assemble(parts.join(""), dialect)).join("\n")).not.toMatch(/\[object|native code/);
  });
  fc.assert(property, { seed: 4, numRuns: 1500 });
});
