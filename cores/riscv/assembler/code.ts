import type { FormOf, Slot } from "../../mars/assembler/forms.ts";
import type { MachineCode } from "../../mars/assembler/instruction.ts";
import { hex, signed } from "../../support/numerals.ts";
import { type Field, fits } from "../isa/fields.ts";
import { encode, FORMS, type InstructionForm, type Mnemonic } from "../isa/instructions.ts";
import { Register } from "../isa/registers.ts";

export type Form = FormOf<Code>;

export function pseudo(name: string, slots: readonly Slot[], expand: Form["expand"]): Form {
  return { name, slots, pseudo: true, expand };
}

/** The upper 20 bits make up for the sign of the lower 12. */
export function high(value: number): number {
  return (value + 0x800) >>> 12;
}

export function low(value: number): number {
  return signed(value & 0xfff, 12);
}

export interface CodeSettings {
  address: number;
  /** False while the operands are stand-ins. */
  final: boolean;
  /** An operand depends on a label, so the size of the code must not depend on its value. */
  late: boolean;
  /** A branch is made of the opposite branch over a jump. */
  far: boolean;
}

/** The bit that turns a branch into its opposite. */
const OPPOSITE = 0x1000;

const CHECKED: Partial<Record<Field, string>> = {
  immediate: "-2048 to 2047",
  storeOffset: "-2048 to 2047",
  upper: "0 to 0xfffff",
  shift: "0 to 31",
  csrImmediate: "0 to 31",
};

/** The machine words of one statement. */
export class Code implements MachineCode {
  readonly words: number[] = [];
  readonly settings: CodeSettings;
  wordSize = 4;
  flaw: string | undefined;
  error: string | undefined;
  hint: string | undefined;
  /** How many bytes away its branch goes. */
  branchDistance = 0;

  constructor(settings: CodeSettings) {
    this.settings = settings;
  }

  /** The address of the word that is being made. */
  get here(): number {
    return this.settings.address + 4 * this.words.length;
  }

  /** Operands are in source order, with `offset(base)` as two. Branches and jumps take the address to go to. */
  op(name: Mnemonic, ...operands: number[]): void {
    this.add(FORMS[name], operands);
  }

  add(form: InstructionForm, operands: readonly number[]): void {
    if (form.flow === "branch" && this.settings.far) {
      this.words.push(encode(form, [operands[0], operands[1], 8]) ^ OPPOSITE);
      this.op("jal", Register.zero, operands[2]);
      return;
    }
    const values = operands.map((value, index) => this.fieldValue(form.fields[index], value));
    this.words.push(encode(form, values));
  }

  /** Puts the upper part of the way to `target` in a register, and returns the rest. */
  towards(register: number, target: number): number {
    const distance = (target - this.here) | 0;
    this.op("auipc", register, high(distance));
    return low(distance);
  }

  refuse(error: string, hint?: string): void {
    if (this.settings.final) Object.assign(this, { error, hint });
  }

  private fieldValue(field: Field, value: number): number {
    if (field === "branch" || field === "jump") return this.distanceTo(field, value);
    if (!CHECKED[field]) return value;
    // `lui` also takes the small negative numbers, as RARS does.
    if (field === "upper" ? value < -0x800 || value > 0xfffff : !fits(field, value)) {
      const hint = "load a larger number into a register with `li`, or an address with `la`";
      this.refuse(`this instruction has room for a number from ${CHECKED[field]}, not ${value}`, hint);
    }
    return value;
  }

  private distanceTo(field: "branch" | "jump", target: number): number {
    const distance = (target - this.here) | 0;
    if (field === "branch" && this.settings.final) this.branchDistance = distance;
    if (distance & 1) this.refuse(`no instruction can be at the odd address ${hex(target, 8)}`);
    else if (!fits(field, distance)) {
      const [reach, instead] =
        field === "branch"
          ? ["4 KiB", "branch on the opposite condition over a `j`"]
          : ["1 MiB", "use `call` or `tail`"];
      const hint = `${instead}, and check that the label is among the instructions`;
      this.refuse(`a ${field} reaches ${reach} each way, and ${hex(target, 8)} is further than that`, hint);
    }
    return distance;
  }
}
