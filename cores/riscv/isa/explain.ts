import type { Code } from "../../mars/cpu/code.ts";
import { Exit } from "../../mars/cpu/core.ts";
import { runFast } from "../../mars/cpu/fast-loop.ts";
import { SIZE_NAMES } from "../../mars/cpu/memory.ts";
import { rehearsalBus, show } from "../../mars/explain.ts";
import { doubleText, floatText } from "../../mars/java/print.ts";
import { hex } from "../../support/numerals.ts";
import { RiscvCore } from "../cpu/core.ts";
import { csrAccess } from "../cpu/csrs.ts";
import { offsetOf, rd, rs1 } from "../cpu/operation.ts";
import { illegalInstruction, operationOf, type RiscvProcessor } from "../cpu/processor.ts";
import { floatSlot, UEPC } from "../cpu/register-file.ts";
import { dataflow } from "./dataflow.ts";
import { flowOf, holdsDouble, registerIn } from "./fetch.ts";
import { type Field, readField } from "./fields.ts";
import type { InstructionForm } from "./instructions.ts";
import { csrName, REGISTER_NAMES, Register } from "./registers.ts";

/** By the start of a mnemonic, without the `f` of a float instruction. */
// biome-ignore format: a plain list
const SYMBOLS = Object.entries({
  add: "+", sub: "-", mul: "*", div: "/", rem: "%", slt: "<", and: "AND", or: "OR", xor: "XOR",
  sll: "<<", srl: ">>>", sra: ">>", beq: "==", bne: "!=", blt: "<", bge: ">=", eq: "==", lt: "<", le: "<=",
});

/** An instruction, with the registers as they are and as it would leave them. */
interface Trial {
  form: InstructionForm;
  word: number;
  before: RiscvCore;
  after: RiscvCore;
}

/** What the next instruction will do. The results come from running it on a copy of the registers. */
export function explain(processor: RiscvProcessor, code: Code<InstructionForm>): string {
  const { core: before, memory } = processor;
  const { pc, registers } = before;
  const [form, word] = [code.formAt(pc), code.instructionAt(pc)];
  if (!form) return `faults: ${illegalInstruction(word).message}`;
  if (form.name === "uret") return `return from the handler to ${hex(registers[UEPC], 8)}`;
  if (form.fields.includes("csr")) return explainCsr(processor, form, word);
  if (form.category === "system") return form.summary.replace(/^./, (first) => first.toLowerCase());

  const after = new RiscvCore(before.tiesAway);
  after.registers.set(registers);
  after.pc = pc;
  const operation = operationOf(form);
  if (operation) operation(after, word, rehearsalBus(memory));
  else runFast(after, code, memory.pages, 1);
  const trial = { form, word, before, after };
  if (form.category === "load" || form.category === "store") return explainAccess(trial);
  return form.flow === "next" ? explainResult(trial) : explainJump(trial);
}

function explainCsr(processor: RiscvProcessor, form: InstructionForm, word: number): string {
  const { number, before, after } = csrAccess(form, word, processor.core.registers, (each) => processor.csr(each));
  const name = csrName(number);
  const reads = rd(word) === Register.zero ? [] : [`${REGISTER_NAMES[rd(word)]} = ${name} = ${show(before)}`];
  return [...reads, ...(after === undefined ? [] : [`${name} = ${show(after)}`])].join(", then ") || "do nothing";
}

function explainAccess(trial: Trial): string {
  const { form, word, before, after } = trial;
  const { name, fields, category } = form;
  const size = /^[ls]b/.test(name) ? 1 : /^[ls]h/.test(name) ? 2 : /^f[ls]d/.test(name) ? 8 : 4;
  const place = `the ${SIZE_NAMES[size]} at ${hex(before.registers[rs1(word)] + offsetOf(form, word), 8)}`;
  const register = (field: Field): string => `${registerIn(field, word)}`;
  const loaded = (): string => `${register(fields[0])} = ${place} = ${operand(trial, fields[0], after)}`;
  const stored = (field: Field): string => `${place} = ${register(field)} = ${operand(trial, field)}`;
  if (name.startsWith("amo")) return `${loaded()}, then ${name.slice(3, -2)} it with ${operand(trial, "rs2")}`;
  if (name === "sc.w") return `if it is still reserved, ${stored("rs2")}`;
  return category === "load" ? loaded() : stored(fields[0]);
}

function explainJump(trial: Trial): string {
  const { form, word, before, after } = trial;
  const target = hex(after.exit === Exit.JUMPING ? after.target : after.pc, 8);
  const flow = flowOf(form, word);
  if (flow === "call") return `call ${target}, with ${registerIn("rd", word)} = ${hex(after.registers[rd(word)], 8)}`;
  if (flow !== "branch") return `${flow} to ${target}`;
  const taken = dataflow({ size: 4, bits: word, word, form }).taken?.(
    (name) => before.registers[Register[name as keyof typeof Register]],
  );
  const comparison = `${operand(trial, "rs1")} ${symbolOf(form)} ${operand(trial, "rs2")}`;
  return `${comparison} is ${taken}, so ${taken ? `jump to ${target}` : "go on"}`;
}

function explainResult(trial: Trial): string {
  const { form, word, after } = trial;
  const { name } = form;
  const [to, ...from] = form.fields.filter((field) => field !== "rounding");
  const register = registerIn(to, word);
  if (register === "zero") return name === "addi" ? "do nothing" : "zero stays 0";
  if (from[0] === "upper") return `${register} = ${hex(after.registers[rd(word)], 8)}`;
  const value = operand(trial, to, after);
  // `li` and `mv` are additions to `zero`, which says nothing.
  if (form.category === "move" || (name.startsWith("add") && rs1(word) === 0)) return `${register} = ${value}`;

  const operands = from.map((field) => operand(trial, field));
  const symbol = symbolOf(form);
  const sum = symbol ? operands.join(` ${symbol} `) : `${name.split(".")[0]}(${operands.join(", ")})`;
  const told = name.startsWith("mulh") ? `the high word of ${sum}` : /^(<|<=|==)$/.test(`${symbol}`) ? `(${sum})` : sum;
  return `${register} = ${told} = ${value}`;
}

function operand({ form, word, before }: Trial, field: Field, core = before): string {
  const { name, category } = form;
  const number = readField(field, word);
  if (field.startsWith("f")) {
    if (holdsDouble(form, field)) return doubleText(core.double(number));
    const stored = new Float32Array(core.registers.buffer)[floatSlot(number)];
    return floatText(name === "fsw" ? stored : core.single(number));
  }
  const value = registerIn(field, word) ? core.registers[number] : number;
  if (category === "logic" && !name.startsWith("s")) return hex(value);
  return /^(slti?|div|rem|mulh|blt|bge)u$|\.wu/.test(name) ? `${value >>> 0}` : show(value);
}

function symbolOf({ name }: InstructionForm): string | undefined {
  return SYMBOLS.find(([start]) => name.replace(/^f/, "").startsWith(start))?.[1];
}
