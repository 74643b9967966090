import type { Pass } from "../../asm/assemble.ts";
import { diagnosticAt, type SourceError, startOf } from "../../asm/diagnostics.ts";
import type { Line } from "../../asm/tokens.ts";
import type { ProgramInput } from "../../backend.ts";
import { LIMITS } from "../../limits.ts";
import { unknownInstructionError } from "../../mars/assembler/advice.ts";
import { assembleWith, type MarsAssembly } from "../../mars/assembler/assemble.ts";
import { MarsAssembler } from "../../mars/assembler/assembler.ts";
import { fitsLoosely, matchForm } from "../../mars/assembler/forms.ts";
import { assembleInstruction } from "../../mars/assembler/instruction.ts";
import type { Item } from "../../mars/assembler/item.ts";
import { operandError } from "../../mars/assembler/operand-advice.ts";
import { type AssemblerSettings, DEFAULT_SWITCHES, type Switches } from "../../mars/assembler/settings.ts";
import type { Syntax } from "../../mars/assembler/syntax.ts";
import { LAYOUTS, type LayoutName } from "../../mars/memory-map.ts";
import { decodeText } from "../../support/text.ts";
import { INSTEAD, OPERAND_ADVICE } from "./advice.ts";
import { Code, type CodeSettings } from "./code.ts";
import { type DialectName, formTable } from "./forms.ts";
import { COMPILED_SYNTAX, EXTENDED_SYNTAX, MIPS_SYNTAX } from "./syntax.ts";

export interface MipsAssemblerSettings extends Switches {
  dialect: Exclude<DialectName, "gnu">;
  delaySlots: boolean;
  layout: LayoutName;
}

/** GCC and Clang name the calling convention in this way. */
export function isFromMipsCompiler({ content }: ProgramInput): boolean {
  return /^[ \t]*\.section[ \t]+\.mdebug\.abi/m.test(decodeText(content.slice(0, LIMITS.sourceBytes)).text);
}

export function assembleMips(input: ProgramInput, given: Partial<MipsAssemblerSettings> = {}): MarsAssembly {
  const { dialect = "mars", delaySlots = false, layout = "default", ...switches } = given;
  const settings = { ...DEFAULT_SWITCHES, ...switches, extended: dialect === "extended", layout: LAYOUTS[layout] };
  const compiled = settings.extended && isFromMipsCompiler(input);
  const syntax = compiled ? COMPILED_SYNTAX : settings.extended ? EXTENDED_SYNTAX : MIPS_SYNTAX;
  settings.startAtMain ||= compiled;
  const code = { delaySlots, compact: layout !== "default" };
  const assembly = assembleWith((pass) => new MipsAssembler(pass, settings, syntax, code), input, settings, syntax);
  if (compiled && !delaySlots) {
    const message = "a compiler made this source, and it counts on delay slots";
    assembly.diagnostics.push(
      diagnosticAt(
        "warning",
        startOf(input.name),
        message,
        "set the option `delaySlots` to `true`, or `dialect` to `gnu`",
      ),
    );
  }
  return assembly;
}

class MipsAssembler extends MarsAssembler {
  private readonly codeSettings: CodeSettings;
  /** For each register's name without its `$`: whether the source has a label or a constant of that name. */
  private readonly taken = new Map<string, boolean>();

  constructor(pass: Pass, settings: AssemblerSettings, syntax: Syntax, codeSettings: CodeSettings) {
    super(pass, settings, syntax);
    this.codeSettings = codeSettings;
  }

  protected instruction(name: string, line: Line, start: number): boolean {
    const { extended, sections } = this.context;
    const forms = formTable(extended ? "extended" : "mars").get(name);
    if (!forms) return false;
    const operands = this.read(extended ? this.withDollars(name, line, start) : line, start + 1);
    const form = matchForm(forms, operands) ?? (extended ? matchForm(forms, operands, fitsLoosely) : undefined);
    if (!form) {
      const validIfExtended = !extended && this.fitsIfExtended(formTable("extended").get(name), line, start + 1);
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

  /** Some courses' MARS takes `a0` for `$a0`. A target is left alone, as another file may define it. */
  private withDollars(mnemonic: string, line: Line, start: number): Line {
    const end = /^(?:j|jal|la|b.*)$/.test(mnemonic) && line.at(-1)?.text !== ")" ? line.length - 1 : line.length;
    return line.map((token, at) => {
      if (at <= start || at >= end || token.kind !== "name" || token.text[0] === "$") return token;
      const register = { ...token, text: `$${token.text}` };
      return this.syntax.reserved(register) && !this.isTaken(token.text) ? register : token;
    });
  }

  private isTaken(name: string): boolean {
    if (!this.taken.has(name)) {
      const definition = new RegExp(`\\b${name}[ \\t]*[:=]|\\.(?:equ|set|comm|extern)[ \\t]+${name}\\b`);
      const files = [...this.context.pass.sources.opened.values()];
      this.taken.set(
        name,
        files.some(({ text }) => definition.test(text.replace(/#.*/g, ""))),
      );
    }
    return this.taken.get(name) === true || this.context.labels.find(name) !== undefined;
  }
}
