import { describe, expect, test } from "vitest";
import { launch } from "../index.ts";
import { outcomes, specFrom } from "../testing/specs.ts";
import { watchWithChecks } from "./checker.ts";
import { MOST_FINDINGS } from "./log.ts";

/** Lines are parted by `|`. */
async function findings(machine, lines, { options, stdin = "7\nhello, world\n", cycles = 200_000 } = {}) {
  const source = lines.replaceAll(" | ", machine === "spectrum" ? "\n " : "\n").replace(/^ (\w+:)/gm, "$1");
  const emulator = await launch({ machine, source, options, stdin });
  const checker = watchWithChecks(emulator);
  emulator.run({ cycles });
  return checker.findings;
}

/** "kind line" or "kind line<cause" for each finding. */
async function brief(...given) {
  return (await findings(...given))
    .map(({ kind, line, cause }) => `${kind} ${line}${cause ? `<${cause.line}` : ""}`)
    .join(", ");
}

const EXIT = "li $v0,10 | syscall";
const [ENTER, LEAVE] = ["addi $sp,$sp,-4 | sw $ra,0($sp)", "lw $ra,0($sp) | addi $sp,$sp,4 | jr $ra"];
const ARRAY = ".data | list: .word 1,2,3 | secret: .word 9 | .text";

describe("MIPS mistakes", () => {
  test.each([
    ["addi $t0,$t0,1 | addi $t0,$t0,1", "unset-register 1"],
    ["move $a0,$t5 | li $v0,1 | syscall", "unset-register 3<1"],
    ["li $v0,1 | syscall", "unset-register 2"],
    ["lw $t0,0($t1)", "unset-register 1"],
    ["mflo $t0 | bnez $t0,end | end:", "unset-register 2<1"],
    ["add.s $f0,$f2,$f2", "unset-register 1"],
    ["sw $t3,-4($sp) | lw $t4,-4($sp) | addi $t4,$t4,1", "unset-register 3<2"],
    ["addi $sp,$sp,-8 | sw $zero,0($sp) | lw $t0,4($sp) | addi $t0,$t0,1", "unset-memory 4<3"],
    ["li $a0,8 | li $v0,9 | syscall | lw $t0,4($v0) | beqz $t0,end | end:", "unset-memory 5<4"],
    [`jal f | lw $t0,-4($sp) | addi $t0,$t0,1 | ${EXIT} | f: ${ENTER} | ${LEAVE}`, "unset-memory 3<2"],
    [`jal f | ${EXIT} | f: li $s0,9 | jr $ra`, "saved-register 5<4"],
    [`li $s0,1 | jal f | addi $t0,$s0,1 | ${EXIT} | f: addi $s0,$s0,1 | jr $ra`, "saved-register 7<6"],
    [`li $s0,0 | jal f | ${EXIT} | f: li $s0,1 | addi $s0,$s0,-1 | jr $ra`, "saved-register 7<5"],
    [`jal f | ${EXIT} | f: ${ENTER} | jal g | ${LEAVE} | g: li $s1,9 | jr $ra`, "saved-register 11<10"],
    [`jal f | ${EXIT} | f: addi $sp,$sp,-8 | addi $sp,$sp,4 | jr $ra`, "saved-register 6<4"],
    [`jal f | ${EXIT} | f: move $s7,$ra | jal g | jr $s7 | g: jr $ra`, "saved-register 6<4"],
    [`jal f | ${EXIT} | f: la $t0,on | li $s0,1 | jr $t0 | on: jr $ra`, "saved-register 7<5"],
    [`jal f | ${EXIT} | f: jal g | jr $ra | g: jr $ra`, "saved-register 5<4"],
    [`li $t0,1 | jal f | addi $t1,$t0,1 | ${EXIT} | f: jr $ra`, "temporary-after-call 3<2"],
    [`li $t0,1 | jal f | move $v0,$t0 | ${EXIT} | f: li $t0,2 | jr $ra`, "temporary-after-call 3<2"],
    [`li $a0,1 | jal f | li $v0,1 | syscall | ${EXIT} | f: li $a0,2 | jr $ra`, "temporary-after-call 4<2"],
    ["addi $sp,$sp,-6", "stack 1"],
    [`addi $sp,$sp,-1 | jal f | ${EXIT} | f: jr $ra`, "stack 2<1"],
    ["addi $sp,$sp,-4 | addi $sp,$sp,8", "stack 2"],
    ["f: addi $sp,$sp,-4096 | sw $ra,0($sp) | jal f", "stack 1"],
    [`jal f | ${EXIT} | f: ${ENTER} | sw $gp,0($sp) | ${LEAVE}`, "stack 9<6"],
    [
      `${ARRAY} | la $t0,list | li $t1,4 | l: sw $t1,0($t0) | addi $t0,$t0,4 | addi $t1,$t1,-1 | bnez $t1,l`,
      "out-of-bounds 7<5",
    ],
    [`${ARRAY} | li $t1,12 | lw $t2,list($t1)`, "out-of-bounds 6"],
    [
      `${ARRAY} | la $a0,list | jal f | ${EXIT} | f: sw $a0,-4($sp) | lw $t0,-4($sp) | lw $v0,12($t0) | jr $ra`,
      "out-of-bounds 11<10",
    ],
    [`${ARRAY} | la $t0,list | lw $t1,0($t0) | lw $t1,-4($t0)`, "out-of-bounds 7<5"],
    [
      ".data | name: .space 4 | age: .word 0, 0 | .text | li $v0,5 | syscall | la $a0,name | li $a1,20 | li $v0,8 | syscall",
      "out-of-bounds 10<7",
    ],
  ])("%s", async (source, expected) => expect(await brief("mips", source)).toBe(expected));

  test("are told in words, with the cycle of each line", async () => {
    const [found] = await findings("mips", `${ARRAY} | la $t0,list | sw $zero,12($t0)`);
    expect(found).toMatchObject({ file: "main.s", cycle: 2, cause: { line: 5, cycle: 0 } });
    expect(found.message).toMatch(/^This line writes past the end of `list`, in `secret`\. `list` has 12 bytes/);
  });

  test("are bounded in number", async () => {
    const lines = Array.from({ length: 50 }, (_, at) => `lw $t0,-${4 * at + 4}($sp) | addi $t0,$t0,1`);
    expect(await findings("mips", lines.join(" | "))).toHaveLength(MOST_FINDINGS);
  });
});

