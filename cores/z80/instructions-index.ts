// The forms of instructions.ts as single opcodes, looked up by their bytes or by their text.
import { FIELDS, FORMS, type Form } from "./instructions.ts";

export interface Opcode {
  form: Form;
  prefix: readonly number[];
  code: number;
  /** The form's operands with the fields filled in: "b", "(ix+d)", "nn". */
  operands: readonly string[];
  /** How many bytes each operand adds to the instruction. */
  widths: readonly number[];
  /** Where the first of those bytes is. Behind two prefixes, the offset comes before the opcode. */
  operandsAt: number;
  size: number;
  tStates: readonly [number, number?];
  /** Its text assembles to these bytes, and not to another opcode that does the same. */
  canonical: boolean;
}

const OPERAND_BYTES: ReadonlyMap<string, number> = new Map(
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

/** Whether the digits of a pattern are in `code`. */
function fits(pattern: string, code: number): boolean {
  for (let at = 0; at < 8; at++) if (pattern[at] === ((code << at) & 0x80 ? "0" : "1")) return false;
  return true;
}

function codesOf(pattern: string): number[] {
  let codes = [Number.parseInt(pattern.replace(/[^1]/g, "0"), 2)];
  for (const { index } of pattern.matchAll(/[^01]/g)) codes = codes.flatMap((code) => [code, code | (0x80 >> index)]);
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

/** The opcodes whose operands begin with some shapes, sorted by the shape that comes next. */
interface Spellings {
  opcode: Opcode | undefined;
  next: Map<string, Spellings>;
}

const noSpellings = (): Spellings => ({ opcode: undefined, next: new Map() });

/** One mnemonic's opcodes. They are worked out when first needed, since most programs use only a few mnemonics. */
class Family {
  readonly byBytes = new Map<number, Opcode>();
  readonly byShapes = noSpellings();

  constructor(mnemonic: string) {
    for (const form of FORMS) {
      if (form.mnemonic !== mnemonic) continue;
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
    let spellings = this.byShapes;
    for (const shape of operands.map(shapeOf)) {
      const next = spellings.next.get(shape) ?? noSpellings();
      spellings.next.set(shape, next);
      spellings = next;
    }
    const widths = operands.map((operand) => OPERAND_BYTES.get(operand) ?? 0);
    const operandsAt = Math.min(prefix.length + 1, 2);
    const size = widths.reduce((sum, width) => sum + width, prefix.length + 1);
    const [time, taken] = form.tStates;
    const tStates: Opcode["tStates"] = taken ? [time + extra, taken + extra] : [time + extra];
    const opcode = { form, prefix, code, operands, widths, operandsAt, size, tStates, canonical: !spellings.opcode };
    this.byBytes.set(key, opcode);
    spellings.opcode ??= opcode;
  }
}

const families = new Map<string, Family>();
const decoded = new Map<number, Opcode>();

function familyOf(mnemonic: string): Family {
  let family = families.get(mnemonic);
  if (!family) {
    family = new Family(mnemonic);
    families.set(mnemonic, family);
  }
  return family;
}

/** In a shape, "n" stands for any value and "(n)" for any address. */
export function opcodeFor(mnemonic: string, operands: readonly { shape: string }[]): Opcode | undefined {
  let spellings: Spellings | undefined = familyOf(mnemonic).byShapes;
  for (let at = 0; spellings && at < operands.length; at++) spellings = spellings.next.get(operands[at].shape);
  return spellings?.opcode;
}

/** From an instruction's bytes, of which the third never matters. Undefined for an index prefix that changes nothing. */
export function opcodeAt(first: number, second: number, fourth: number): Opcode | undefined {
  const isIndex = first === 0xdd || first === 0xfd;
  let key = first;
  if (isIndex || first === 0xcb || first === 0xed) key = key * 256 + second;
  if (isIndex && second === 0xcb) key = key * 256 + fourth;
  return decoded.get(key) ?? decode(key);
}

/** An index prefix never changes the mnemonic, so the first form that fits the rest names the family. */
function decode(key: number): Opcode | undefined {
  const code = key & 0xff;
  const prefix = (key >> 8) & 0xff;
  const page = prefix === 0xcb ? "cb" : prefix === 0xed ? "ed" : "base";
  const form = FORMS.find((each) => each.page === page && fits(each.pattern, code) && match(each, code));
  const opcode = form && familyOf(form.mnemonic).byBytes.get(key);
  if (opcode) decoded.set(key, opcode);
  return opcode;
}

/** How help and hints write a form: "ld r,(hl)". */
function syntaxOf(form: Form): string {
  const operands = form.operands.map((operand) => {
    if (form.page === "ddcb" && operand === "(hl)") return "(ix+d)";
    return FIELDS[operand]?.placeholder ?? operand;
  });
  return `${form.mnemonic} ${operands.join(",")}`.trim();
}

export function formsOf(mnemonic: string): string[] {
  return [...new Set(FORMS.filter((form) => form.mnemonic === mnemonic).map(syntaxOf))];
}
