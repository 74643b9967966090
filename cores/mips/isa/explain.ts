import type { Code } from "../../mars/cpu/code.ts";
import { type Core, Exit } from "../../mars/cpu/core.ts";
import { runFast } from "../../mars/cpu/fast-loop.ts";
import { SIZE_NAMES } from "../../mars/cpu/memory.ts";
import { F0, FCC, HI, LO } from "../../mars/cpu/slots.ts";
import { rehearsalBus, show } from "../../mars/explain.ts";
import { doubleText, floatText } from "../../mars/java/print.ts";
import { hex, signed } from "../../support/numerals.ts";
import { MipsCore } from "../cpu/core.ts";
import { addressOf } from "../cpu/integer.ts";
import { type MipsProcessor, operationOf } from "../cpu/processor.ts";
import { cp0Slot, EPC, SLOTS } from "../cpu/register-file.ts";
import { indexedAddress } from "../cpu/release2.ts";
import { branchIsTaken } from "./dataflow.ts";
import { type Field, type InstructionForm, readField } from "./instructions.ts";
import { REGISTER_NAMES, Register } from "./registers.ts";

/** By the start of a mnemonic. */
// biome-ignore format: a plain list
const SYMBOLS = Object.entries({
  add: "+", sub: "-", mul: "*", madd: "*", msub: "*", div: "/", slt: "<", and: "AND", or: "OR", xor: "XOR", nor: "NOR",
  sll: "<<", srl: ">>>", sra: ">>", beq: "==", bne: "!=", blez: "<=", bgtz: ">", bltz: "<", bgez: ">=",
  "c.eq": "==", "c.lt": "<", "c.le": "<=",
});

/** An instruction, with the registers as they are and as it would leave them. */
interface Trial {
  form: InstructionForm;
  word: number;
  before: Core;
  after: Core;
}

/** What the next instruction will do. The results come from running it on a copy of the registers. */
export function explain({ core: before, memory }: MipsProcessor, code: Code<InstructionForm>): string {
  const { pc, registers } = before;
  const [form, word] = [code.formAt(pc), code.wordAt(pc)];
  if (!form) return `faults: ${hex(word, 8)} is not an instruction`;
  if (form.name === "eret") return `return from the handler to ${hex(registers[EPC], 8)}`;

  if (form.flow === "branch" && !form.inMars) {
    const target = hex(pc + 4 + 4 * signed(word, 16), 8);
    return branchIsTaken(form, word, registers)
      ? `jump to ${target}`
      : `go on${before.delaySlots ? ", and skip the next instruction" : ""}`;
  }

  const after = new MipsCore(before.delaySlots);
  after.registers.set(registers);
  after.pc = pc;
  const touchesMemory = form.category === "load" || form.category === "store";
  if (!touchesMemory) runFast(after, code, memory.pages, 1);
  if (touchesMemory || after.exit === Exit.DECLINED) operationOf(form)?.(after, word, rehearsalBus(memory));
  const trial = { form, word, before, after };
  if (touchesMemory) return explainAccess(trial);
  if (form.flow !== "next") return explainJump(trial);
  return form.name.includes(".") ? explainFloat(trial) : explainInteger(trial);
}

function explainAccess({ form: { name, category, operands, fields }, word, before, after }: Trial): string {
  const number = readField(fields[0], word);
  const address = (operands[1] === "indexed" ? indexedAddress : addressOf)(before.registers, word);
  const size = { b: 1, h: 2, d: 8 }[name[1]] ?? 4;
  const place = `the ${/^.w[lr]$/.test(name) ? "part word" : SIZE_NAMES[size]} at ${hex(address, 8)}`;
  const isFloat = operands[0] !== "rt";
  const register = isFloat ? `$f${number}` : `$${REGISTER_NAMES[number]}`;
  const core = category === "load" ? after : before;
  const value = isFloat ? showFloat(core, number, size === 8 ? "d" : "s") : show(core.registers[number]);
  return category === "load" ? `${register} = ${place} = ${value}` : `${place} = ${register} = ${value}`;
}