describe("right MIPS habits give nothing", () => {
  test.each(
    Object.entries({
      "copying and saving": "move $t1,$t0 | addi $sp,$sp,-4 | sw $s0,0($sp) | lw $s0,0($sp) | add $t2,$zero,$t3",
      "clearing a register": "xor $t0,$t0,$t0 | sub $t1,$t1,$t1 | and $t2,$t2,$zero | add $t0,$t1,$t2",
      "results of syscalls": "li $v0,30 | syscall | add $t0,$a0,$a1 | li $v0,6 | syscall | add.s $f2,$f0,$f0",
      "any random generator": "li $a1,10 | li $v0,42 | syscall | li $v0,1 | syscall",
      "the program's arguments": "beqz $a0,end | lw $t0,0($a1) | end:",
      "zeros from .space": ".data | n: .space 4 | .text | lw $t0,n | addi $t0,$t0,1",
      "a screen on the heap": "li $t0,0x10040000 | lw $t1,0($t0) | lw $t2,0($gp) | add $t1,$t1,$t2",
      "a line read onto the stack":
        "addi $sp,$sp,-8 | move $a0,$sp | li $a1,8 | li $v0,8 | syscall | lb $t0,0($sp) | addi $t0,$t0,1",
      "characters on the stack": "addi $sp,$sp,-1 | sb $zero,0($sp) | addi $sp,$sp,-1 | addi $sp,$sp,2",
      "rows with labels": ".data | row0: .word 1,2 | row1: .word 3,4 | .text | la $t0,row0 | lw $t1,12($t0)",
      "like rows": ".data | red: .word 1,2 | green: .word 3,4 | blue: .word 5,6 | .text | la $t0,red | lw $t1,8($t0)",
      "two labels at one place": ".data | all: | xs: .word 1,2 | y: .word 3 | .text | la $t0,all | lw $t1,8($t0)",
      "a record": ".data | x: .word 1 | y: .word 2,3 | .text | la $t0,x | lw $t1,4($t0)",
      "a label as an end": `${ARRAY} | la $t0,secret | lw $t1,-4($t0)`,
      "clearing up to a label":
        ".data | a: .word 1,2 | b: .word 3 | end: | .text | la $t0,a | la $t1,end | l: sw $zero,0($t0) | addi $t0,$t0,4 | bne $t0,$t1,l",
      "a main that never returns": `jal main | main: li $s0,1 | ${EXIT}`,
      "a helper that keeps its argument": `li $a0,1 | jal f | jal f | ${EXIT} | f: li $v0,1 | syscall | jr $ra`,
      "a helper that restores a temporary": `li $t0,1 | jal f | addi $t0,$t0,1 | ${EXIT} | f: addi $sp,$sp,-4 | sw $t0,0($sp) | li $t0,2 | lw $t0,0($sp) | addi $sp,$sp,4 | jr $ra`,
      "a helper that answers in a temporary": `jal f | addi $t1,$t0,1 | ${EXIT} | f: li $t0,2 | jr $ra`,
      "saving a dead temporary": `li $t0,1 | jal f | sw $t0,-4($sp) | ${EXIT} | f: jr $ra`,
      "a tail call": `jal f | ${EXIT} | f: li $t0,1 | j g | g: addi $v0,$t0,1 | jr $ra`,
      "a frame pointer": `jal f | ${EXIT} | f: addi $sp,$sp,-8 | sw $fp,4($sp) | move $fp,$sp | addi $sp,$sp,-16 | move $sp,$fp | lw $fp,4($sp) | addi $sp,$sp,8 | jr $ra`,
      "stack arguments": `addi $sp,$sp,-4 | sw $zero,0($sp) | jal f | lw $t0,0($sp) | addi $t0,$t0,1 | addi $sp,$sp,4 | ${EXIT} | f: lw $t0,0($sp) | addi $t0,$t0,1 | sw $t0,0($sp) | jr $ra`,
      "state in saved registers": `jal init | jal step | ${EXIT} | init: li $s0,1 | li $s1,2 | jr $ra | step: addi $s0,$s0,1 | jr $ra`,
      "a stack of its own":
        ".data | room: .space 64 | top: .word 0 | .text | la $sp,top | addi $sp,$sp,-4 | sw $zero,0($sp) | addi $sp,$sp,4",
      "an exception handler": `li $t0,1 | teq $zero,$zero | addi $t0,$t0,1 | ${EXIT} | .ktext 0x80000180 | move $k1,$at | jal h | mfc0 $k0,$14 | addi $k0,$k0,4 | mtc0 $k0,$14 | move $at,$k1 | eret | h: jr $ra`,
    }),
  )("%s", async (_, source) => expect(await brief("mips", source)).toBe(""));

  test("work in delay slots", async () => {
    const source = `jal f | li $t0,1 | ${EXIT} | f: addi $sp,$sp,-8 | addi $v0,$t0,1 | jr $ra | addi $sp,$sp,8`;
    expect(await brief("mips", source, { options: { delaySlots: true } })).toBe("");
  });
});

