import { describe, expect, it } from "vitest";
import { outcomes, specFrom } from "../testing/specs.ts";

async function outcome(source, steps, machine = "mips") {
  const yaml = `version: 1\nmachine: ${machine}\nprogram: p.txt\nscenarios: [{ name: n, steps: [${steps}] }]`;
  return (await outcomes(specFrom(yaml, { "p.txt": source.replaceAll("; ", "\n ") })))[0];
}

describe("float registers", () => {
  const source = "square: mul.s $f0, $f12, $f12; jr $ra; sum: add.d $f0, $f12, $f14; jr $ra";
  const square = (given, wanted) =>
    outcome(source, `call: { label: square, registers: { f12: ${given} } }, expect: { registers: { f0: ${wanted} } }`);

  it.each([
    ["3.0", "9.0"],
    ["-1.5", "2.25"],
    ["3", "9"],
    ["1e4", "1e8"],
    ["0x40400000", "0x41100000"],
    ["1077936128", "9.0"],
    ["0x3", "0x0"],
    ["-.inf", ".inf"],
    [".nan", ".nan"],
    ["0.1", "{ float: 0.01, within: 0.00001 }"],
  ])("%s squared is %s", async (given, wanted) => expect(await square(given, wanted)).toBe("passed"));

  it("shows a wrong one as a float", async () => {
    expect(await square("0.5", "1.0")).toContain("$f0 is 0.25, not 1.0");
    expect(await square(".nan", "1.0")).toContain("$f0 is NaN, not 1.0");
  });

  it("takes doubles in pairs, and arguments by the convention", async () => {
    const call = "call: { label: sum, args: [7, double: 0.5, double: 1], returns: { double: 1.5 } }";
    expect(await outcome(source, `${call}, expect: { registers: { a0: 7, f1: 0x3ff80000 } }`)).toBe("passed");
    expect(await outcome(source, "set: { registers: { f1: { double: 1 } } }")).toContain("$f1 cannot hold a double");
  });

  it("passes floats and doubles in RISC-V's wide registers", async () => {
    const source = "square: fmul.s fa0, fa0, fa0; ret; sum: fadd.d fa0, fa0, fa1; ret";
    const call = (rest) => outcome(source, `call: { ${rest} }`, "riscv");
    expect(await call("label: square, args: [float: -1.5], returns: { float: 2.25 }")).toBe("passed");
    expect(await call("label: square, args: [float: 3], returns: { float: 8 }")).toContain("fa0 is 9.0, not 8.0");
    expect(await call("label: sum, args: [7, double: 0.1, double: 0.5], returns: { double: 0.6 }")).toBe("passed");
  });

  it("leaves the other registers to whole numbers", async () => {
    expect(await outcome(source, "set: { registers: { t0: 3.0 } }, expect: { registers: { t0: 0x3 } }")).toBe("passed");
    expect(await outcome(source, "set: { registers: { t0: 1.5 } }")).toContain("$t0 holds whole numbers, not 1.5");
  });
});

describe("a saved register that ends at its old value", () => {
  it.each([
    ["mips", "f: move $s0, $a0; l: addi $s0, $s0, -1; bnez $s0, l; jr $ra", "$s0, which line 1"],
    ["mips", "f: nop; li $s3, 0; jr $ra", "$s3, which line 2"],
    ["mips", "f: sb $s1, -1($sp); li $s1, 9; lb $s1, -1($sp); jr $ra", "$s1, which line 2"],
    ["dcpu16", ":f set i, a; :l sub i, 1; ifn i, 0; set pc, l; set pc, pop", "I, which line 1"],
    ["spectrum", "f: ld ix, 0; ret", "IX, which line 1"],
  ])("fails on %s: %s", async (machine, source, blamed) => {
    const clear = machine === "spectrum" ? "set: { registers: { ix: 0 } }, " : "";
    const message = await outcome(source, `${clear}call: { label: f, args: [4] }`, machine);
    expect(message.toLowerCase()).toContain(`did not restore ${blamed.toLowerCase()} changed`);
    expect(message).toContain("only by chance");
  });

  it("fails behind a stub, and beside a register that is an input", async () => {
    const source = "f: move $t9, $ra; bnez $s1, g; jal g; li $s0, 0; jr $t9; g: b g";
    expect(await outcome(source, "stub: { label: g }, call: f")).toContain("did not restore $s0");
  });

  it.each([
    ["on the stack", "f: sw $s0, -4($sp); li $s0, 9; lw $s0, -4($sp); jr $ra", ""],
    ["in a register", "f: move $t0, $s0; li $s0, 9; move $s0, $t0; jr $ra", ""],
    ["by arithmetic", "f: addi $s0, $s0, 4; addi $s0, $s0, -4; jr $ra", ""],
    ["as an input", "f: move $t0, $s0; l: addi $t0, $t0, -1; bnez $t0, l; jr $ra", "s0: 3"],
    ["as an address that is loaded again", ".data; x: .word 0; .text; f: li $s0, 1; la $s0, x; jr $ra", "s0: x"],
  ])("passes when it is kept %s", async (_, source, registers) => {
    expect(await outcome(source, `call: { label: f, registers: { ${registers} } }`)).toBe("passed");
  });

  it("leaves no trace of the second call", async () => {
    const source = ".data; x: .word 0; .text; f: sw $s0, x; move $a0, $s0; li $v0, 1; syscall; jr $ra";
    const check = "expect: { console: 0, memory: { x: 0 }, calls: { equals: [1] }, instructions: 6 }";
    expect(await outcome(source, `call: f, ${check}`)).toBe("passed");
  });
});

