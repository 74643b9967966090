// The forms of instructions.ts as single opcodes, looked up by their bytes or by their text.
import { FIELDS, FORMS, type Form } from "./instructions.ts";

export interface Opcode {
  form: Form;
  prefix: readonly number[];
  code: number;
  /** The form's operands with the fields filled in: "b", "(ix+d)", "nn". */
  operands: readonly string[];
  size: number;
  tStates: readonly [number, number?];
  /** Its text assembles to these bytes, and not to another opcode that does the same. */
  canonical: boolean;
}

export const OPERAND_BYTES: ReadonlyMap<string, number> = new Map(
  Object.entries({ n: 1, "(n)": 1, rel: 1, "(ix+d)": 1, "(iy+d)": 1, nn: 2, "(nn)": 2 }),
);

const INDEX_PREFIXES = [
  [0xdd, "ix"],
  [0xfd, "iy"],
] as const;

/** Source does not show how wide a value is, so "n" and "(n)" stand for all of them. */
function shapeOf(operand: string): string {
  if (operand === "nn" || operand === "rel") return "n";
  return operand === "(nn)" ? "(n)" : operand;
}

/** The operands if `code` is an instance of the form. */
function match(form: Form, code: number): string[] | undefined {
  const operands = form.operands.map((operand) => {
    const field = FIELDS[operand];
    return field
      ? field.values[(code >> (7 - form.pattern.lastIndexOf(operand))) & (field.values.length - 1)]
      : operand;
  });
  return operands.includes(undefined) ? undefined : (operands as string[]);
}

function codesOf(pattern: string): number[] {
  let codes = [0];
  for (const bit of pattern) {
    if (bit === "0" || bit === "1") codes = codes.map((code) => code * 2 + Number(bit));
    else codes = codes.flatMap((code) => [code * 2, code * 2 + 1]);
  }
  return codes;
}

/** What an index prefix makes of the operands, and the T-states that it adds. */
function indexed(form: Form, operands: string[], index: string): [string[], number] {
  if (form.mnemonic === "jp" && operands[0] === "(hl)") return [[`(${index})`], 4];
  if (operands.includes("(hl)")) {
    // Working out the address overlaps with fetching a byte that comes after the offset.
    const extra = form.page === "base" ? (operands.includes("n") ? 9 : 12) : 8;
    return [operands.map((operand) => (operand === "(hl)" ? `(${index}+d)` : operand)), extra];
  }
  if (form.mnemonic === "ex" && operands[0] === "de") return [operands, 4];
  const renamed: Record<string, string> = { hl: index, h: `${index}h`, l: `${index}l` };
  return [operands.map((operand) => renamed[operand] ?? operand), 4];
}

function keyOf(prefix: readonly number[], code: number): number {
  return prefix.reduce((key, byte) => key * 256 + byte, 0) * 256 + code;
}

class OpcodeIndex {
  readonly byBytes = new Map<number, Opcode>();
  /** Keyed as "ld a,(n)", or "nop ". */
  readonly byText = new Map<string, Opcode>();

  constructor() {
    for (const form of FORMS) {
      for (const code of codesOf(form.pattern)) {
        const operands = match(form, code);
        if (operands) this.addVariants(form, code, operands);
      }
    }
  }

  private addVariants(form: Form, code: number, operands: string[]): void {
    const { page } = form;
    if (page !== "ddcb") this.add(form, page === "base" ? [] : [Number.parseInt(page, 16)], code, operands, 0);
    if (page === "ed" || (page === "cb" && !operands.includes("(hl)"))) return;
    for (const [prefix, index] of INDEX_PREFIXES) {
      const [changed, extra] = indexed(form, operands, index);
      if (changed.every((operand, at) => operand === operands[at])) return;
      this.add(form, page === "base" ? [prefix] : [prefix, 0xcb], code, changed, extra);
    }
  }

  private add(form: Form, prefix: number[], code: number, operands: string[], extra: number): void {
    const key = keyOf(prefix, code);
    if (this.byBytes.has(key)) return;
    const text = `${form.mnemonic} ${operands.map(shapeOf).join(",")}`;
    const size = operands.reduce((sum, operand) => sum + (OPERAND_BYTES.get(operand) ?? 0), prefix.length + 1);
    const [time, taken] = form.tStates;
    const tStates: Opcode["tStates"] = taken ? [time + extra, taken + extra] : [time + extra];
    const opcode = { form, prefix, code, operands, size, tStates, canonical: !this.byText.has(text) };
    this.byBytes.set(key, opcode);
    if (opcode.canonical) this.byText.set(text, opcode);
  }
}

let built: OpcodeIndex | undefined;

function index(): OpcodeIndex {
  built ??= new OpcodeIndex();
  return built;
}

export function allOpcodes(): Opcode[] {
  return [...index().byBytes.values()];
}

/** `shapes` are joined by commas, with "n" for any value and "(n)" for any address. */
export function opcodeFor(mnemonic: string, shapes: string): Opcode | undefined {
  return index().byText.get(`${mnemonic} ${shapes}`);
}

/** Undefined for an index prefix that changes nothing in what follows it. */
export function opcodeAt(byteAt: (offset: number) => number): Opcode | undefined {
  const first = byteAt(0);
  const isIndex = first === 0xdd || first === 0xfd;
  if (isIndex && byteAt(1) === 0xcb) return index().byBytes.get(keyOf([first, 0xcb], byteAt(3)));
  return index().byBytes.get(isIndex || first === 0xcb || first === 0xed ? keyOf([first], byteAt(1)) : first);
}

/** How help and hints write a form: "ld r,(hl)". */
export function syntaxOf(form: Form): string {
  const operands = form.operands.map((operand) => {
    if (form.page === "ddcb" && operand === "(hl)") return "(ix+d)";
    return FIELDS[operand]?.placeholder ?? operand;
  });
  return `${form.mnemonic} ${operands.join(",")}`.trim();
}

export function formsOf(mnemonic: string): string[] {
  return [...new Set(FORMS.filter((form) => form.mnemonic === mnemonic).map(syntaxOf))];
}
