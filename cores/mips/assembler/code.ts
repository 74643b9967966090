import { hex } from "../../support/numerals.ts";
import { INSTRUCTIONS, type InstructionForm, type Mnemonic, placeField } from "../isa/instructions.ts";

export interface CodeSettings {
  delaySlots: boolean;
  /** Every label fits in a 16-bit offset. */
  compact: boolean;
}

const BY_OPERAND_COUNT: readonly ReadonlyMap<Mnemonic, InstructionForm>[] = [0, 1, 2, 3].map(
  (count) => new Map(INSTRUCTIONS.filter(({ fields }) => fields.length === count).map((form) => [form.name, form])),
);

/** The machine words of one statement. */
export class Code {
  readonly words: number[] = [];
  readonly settings: CodeSettings;
  /** Why the words will not do what the source says. MARS assembles them all the same. */
  flaw: string | undefined;
  /** Why there are no such words. */
  error: string | undefined;
  private readonly start: number;

  constructor(address: number, settings: CodeSettings) {
    this.start = address;
    this.settings = settings;
  }

  /** Operands are in source order, with `offset(base)` as two. Branches and jumps take the address to go to. */
  op(name: Mnemonic, ...operands: number[]): void {
    this.add(BY_OPERAND_COUNT[operands.length].get(name) as InstructionForm, operands);
  }

  add(form: InstructionForm, operands: readonly number[]): void {
    let word = form.encoding;
    for (let index = 0; index < operands.length; index++) {
      const field = form.fields[index];
      let value = operands[index];
      if (field === "branch") value = this.branchOffset(value);
      else if (field === "target") value = this.jumpIndex(value);
      else if (field === "width" || field === "lastBit") {
        const position = operands[index - 1];
        if (value < 1 || position + value > 32)
          this.error = `a word has no field of ${value} bits from bit ${position}`;
        value += field === "width" ? -1 : position - 1;
      } else if (field === "trapCode" && value > 1023) this.error = "a trap code is at most 1023";
      else if ((field === "flag" || field === "resultFlag") && value > 7) {
        this.flaw = `there are only the flags 0 to 7, so this uses flag ${value & 7}`;
      }
      word |= placeField(field, value);
    }
    this.words.push(word);
  }

  /** Raises a breakpoint exception unless the branch, which leaps over it, is taken. */
  breakUnless(branch: "beq" | "bne", left: number, right: number): void {
    const { delaySlots } = this.settings;
    this.op(branch, left, right, this.next + (delaySlots ? 8 : 4));
    if (delaySlots) this.op("nop");
    this.op("break");
  }

  /** The second register of a pair. */
  after(register: number): number {
    if (register === 31) this.error = "this needs two registers in a row, but register 31 is the last one";
    return register + 1;
  }

  /** The address after the word that is being made. */
  private get next(): number {
    return this.start + 4 * this.words.length + 4;
  }

  private branchOffset(target: number): number {
    const offset = (target - this.next) >> 2;
    if (target & 3 || offset < -0x8000 || offset > 0x7fff) {
      this.flaw = `a branch cannot reach ${hex(target, 8)} from here, so this one goes somewhere else`;
    }
    return offset;
  }

  private jumpIndex(target: number): number {
    if (target & 3 || (target ^ this.next) >>> 28) {
      this.flaw = `a jump cannot reach ${hex(target, 8)} from here, so this one goes somewhere else`;
    }
    return target >>> 2;
  }
}