describe("strings, arrays and stack arguments", () => {
  it.each([
    ["mips", "f: lb $v0, 1($a0); sb $zero, 1($a0); jr $ra"],
    ["dcpu16", ":f set b, a; set a, [b+1]; set [b+1], 0; set pc, pop"],
    ["spectrum", "f: inc hl; ld a,(hl); ld (hl),0; ld l,a; ld h,0; ret"],
  ])("pass a string on %s", async (machine, source) => {
    const call = (rest) =>
      outcome(source, `call: { label: f, args: [{ string: abc, ${rest} }], returns: 98 }`, machine);
    expect(await call("after: a")).toBe("passed");
    expect(await call("unchanged: true")).toContain('after `f("abc")`, argument 1 holds a different string');
  });

  it.each([
    ["mips", "f: lw $v0, 4($sp); jr $ra", "args: [0, 0, 0, 0, 5, 6]"],
    ["riscv", "f: lw a0, 4(sp); ret", "args: [0, 0, 0, 0, 0, 0, 0, 0, 5, 6]"],
    ["dcpu16", ":f set a, [sp+2]; set pc, pop", "args: [0, 0, 0, 5], stack: [6]"],
    ["spectrum", "f: ld hl,4; add hl,sp; ld l,(hl); ld h,0; ret", "stack: [5, 6]"],
  ])("go on the stack on %s", async (machine, source, args) => {
    const steps = `set: { registers: { sp: ${["mips", "riscv"].includes(machine) ? "0x7fffe004" : "0xe004"} } }, call: { label: f, ${args}, returns: 6 }`;
    expect(await outcome(source, `${steps}, expect: { that: "($sp & 0xffff) == 0xe004" }`, machine)).toBe("passed");
  });

  it("checks what is left in an array, and around it", async () => {
    const source = "f: addu $v0, $a0, $a1; sw $a2, 0($v0); jr $ra";
    const store = (array, offset, rest = "") =>
      outcome(source, `call: { label: f, args: [{ ${array} }, ${offset}, -7], ${rest} }`);
    expect(await store("word: [1, 2], after: [1, -7]", 4, "returns: { argument: 1, offset: 4 }")).toBe("passed");
    expect(await store("word: 1, count: 2, after: [1, 1]", 4)).toContain("item 1 of argument 1 is -7");
    expect(await store("word: [1, 2]", 8)).toContain("just after the end of argument 1");
    expect(await store("word: []", -4)).toContain("just before argument 1");
  });

  it("checks a string that is returned, and gives addresses in hexadecimal", async () => {
    const call = (text) =>
      outcome(
        '.data; s: .asciiz "yes"; .text; f: move $v0, $a0; jr $ra',
        `call: { label: f, args: [0x10010000], returns: { string: ${text} } }`,
      );
    expect(await call("yes")).toBe("passed");
    expect(await call("no")).toContain("after `f(0x10010000)`, the memory that $v0 points to (0x10010000)");
  });
});

