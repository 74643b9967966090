/** The `gnu` dialect: MIPS as GNU as reads it, and as GCC and Clang write it for Linux. It does the linker's work too. */
import { FatalSourceError, SourceError } from "../../asm/diagnostics.ts";
import { type Line, type Token, textOf } from "../../asm/tokens.ts";
import { MarsAssembler } from "../../mars/assembler/assembler.ts";
import { fits, fitsLoosely } from "../../mars/assembler/forms.ts";
import { assembleInstruction } from "../../mars/assembler/instruction.ts";
import { type Item, isLate } from "../../mars/assembler/item.ts";
import { putInteger } from "../../mars/assembler/sections.ts";
import { signed } from "../../support/numerals.ts";
import { findInstruction } from "../isa/instructions.ts";
import { Register } from "../isa/registers.ts";
import { Code } from "./code.ts";
import { loadAddress } from "./gnu-forms.ts";
import { type Form, pseudo } from "./rule.ts";

const CODE_SETTINGS = { delaySlots: true, compact: false };

/** What a directive may show that this machine cannot run, and the flags that avoid it. */
const REFUSALS: readonly (readonly [sign: RegExp, what: string, flags: string])[] = [
  [/^\.section "?\.mdebug\.(?!abi32)/, "64-bit MIPS", "-mabi=32 -march=mips32r2"],
  [/^\.module (?:arch=)?mips(?:32|64)r6/, "MIPS release 6", "-march=mips32r2"],
  [/^\.module fp=64/, "64-bit FPU registers", "-mfp32"],
  [/^\.set (?:mips16|micromips)$/, "16-bit instructions", "-mno-mips16 -mno-micromips"],
];

export class GnuMipsAssembler extends MarsAssembler<Code> {
  /** The assembler fills each delay slot, until `.set noreorder` leaves that to the source. */
  private fillsSlots = true;
  private readonly pushed: boolean[] = [];
  /** The code reaches everything through `$gp`, which each function works out from its own address in `$t9`. */
  private isPositionIndependent = false;
  /** The words of the global offset table, by their file and what they hold. */
  private readonly table = new Map<string, number>();

  override finish(): void {
    super.finish();
    this.fillsSlots = true;
    this.isPositionIndependent = false;
  }

  protected instruction(forms: readonly Form[], line: Line, start: number): void {
    const { name } = forms[0];
    const operands = this.read(this.withDisplacement(line), start + 1).map((item) => this.relocate(item));
    // What is not known yet needs room for 32 bits.
    const isLong = name === "li" && operands.some((item) => isLate(item) && item.value !== 0);
    const form = isLong
      ? this.chooseForm(this.forms.get("la") ?? [], operands, line, start, [fitsLoosely])
      : this.chooseForm(forms, operands, line, start);
    const needsT9 = name === "jal" && this.isPositionIndependent && form.slots[0] === "label";
    this.emit(line[start], needsT9 ? { ...form, expand: callThroughT9 } : form, operands);
  }

  protected override directive(line: Line, start: number): void {
    const { sections, layout } = this.context;
    const token = line[start];
    const text = textOf(line.slice(start));
    const [, what, flags] = REFUSALS.find(([sign]) => sign.test(text)) ?? [];
    if (what) throw new FatalSourceError(token, `this source is for ${what}`, `compile it with \`${flags}\``);
    const { gp, sp } = Register;
    const inPic = (slot: "r" | "s16", expand: Form["expand"]): void => {
      const operands = this.read(line, start + 1);
      const form = this.chooseForm([pseudo(token.text, [slot], expand)], operands, line, start, [fits]);
      if (this.isPositionIndependent) this.emit(token, form, operands);
    };
    if (/^\.set (?:no)?reorder$/.test(text)) this.fillsSlots = text === ".set reorder";
    else if (text === ".set push") this.pushed.push(this.fillsSlots);
    else if (text === ".set pop") this.fillsSlots = this.pushed.pop() ?? this.fillsSlots;
    else if (/^\.(?:abicalls|option pic[02])$/.test(text)) this.isPositionIndependent = text !== ".option pic0";
    else if (token.text === ".cprestore") inPic("s16", (code, [offset]) => code.op("sw", gp, offset, sp));
    else if (token.text === ".cpadd") inPic("r", (code, [register]) => code.op("addu", register, register, gp));
    else if (token.text === ".cpload") {
      const distance = layout.globalPointer - sections.address;
      inPic("r", (code, [register]) => {
        loadAddress(code, gp, distance);
        code.op("addu", gp, gp, register);
      });
    } else if (token.text === ".gpword") {
      const base = this.isPositionIndependent ? layout.globalPointer : 0;
      sections.align(4, token);
      for (const item of this.read(line, start + 1)) this.storeWord(item, (address) => address - base);
    }
    // Here `.extern` only says how large another file's variable is.
    else if (token.text !== ".extern" && token.text !== ".insn") super.directive(line, start);
  }

  private emit(mnemonic: Token, form: Form, operands: readonly Item[]): void {
    const { fillsSlots } = this;
    const { address } = this.context.sections;
    const expand: Form["expand"] = (code, values) => {
      form.expand(code, values);
      const flow = findInstruction(code.words[code.words.length - 1])?.flow ?? "next";
      if (fillsSlots && flow !== "next" && form.name !== "eret") code.op("nop");
    };
    const begin = (): Code => new Code(address, CODE_SETTINGS);
    assembleInstruction(this.context, mnemonic, { ...form, expand }, operands, begin);
  }

  private storeWord(item: Item, change: (value: number) => number): void {
    const bytes = this.context.sections.allocate(4, item.token, "data");
    this.context.later([item], ([value]) => putInteger(bytes, 0, 4, change(value)));
  }

  /** `_gp_disp` is the way to `$gp` from a `lui`, for that and for the instruction after it. */
  private withDisplacement(line: Line): Line {
    const { layout, sections } = this.context;
    return line.map((token, at) => {
      if (token.text !== "_gp_disp") return token;
      const lui = sections.address - (line[at - 2]?.text === "%lo" ? 4 : 0);
      return { ...token, kind: "number", text: `${layout.globalPointer - lui}` };
    });
  }

  /** `%gp_rel` gives the offset from `$gp` to a small variable, and the other operators that to a word of the table. */
  private relocate(item: Item): Item {
    const { relocation, token, late } = item;
    if (!relocation || !late) return item;
    const entry = relocation.operator === "%gp_rel" ? undefined : this.tableEntry(item, relocation);
    const offset = (): number => {
      const distance = (entry ?? late()) - this.context.layout.globalPointer;
      if (distance === signed(distance, 16)) return distance;
      throw new SourceError(token, "this is too far from `$gp`", "compile with `-fno-pic -mno-abicalls -G0`");
    };
    return { kind: "integer", token, value: 0, late: offset };
  }

  /** For a name that is not shared, `%got` gives only the upper half, and the code adds `%lo` itself. */
  private tableEntry(item: Item, { operator, symbol }: NonNullable<Item["relocation"]>): number {
    const { sections, labels } = this.context;
    const { scope } = labels;
    const key = `${item.token.file} ${item.token.text}`;
    const isLocal = (): boolean => ![undefined, labels.globals.get(symbol)].includes(scope.defined(symbol));
    if (!this.table.has(key)) {
      sections.within(".extern", () => {
        sections.pad(4, item.token);
        this.table.set(key, sections.address);
        this.storeWord(item, (address) => (operator === "%got" && isLocal() ? address - signed(address, 16) : address));
      });
    }
    return this.table.get(key) as number;
  }
}

function callThroughT9(code: Code, [target]: readonly number[]): void {
  loadAddress(code, Register.t9, target);
  code.op("jalr", Register.t9);
}