function explainJump({ form, word, before, after }: Trial): string {
  const taken = after.exit === Exit.JUMPING || after.pc !== ((before.pc + 4) | 0);
  const target = hex(after.exit === Exit.JUMPING ? after.target : after.pc, 8);
  const delay = before.delaySlots ? " after the next instruction" : "";
  const link = form.fields.includes("rd") ? readField("rd", word) : Register.ra;
  const call = `call ${target}${delay}, with $${REGISTER_NAMES[link]} = ${hex(after.registers[link], 8)}`;
  const action = form.flow === "call" ? call : `jump to ${target}${delay}`;
  if (!form.fields.includes("branch")) return action;

  const value = (field: Field): string =>
    show(form.fields.includes(field) ? before.registers[readField(field, word)] : 0);
  const flag = readField("flag", word);
  const symbol = symbolOf(form);
  const reason = symbol
    ? `${value("rs")} ${symbol} ${value("rt")} is ${taken}`
    : `FPU flag ${flag} is ${(before.registers[FCC] >> flag) & 1}`;
  return `${reason}, so ${taken ? action : "go on"}`;
}

function explainInteger({ form, word, before, after }: Trial): string {
  const { name, fields, category } = form;
  if (/^(nop|sync|prefx?)$/.test(name)) return "do nothing";
  if (name === "ctc1") return `the FPU's control register = ${hex(before.registers[readField("rt", word)], 8)}`;
  const slotOf = (field: Field): number => {
    const number = readField(field, word);
    if (field === "fs") return F0 + (name.endsWith("hc1") ? number | 1 : number);
    return field === "cp0" ? cp0Slot(number) : number;
  };
  const format = (value: number): string => {
    if (category === "logic" && !/^(s|cl)/.test(name)) return hex(value);
    return /^(slti?|mult|div|m(add|sub))u$/.test(name) ? `${value >>> 0}` : show(value);
  };
  const operand = (field: Field): string => {
    if (field === "shift") return `${readField(field, word)}`;
    if (field === "signed" || field === "unsigned")
      return format(field === "signed" ? signed(word, 16) : word & 0xffff);
    return format(before.registers[slotOf(field)]);
  };
  const symbol = symbolOf(form);
  if (name.startsWith("t")) return `no trap for ${fields.slice(0, 2).map(operand).join(" and ")}`;
  if (symbol && fields.length === 2) {
    const sum = fields.map(operand).join(` ${symbol} `);
    if (symbol === "/" && before.registers[slotOf("rt")] === 0) return `${sum} leaves hi and lo as they are`;
    const lead = { madd: "hi:lo + ", msub: "hi:lo - " }[name.slice(0, 4)] ?? "";
    return `${lead}${sum}: lo = ${format(after.registers[LO])}, hi = ${format(after.registers[HI])}`;
  }

  const slot = { mthi: HI, mtlo: LO }[name as string] ?? slotOf(fields[/^mth?c/.test(name) ? 1 : 0]);
  const register = `${slot >= HI ? "" : "$"}${[...SLOTS].find(([, each]) => each === slot)?.[0]}`;
  if (slot === Register.zero) return "$zero stays 0";
  const result = name === "lui" ? hex(after.registers[slot], 8) : format(after.registers[slot]);
  // `li` and `move` are additions to `$zero`, which says nothing.
  const isCopy = symbol === "+" && readField("rs", word) === Register.zero;
  if (!symbol || isCopy) return `${register} = ${result}`;
  const sum = `${operand(fields[1])} ${symbol} ${operand(fields[2])}`;
  return `${register} = ${symbol === "<" ? `(${sum})` : sum} = ${result}`;
}

function explainFloat({ form, word, before, after }: Trial): string {
  const parts = form.name.split(".");
  const [from, to] = [parts[parts.length - 1], parts[1]];
  const operand = (field: Field): string => showFloat(before, readField(field, word), from);
  const symbol = symbolOf(form);
  const listed = form.fields.filter((field) => field === "fr" || field === "fs" || field === "ft").map(operand);
  const call = `${parts[0] === "c" ? parts[1] : parts[0]}(${listed.join(", ")})`;
  const sum = symbol && listed.length === 2 ? listed.join(` ${symbol} `) : call;
  if (parts[0] === "c") {
    const flag = readField("resultFlag", word);
    return `FPU flag ${flag} = (${sum}) = ${(after.registers[FCC] >> flag) & 1}`;
  }
  const number = readField("fd", word);
  const source = form.category === "move" ? "" : `${sum} = `;
  return `$f${number} = ${source}${showFloat(after, number, to)}`;
}

function symbolOf({ name }: InstructionForm): string | undefined {
  return SYMBOLS.find(([start]) => name.startsWith(start))?.[1];
}

/** `format` is the letter in the mnemonic. */
function showFloat(core: Core, number: number, format: string): string {
  if (format === "w") return `${core.registers[F0 + number]}`;
  return format === "d" ? doubleText(core.double(number)) : floatText(core.single(number));
}