describe("rules about the code", () => {
  const source = [
    "f: beqz $a0, b; addi $sp, $sp, -4; sw $ra, 0($sp); addi $a0, $a0, -1; jal f; lw $ra, 0($sp); addi $sp, $sp, 4; b: jr $ra",
    "wrapper: li $v0, 11; syscall; j f",
    "fake: move $t9, $ra; again: addi $a0, $a0, -1; beqz $a0, out; jal again; out: jr $t9",
    "unused: rem $t0, $t1, $t2 # mul",
  ].join("\n");

  it.each([
    ["f", "code: { never: [mul, b], uses: [jal, rem] }", "passed"],
    ["f", "code: { never: div }", "line 17 of p.txt uses `rem`, which assembles to `div`"],
    ["f", "code: { never: mull }", "no instruction `mull`"],
    ["f", "ran: { never: [rem, syscall], uses: beqz, neverCalls: [fake, absent] }", "passed"],
    ["f", "ran: { uses: rem }", "did not run `rem`"],
    ["f", "ran: { recurses: f, depth: 4 }", "passed"],
    ["f", "ran: { recurses: f, depth: 5 }", "went only 4 calls deep"],
    ["f", "ran: { recurses: false }", "`f` called itself"],
    ["f", "ran: { syscalls: 11 }", "did not use syscall 11"],
    ["wrapper", "ran: { recurses: true, calls: f, syscalls: 11 }", "passed"],
    ["wrapper", "ran: { neverSyscalls: [4, 11] }", "line 10 of p.txt uses syscall 11"],
    ["fake", "ran: { recurses: true }", "no procedure called itself"],
    ["fake", "ran: { calls: f }", "`f` was not called"],
  ])("after %s, %s", async (label, rule, message) => {
    expect(await outcome(source, `call: { label: ${label}, args: [3] }, expect: { ${rule} }`)).toContain(message);
  });

  it.each([
    ["dcpu16", ":f ife a, 0; set pc, pop; sub a, 1; jsr f; set pc, pop", "sub"],
    ["spectrum", "f: dec l; ret z; call f; ret", "dec"],
  ])("hold on %s", async (machine, source, name) => {
    const rules = (rule) => outcome(source, `call: { label: f, args: [3] }, expect: { ran: { ${rule} } }`, machine);
    expect(await rules(`recurses: f, depth: 3, uses: ${name}`)).toBe("passed");
    expect(await rules(`never: ${name}`)).toContain(`uses \`${name}\``);
  });
});

describe("a wait", () => {
  const endless = `.data; m: .asciiz "${"Enter a number: ".repeat(60)}"; .text; f: la $a0, m; li $v0, 4; syscall; j f`;

  it.each([
    "call: { label: f, ms: 10000 }",
    "run: { until: { status: exited } }",
    "run: { until: { console: { contains: x } } }",
  ])("ends when the program prints for ever: %s", async (step) =>
    expect(await outcome(endless, step)).toContain("printed more than 8388608 characters; it loops in"),
  );

  it("tries only so often with `every`", async () => {
    const message = await outcome("f: addi $t0, $t0, 1; j f", "run: { until: { text: x }, every: 1, ms: 1000 }");
    expect(message).toContain("after 5000 tests, the condition was tested only once a frame");
  });

  it("passes on the machine's hints and warnings", async () => {
    const source = '.data; n: .asciiz "no.txt"; .text; f: la $a0, n; li $v0, 13; syscall; li $v0, 99; syscall';
    const message = await outcome(source, "call: f");
    expect(message).toContain("`$v0` chooses the service");
    expect(message).toMatch(/hint: line 6 of p.txt: syscall 13 could not/);
  });
});

describe("a console check that ignores", () => {
  /** Prints each text, and reads a line between them. */
  const talk = (texts, check) => {
    const data = texts.map((text, index) => `t${index}: .asciiz ${JSON.stringify(text)}`).join("\n");
    const code = texts.map((_, index) => `la $a0, t${index}; li $v0, 4; syscall`).join("; li $v0, 5; syscall; ");
    return outcome(
      `.data; ${data}; .text; ${code}`,
      `input: "1\\n2\\n", run: { ms: 1 }, expect: { console: { ${check} } }`,
    );
  };

  it.each([
    [["Sum:5  \n\n"], 'equals: "Sum: 5", ignore: [spacing]', true],
    [["12"], 'equals: "1 2", ignore: [spacing]', false],
    [["Sum: -5"], 'equals: "Sum: 5", ignore: [spacing, case, prompts]', false],
    [["Sum: 55"], 'contains: "Sum: 5", ignore: [spacing]', false],
    [["SUM 5"], "equals: Sum 5, contains: sum, matches: ^sum, ignore: [case]", true],
    [["SUM 5"], "equals: Sum 5, ignore: [spacing]", false],
    [["First? ", "Give the second\n", "3"], "equals: 3, ignore: [prompts]", true],
    [["n: ", "odd\n", "even\n"], 'equals: "odd\\neven\\n", ignore: [prompts]', true],
    [["n: ", "odd\nn: ", "even\n"], 'equals: "even\\n", ignore: [prompts]', false],
    [["", "7\n", "3"], "equals: 3, ignore: [prompts]", false],
    [["1 to 5: ", "3"], "contains: 5, ignore: [prompts]", false],
  ])("%j with %s", async (texts, check, passes) => {
    expect(await talk(texts, check)).toMatch(passes ? /^passed$/ : /the console (has|differs|does not)/);
  });
});
