import type { Pass } from "../../asm/assemble.ts";
import { SourceError } from "../../asm/diagnostics.ts";
import type { Line } from "../../asm/tokens.ts";
import type { ProgramInput } from "../../backend.ts";
import { assembleWith, type MarsAssembly } from "../../mars/assembler/assemble.ts";
import { MarsAssembler } from "../../mars/assembler/assembler.ts";
import { readExpressions } from "../../mars/assembler/expressions.ts";
import type { Item } from "../../mars/assembler/item.ts";
import type { AssemblerSettings } from "../../mars/assembler/settings.ts";
import { unknownInstructionError } from "./advice.ts";
import { formTable, matchForm } from "./forms.ts";
import { assembleInstruction } from "./instruction.ts";
import { operandError } from "./operand-advice.ts";
import { MIPS_SYNTAX } from "./syntax.ts";

export function assembleMips(input: ProgramInput, settings: Partial<AssemblerSettings> = {}): MarsAssembly {
  return assembleWith(MipsAssembler, input, settings);
}

class MipsAssembler extends MarsAssembler {
  constructor(pass: Pass, settings: AssemblerSettings) {
    super(pass, settings, MIPS_SYNTAX);
  }

  protected instruction(name: string, line: Line, start: number): boolean {
    const { extended, settings } = this.context;
    const forms = formTable(settings.dialect).get(name);
    if (!forms) return false;
    const operands = this.read(line, start + 1);
    const form = matchForm(forms, operands, settings.dialect);
    if (!form) throw operandError(line[start], forms, operands, !extended && this.fitsExtended(name, line, start + 1));
    assembleInstruction(this.context, line[start], form, operands);
    return true;
  }

  protected unknownInstruction(first: Item, operands: readonly Item[], macros: string[]): SourceError {
    return unknownInstructionError(this.syntax, first, operands, macros);
  }

  private fitsExtended(name: string, line: Line, start: number): boolean {
    try {
      const operands = readExpressions(line.slice(start), this.context);
      const typo = operands.some(({ kind, token }) => kind === "name" && !this.context.labels.find(token.text));
      return !typo && matchForm(formTable("extended").get(name) ?? [], operands, "extended") !== undefined;
    } catch (error) {
      if (error instanceof SourceError) return false;
      throw error;
    }
  }
}
