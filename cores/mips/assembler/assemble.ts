import type { Pass } from "../../asm/assemble.ts";
import { SourceError } from "../../asm/diagnostics.ts";
import type { Line } from "../../asm/tokens.ts";
import type { ProgramInput } from "../../backend.ts";
import { unknownInstructionError } from "../../mars/assembler/advice.ts";
import { assembleWith, type MarsAssembly } from "../../mars/assembler/assemble.ts";
import { MarsAssembler } from "../../mars/assembler/assembler.ts";
import { readExpressions } from "../../mars/assembler/expressions.ts";
import { fitsLoosely, matchForm } from "../../mars/assembler/forms.ts";
import { assembleInstruction } from "../../mars/assembler/instruction.ts";
import type { Item } from "../../mars/assembler/item.ts";
import { operandError } from "../../mars/assembler/operand-advice.ts";
import { type AssemblerSettings, DEFAULT_SWITCHES, type Switches } from "../../mars/assembler/settings.ts";
import type { Syntax } from "../../mars/assembler/syntax.ts";
import { LAYOUTS, type LayoutName } from "../../mars/memory-map.ts";
import { INSTEAD, OPERAND_ADVICE } from "./advice.ts";
import { Code, type CodeSettings } from "./code.ts";
import { type DialectName, formTable } from "./forms.ts";
import { EXTENDED_SYNTAX, MIPS_SYNTAX } from "./syntax.ts";

export interface MipsAssemblerSettings extends Switches {
  dialect: DialectName;
  delaySlots: boolean;
  layout: LayoutName;
}

export function assembleMips(input: ProgramInput, given: Partial<MipsAssemblerSettings> = {}): MarsAssembly {
  const { dialect = "mars", delaySlots = false, layout = "default", ...switches } = given;
  const settings = { ...DEFAULT_SWITCHES, ...switches, extended: dialect === "extended", layout: LAYOUTS[layout] };
  const syntax = settings.extended ? EXTENDED_SYNTAX : MIPS_SYNTAX;
  const code = { delaySlots, compact: layout !== "default" };
  return assembleWith((pass) => new MipsAssembler(pass, settings, syntax, code), input, settings, syntax);
}

class MipsAssembler extends MarsAssembler {
  private readonly codeSettings: CodeSettings;

  constructor(pass: Pass, settings: AssemblerSettings, syntax: Syntax, codeSettings: CodeSettings) {
    super(pass, settings, syntax);
    this.codeSettings = codeSettings;
  }

  protected instruction(name: string, line: Line, start: number): boolean {
    const { extended, sections } = this.context;
    const forms = formTable(extended ? "extended" : "mars").get(name);
    if (!forms) return false;
    const operands = this.read(line, start + 1);
    const form = matchForm(forms, operands) ?? (extended ? matchForm(forms, operands, fitsLoosely) : undefined);
    if (!form) {
      const validIfExtended = !extended && this.fitsExtended(name, line, start + 1);
      throw operandError(this.syntax, OPERAND_ADVICE, line[start], forms, operands, validIfExtended);
    }
    const { address } = sections;
    assembleInstruction(this.context, line[start], form, operands, () => new Code(address, this.codeSettings));
    return true;
  }

  protected unknownInstruction(first: Item, operands: readonly Item[], macros: string[]): SourceError {
    return unknownInstructionError(
      this.syntax,
      { table: formTable("mars"), instead: INSTEAD },
      first,
      operands,
      macros,
    );
  }

  private fitsExtended(name: string, line: Line, start: number): boolean {
    try {
      const operands = readExpressions(line.slice(start), this.context);
      const typo = operands.some(({ kind, token }) => kind === "name" && !this.context.labels.find(token.text));
      return !typo && matchForm(formTable("extended").get(name) ?? [], operands, fitsLoosely) !== undefined;
    } catch (error) {
      if (error instanceof SourceError) return false;
      throw error;
    }
  }
}