describe("RISC-V", () => {
  const EXIT = "li a7,10 | ecall";
  const [ENTER, LEAVE] = ["addi sp,sp,-4 | sw ra,0(sp)", "lw ra,0(sp) | addi sp,sp,4 | ret"];

  test.each([
    ["addi t0,t0,1", "unset-register 1"],
    ["mv a0,t5 | li a7,1 | ecall", "unset-register 3<1"],
    ["li t0,1 | fadd.s ft0,ft1,ft1", "unset-register 2"],
    ["addi sp,sp,-8 | sw zero,0(sp) | lw t0,4(sp) | addi t0,t0,1", "unset-memory 4<3"],
    ["li a0,8 | li a7,9 | ecall | lw t0,4(a0) | beqz t0,end | end:", "unset-memory 5<4"],
    [`call f | ${EXIT} | f: li s11,9 | ret`, "saved-register 5<4"],
    [`jal f | ${EXIT} | f: jal g | ret | g: ret`, "saved-register 5<4"],
    [`li t0,1 | jal f | addi t1,t0,1 | ${EXIT} | f: ret`, "temporary-after-call 3<2"],
    [`li a2,1 | call f | addi t1,a2,1 | ${EXIT} | f: li a2,2 | ret`, "temporary-after-call 3<2"],
    ["addi sp,sp,-6", "stack 1"],
    [`jal f | ${EXIT} | f: ${ENTER} | sw gp,0(sp) | ${LEAVE}`, "stack 9<6"],
    [`${ARRAY} | la t0,list | sw zero,12(t0)`, "out-of-bounds 6<5"],
    [`${ARRAY} | lui t0,%hi(list) | addi t0,t0,%lo(list) | lw t1,12(t0)`, "out-of-bounds 7<5"],
  ])("%s", async (source, expected) => expect(await brief("riscv", source)).toBe(expected));

  test.each(
    Object.entries({
      "results of ecalls": "li a7,30 | ecall | add t0,a0,a1 | li a7,6 | ecall | fadd.s ft0,fa0,fa0",
      "any random generator": "li a1,10 | li a7,42 | ecall | li a7,1 | ecall",
      "one number for several ecalls": `li a7,1 | li a0,1 | ecall | jal f | ecall | ${EXIT} | f: li a0,2 | ret`,
      "a result in a0": `li a0,1 | call f | addi a0,a0,1 | ${EXIT} | f: li a0,2 | ret`,
      "a tail call": `call f | ${EXIT} | f: li a0,1 | tail g | g: addi a0,a0,1 | ret`,
      "a saved double": `jal f | ${EXIT} | f: addi sp,sp,-8 | fsd fs0,0(sp) | fcvt.d.w fs0,zero | fld fs0,0(sp) | addi sp,sp,8 | ret`,
      "a double on the stack": "fcvt.d.w ft0,zero | fsd ft0,-8(sp) | fld ft1,-8(sp) | fadd.d ft1,ft1,ft1",
      "neighbours by their labels": `${ARRAY} | lw t0,list | lw t1,secret | sw t0,secret,t2`,
      "Venus's ecalls": "li a0,1 | li a1,5 | ecall | li a0,10 | ecall",
      "a trap handler": `la t0,h | csrw t0,utvec | csrsi ustatus,1 | li t1,1 | lw t2,0 | addi t1,t1,1 | ${EXIT} | h: csrrw t0,uscratch,t0 | csrr t0,uepc | addi t0,t0,4 | csrw t0,uepc | csrrw t0,uscratch,t0 | uret`,
      "a main that returns": `.globl main | .type main,@function | main: ${ENTER} | li a0,0 | ${LEAVE}`,
    }),
  )("lets pass %s", async (_, source) => expect(await brief("riscv", source)).toBe(""));
});

