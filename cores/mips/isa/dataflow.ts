import type { Architecture, Dataflow, Peek } from "../../architecture.ts";
import { FCC } from "../../mars/cpu/slots.ts";
import { type Field, findInstruction, type InstructionForm, type Mnemonic, readField } from "./instructions.ts";
import { Cp0Register, REGISTER_NAMES } from "./registers.ts";

/** Registers that no operand names. */
const IMPLIED: readonly [mnemonics: RegExp, reads: string[], writes: string[]][] = [
  [/^(multu?|mul|divu?)$/, [], ["hi", "lo"]],
  [/^m(add|sub)u?$/, ["hi", "lo"], ["hi", "lo"]],
  [/^mfhi$/, ["hi"], []],
  [/^mflo$/, ["lo"], []],
  [/^mthi$/, [], ["hi"]],
  [/^mtlo$/, [], ["lo"]],
  [/^(bc1[ft]l?|mov[ft](\.[sd])?)$/, ["fcc"], []],
  [/^c\./, [], ["fcc"]],
  [/^(jal|bltzal|bgezal)$/, [], ["ra"]],
  [/^eret$/, ["epc"], []],
];

/** Whether a branch goes, from the signed values of what it reads. */
const CONDITIONS: Partial<Record<Mnemonic, (first: number, second: number, word: number) => boolean>> = {
  beq: (rs, rt) => rs === rt,
  bne: (rs, rt) => rs !== rt,
  blez: (rs) => rs <= 0,
  bgtz: (rs) => rs > 0,
  bltz: (rs) => rs < 0,
  bgez: (rs) => rs >= 0,
  bltzal: (rs) => rs < 0,
  bgezal: (rs) => rs >= 0,
  bc1f: (fcc, _, word) => ((fcc >> readField("flag", word)) & 1) === 0,
  bc1t: (fcc, _, word) => ((fcc >> readField("flag", word)) & 1) === 1,
};

/** A "likely" branch, such as `beql`, has the condition of the plain one. */
function conditionOf({ name, flow }: InstructionForm): (typeof CONDITIONS)[Mnemonic] {
  return CONDITIONS[flow === "branch" ? (name.replace(/l$/, "") as Mnemonic) : name];
}

export function branchIsTaken(form: InstructionForm, word: number, registers: Int32Array): boolean {
  const first = registers[form.fields.includes("rs") ? readField("rs", word) : FCC];
  return conditionOf(form)?.(first, registers[readField("rt", word)], word) === true;
}

const NOTHING: Dataflow = { kind: "none", reads: [[], []], writes: [], immediate: false, delaySlot: false };

export const dataflow: NonNullable<Architecture["dataflow"]> = (peek, address, options) => {
  const word = wordAt(peek, address);
  const form = findInstruction(word);
  if (!form || /^(nop|syscall|break|sync|prefx?)$/.test(form.name)) return NOTHING;

  const { name, fields } = form;
  const written = writtenField(form);
  // These merge into their destination, and `sc` stores its register before it overwrites it.
  const read = fields.filter((field) => field !== written || /^(lwl|lwr|ins|sc)$/.test(name));
  const registers = (field: Field | undefined): string[] => (field ? registersIn(field, name, word) : []);
  const [, impliedReads = [], impliedWrites = []] = IMPLIED.find(([mnemonics]) => mnemonics.test(name)) ?? [];
  const immediate = fields.some((field) => field === "signed" || field === "unsigned" || field === "shift");
  // The shifter takes rt as the value, and its constant in the other operand's place.
  const shifts = fields.includes("shift") && !fields.includes("rs");
  const firstFields: Field[] = shifts ? ["rt"] : form.operands.includes("indexed") ? ["rs", "rt"] : ["rs", "fs", "cp0"];
  const first = [...read.filter((field) => firstFields.includes(field)).flatMap(registers), ...impliedReads];
  const second = read.filter((field) => !firstFields.includes(field)).flatMap(registers);
  const links = name === "jalr" && !written ? ["ra"] : [];
  const condition = conditionOf(form);
  return {
    kind: kindOf(form),
    reads: [first, second],
    writes: [...registers(written), ...impliedWrites, ...links].filter((each) => each !== "zero"),
    immediate,
    taken:
      condition && ((register) => condition(register(first[0]) | 0, second[0] ? register(second[0]) | 0 : 0, word)),
    delaySlot: options.delaySlots === true && form.flow !== "next" && name !== "eret",
  };
};

export function wordAt(peek: Peek, address: number): number {
  const byte = (offset: number): number => peek((address + offset) >>> 0) << (8 * offset);
  return byte(0) | byte(1) | byte(2) | byte(3);
}

function kindOf(form: InstructionForm): Dataflow["kind"] {
  const { category, flow } = form;
  if (flow !== "next") return conditionOf(form) ? "branch" : "jump";
  return category === "load" || category === "store" ? category : "compute";
}

function writtenField({ name, fields, category, flow }: InstructionForm): Field | undefined {
  if (/^(mtc[01]|mthc1|ctc1)$/.test(name)) return fields[1];
  if (name === "sc") return "rt";
  if (category === "store") return undefined;
  const [first] = fields;
  return first === "rd" || first === "fd" || (flow === "next" && (first === "rt" || first === "ft"))
    ? first
    : undefined;
}

function registersIn(field: Field, name: Mnemonic, word: number): string[] {
  const number = readField(field, word);
  if (field === "rs" || field === "rt" || field === "rd") return [REGISTER_NAMES[number]];
  if (field === "cp0") return Object.entries(Cp0Register).flatMap(([each, at]) => (at === number ? [each] : []));
  if (field !== "fs" && field !== "ft" && field !== "fd" && field !== "fr") return [];
  if (name.endsWith("hc1")) return [`f${number | 1}`];
  // In `cvt.d.w` the first format is the result's and the last is the operand's.
  const formats = name.split(".").filter((part) => /^[sdw]$/.test(part));
  const double = /^[ls]dx?c1$/.test(name) || formats.at(field === "fd" ? 0 : -1) === "d";
  return double ? [`f${number & ~1}`, `f${number | 1}`] : [`f${number}`];
}
