import { diagnosticAt, startOf } from "../../asm/diagnostics.ts";
import type { Line } from "../../asm/tokens.ts";
import type { ProgramInput } from "../../backend.ts";
import { LIMITS } from "../../limits.ts";
import { assembleWith, type MarsAssembly } from "../../mars/assembler/assemble.ts";
import { MarsAssembler } from "../../mars/assembler/assembler.ts";
import type { Context } from "../../mars/assembler/context.ts";
import { assembleInstruction } from "../../mars/assembler/instruction.ts";
import type { Switches } from "../../mars/assembler/settings.ts";
import { LAYOUTS, type LayoutName } from "../../mars/memory-map.ts";
import { cached } from "../../support/collections.ts";
import { decodeText } from "../../support/text.ts";
import { Code, type CodeSettings } from "./code.ts";
import { type DialectName, formTable } from "./forms.ts";
import type { Form } from "./rule.ts";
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

export function assembleMips(input: ProgramInput, given: MipsAssemblerSettings): MarsAssembly {
  const { dialect, delaySlots, layout, ...switches } = given;
  const settings = { ...switches, extended: dialect === "extended", layout: LAYOUTS[layout] };
  const compiled = settings.extended && isFromMipsCompiler(input);
  const syntax = compiled ? COMPILED_SYNTAX : settings.extended ? EXTENDED_SYNTAX : MIPS_SYNTAX;
  settings.startAtMain ||= compiled;
  const code = { delaySlots, compact: layout !== "default" };
  const assembly = assembleWith(input, settings, syntax, (context) => new MipsAssembler(context, code));
  if (compiled && !delaySlots) {
    const message = "a compiler made this source, and it counts on delay slots";
    const hint = "set the option `delaySlots` to `true`, or `dialect` to `gnu`";
    assembly.diagnostics.push(diagnosticAt("warning", startOf(input.name), message, hint));
  }
  return assembly;
}

class MipsAssembler extends MarsAssembler<Code> {
  private readonly codeSettings: CodeSettings;
  /** For each register's name without its `$`: whether the source has a label or a constant of that name. */
  private readonly isDefinedInText = cached((name: string): boolean => {
    const definition = new RegExp(`\\b${name}[ \\t]*[:=]|\\.(?:equ|set|comm|extern)[ \\t]+${name}\\b`);
    const files = [...this.context.pass.sources.opened.values()];
    return files.some(({ text }) => definition.test(text.replace(/#.*/g, "")));
  });

  constructor(context: Context, codeSettings: CodeSettings) {
    super(context, formTable(context.extended ? "extended" : "mars"));
    this.codeSettings = codeSettings;
  }

  protected instruction(forms: readonly Form[], line: Line, start: number): void {
    const { context, codeSettings } = this;
    const operands = this.read(context.extended ? this.withDollars(forms[0].name, line, start) : line, start + 1);
    const form = this.chooseForm(forms, operands, line, start);
    const { address } = context.sections;
    assembleInstruction(context, line[start], form, operands, () => new Code(address, codeSettings));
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
    return this.isDefinedInText(name) || this.context.labels.find(name) !== undefined;
  }
}