describe("other CPUs", () => {
  test.each([
    ["dcpu16", "SET A, 1 | ADD A, B | SUB PC, 1", "unset-register 2"],
    ["dcpu16", "ADD A, 1 | SET PUSH, X | SET X, POP | SUB PC, 1", ""],
    ["dcpu16", "SUB SP, 2 | SET A, POP | ADD A, 1 | SUB PC, 1", "unset-memory 3<2"],
    ["dcpu16", "SET A, POP | SUB PC, 1", "stack 1"],
    ["dcpu16", "JSR f | SUB PC, 1 | :f SET PUSH, 0x4000 | SET PC, POP", "stack 4<3"],
    ["dcpu16", "SET I, 3 | SET [t+I], 0 | SUB PC, 1 | :t DAT 1,2,3 | :n DAT 4", "out-of-bounds 2"],
    ["dcpu16", "IAS h | SET A, 1 | INT 5 | ADD A, 1 | SUB PC, 1 | :h ADD A, 1 | RFI 0", ""],
    ["spectrum", " org 32768 | ld a,1 | add a,d | di | halt", "unset-register 3"],
    ["spectrum", " org 32768 | push de | pop hl | xor a | or a | sbc hl,hl | ei | halt | inc hl | ret", ""],
    ["spectrum", " org 32768 | push de | pop hl | ld a,(hl) | di | halt", "unset-register 4<3"],
    ["spectrum", " org 32768 | call f | di | halt | f: ld hl,$9000 | push hl | ret", "stack 7<6"],
    [
      "spectrum",
      " org 32768 | ld hl,t | ld b,4 | l1: ld (hl),0 | inc hl | djnz l1 | di | halt | t: db 1,2,3 | n: db 4",
      "out-of-bounds 4<2",
    ],
    ["spectrum", " org 32768 | ld a,2 | call $1601 | ld a,65 | rst 16 | ret", ""],
  ])("%s: %s", async (machine, source, expected) => expect(await brief(machine, source)).toBe(expected));
});

describe("in a spec", () => {
  const program = `plus: ${ENTER} | move $t0,$a0 | jal helper | add $v0,$v0,$t0 | ${LEAVE} | helper: li $v0,1 | jr $ra | one: addi $v0,$v0,1 | jr $ra`;
  const run = (top, ...scenarios) =>
    outcomes(
      specFrom(
        `version: 1\nmachine: mips\nprogram: a.s\n${top}\nscenarios: [${scenarios.map((each) => `{ name: s, ${each} }`)}]`,
        {
          "a.s": program.replaceAll(" | ", "\n"),
        },
      ),
    );
  const PLUS = "steps: [stub: { label: helper, returns: 1 }, call: { label: plus, args: [4] }]";

  test("a finding fails the scenario, with both lines", async () => {
    const [stubbed, unset] = await run("checks: all", PLUS, "steps: [call: one]");
    expect(stubbed).toMatch(/`temporary-after-call` failed at line 5.*\n {2}found at a.s:5.*\n {2}caused by a.s:4/);
    expect(unset).toContain("`unset-register` failed at line 11");
  });

  test("a scenario's list takes the place of the spec's, and what a step sets is set", async () => {
    const given = "steps: [call: { label: one, registers: { v0: 0 }, returns: 1 }]";
    expect(await run("checks: all", `checks: [stack], ${PLUS}`, `checks: [], ${PLUS}`, given)).toEqual(
      new Array(3).fill("passed"),
    );
  });

  test("an unknown check is refused", () => {
    expect(() => run("checks: [stak]", PLUS)).toThrow(/spec.yaml:4/);
  });
});
