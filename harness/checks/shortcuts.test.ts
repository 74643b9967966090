import fc from "fast-check";
import { expect, test } from "vitest";
import { translateEagerly } from "../../cores/mars/testing/translated.ts";
import { launch } from "../index.ts";
import { REACH_SIZE } from "./arrays.ts";
import { watchWithChecks } from "./checker.ts";

/** Registers are written with `$`, which RISC-V's source then loses. */
const DIALECTS = {
  mips: {
    add: "addu",
    addi: "addiu",
    sub: "subu",
    floats: ["l.d $f2", "s.d $f2", "l.s $f3", "s.s $f4"],
    sum: "add.d $f4, $f2, $f2",
    copy: "mov.d $f2, $f4",
  },
  riscv: {
    add: "add",
    addi: "addi",
    sub: "sub",
    floats: ["fld f2", "fsd f2", "flw f2", "fsw f4"],
    sum: "fadd.d f4, f2, f2",
    copy: "fmv.d f2, f4",
  },
};

/** Procedures that call one another, use arrays and the stack, and make every kind of mistake now and then. */
function programs(machine) {
  const { add, addi, sub, floats, sum, copy } = DIALECTS[machine];
  const value = fc.constantFrom("$t0", "$t1", "$t2", "$a0", "$s0", "$s1");
  const pointer = fc.constantFrom("$a1", "$s2");
  const any = fc.oneof(value, pointer);
  const offset = fc.constantFrom(-8, 0, 0, 8, 16, 40);
  const base = fc.constantFrom("$a1", "$s2", "$sp", "$sp");
  const array = fc.constantFrom("list", "other", "single");
  const line = (...parts) => fc.tuple(...parts.slice(0, -1)).map((values) => parts.at(-1)(...values));
  const statement = fc.oneof(
    line(value, (to) => `li ${to}, 8`),
    line(any, array, (to, name) => `la ${to}, ${name}`),
    line(value, any, (to, from) => `${add} ${to}, ${from}, $zero`),
    line(fc.constantFrom(add, sub, "slt"), value, any, any, (name, ...operands) => `${name} ${operands}`),
    line(any, offset, (each, amount) => `${addi} ${each}, ${each}, ${amount}`),
    line(value, any, (to, from) => `${addi} ${to}, ${from}, 8`),
    line(
      fc.constantFrom("lw", "lw", "lbu", "lh"),
      value,
      offset,
      base,
      (name, to, at, from) => `${name} ${to}, ${at}(${from})`,
    ),
    line(
      fc.constantFrom("sw", "sw", "sb", "sh"),
      any,
      offset,
      base,
      (name, from, at, to) => `${name} ${from}, ${at}(${to})`,
    ),
    line(fc.constantFrom(...floats), offset, base, (access, at, from) => `${access}, ${at}(${from})`),
    line(value, array, (to, name) => `lw ${to}, ${name}`),
    line(any, any, (a, b) => `beq ${a}, ${b}, END\nnop`),
    line(value, (each) => `jal NEXT\n${addi} ${each}, $zero, 8`),
    fc.constantFrom(
      sum,
      copy,
      "jal NEXT\nnop",
      "jal unsaved\nnop",
      `${addi} $sp, $sp, -8\nsw $s0, 0($sp)\nli $s0, 1\nlw $s0, 0($sp)\n${addi} $sp, $sp, 8`,
    ),
  );
  const body = fc.array(statement, { minLength: 4, maxLength: 12 });
  const procedure = (statements, index) =>
    `part${index}: ${addi} $sp, $sp, -24\nsw $ra, 16($sp)\n${statements.join("\n")}\nEND: lw $ra, 16($sp)\n${addi} $sp, $sp, 24\njr $ra\nnop`
      .replaceAll("END", `end${index}`)
      .replaceAll("NEXT", `part${index + 1}`);
  return fc.array(body, { minLength: 3, maxLength: 3 }).map((bodies) => {
    const source = `.data\n.align 3\nlist: .space 24\nsingle: .space 8\nother: .space 48\n.text
      main: ${addi} $sp, $sp, -68\nagain: la $a1, list\nla $s2, other\njal part0\nnop\nj again\nnop
      ${bodies.map(procedure).join("\n")}\npart3: jr $ra\nnop
      unsaved: ${add} $s7, $ra, $zero\nla $t1, on\njr $t1\nnop\non: jr $s7\nnop`;
    return machine === "mips" ? source : source.replaceAll("$", "");
  });
}

/** All that the checks know, since a slip in a mark need not show as a finding at once. */
function knowledgeOf(checker) {
  const { findings, registers, memory, arrays, procedures, stack } = checker;
  const causes = Array.from(registers.marks, (mark, register) => mark !== 0 && registers.causeOf(register));
  const { marks, writtenAtDepth, popped } = registers;
  const lists = [marks, writtenAtDepth, popped, arrays.reaches.subarray(REACH_SIZE), procedures.shared.filledBy];
  const frames = procedures.frames
    .slice(0, procedures.depth)
    .map(({ saved, grew, overwrite, ...rest }) => [
      rest,
      rest.touched.map((register) => saved[register]),
      [grew, overwrite].map((site) => site.address !== -1 && site),
    ]);
  const calls = [frames, procedures.calls, procedures.madeLastCall && [procedures.lastCall, procedures.lastReturnTo]];
  const pages = [...memory.pages]
    .sort(([a], [b]) => a - b)
    .map(([number, page]) => `${number}: ${Buffer.from(page.slice().buffer).toString("latin1")}`);
  return {
    findings,
    causes,
    lists: lists.map(String),
    frames: JSON.stringify([calls, stack.pointer, stack.floor, stack.ceiling]),
    pages,
  };
}

test.each([
  ["mips", { delaySlots: false }],
  ["mips", { delaySlots: true }],
  ["riscv", {}],
])("the checks know and find the same in translated code, on %s with %o", async (machine, options) => {
  const translated = translateEagerly();
  const kinds = new Set();
  const budgets = fc.array(fc.integer({ min: 1, max: 400 }), { minLength: 4, maxLength: 4 });
  const property = fc.asyncProperty(programs(machine), budgets, async (source, budgets) => {
    const pair = [await launch({ machine, source, options }), await launch({ machine, source, options })];
    const checkers = pair.map((emulator) => watchWithChecks(emulator));
    // With this one, every instruction is told.
    pair[1].observe({ execute() {} });
    for (const cycles of budgets) {
      for (const emulator of pair) emulator.run({ cycles });
      expect(knowledgeOf(checkers[0])).toEqual(knowledgeOf(checkers[1]));
    }
    for (const { kind } of checkers[0].findings) kinds.add(kind);
  });
  await fc.assert(property, { seed: 1304, numRuns: 25 });
  expect(kinds.size).toBeGreaterThanOrEqual(5);
  expect(translated.instructions).toBeGreaterThan(5000);
});
