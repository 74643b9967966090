/** No syntax was ever specified, so this takes the forms of all the popular assemblers at once. */

import { assembleSource, type LineAssembler } from "../../asm/assemble.ts";
import { SourceError } from "../../asm/diagnostics.ts";
import { type Macros, substitute } from "../../asm/macros.ts";
import { writtenName } from "../../asm/symbols.ts";
import { Cursor, hasText, type Line, splitAt, type Token } from "../../asm/tokens.ts";
import type { Assembly, ProgramInput } from "../../backend.ts";
import { didYouMean } from "../../support/suggest.ts";
import { RAM_WORDS } from "../cells.ts";
import { INSTRUCTIONS } from "../instructions.ts";
import { Clues } from "../version.ts";
import { assembleBlock } from "./blocks.ts";
import { consumeConditional } from "./conditions.ts";
import { type AssemblerSettings, Context, isReserved } from "./context.ts";
import { assembleDirective, DIRECTIVE_HELP, defineConstant, storeData } from "./directives.ts";
import { ALIASES, assembleInstruction, encodeInstruction, isMnemonic } from "./instruction.ts";
import { readLabels } from "./labels.ts";
import { isMarked, LEXER } from "./lexer.ts";
import { callMacro, isParenthesised, MACRO_CLOSER } from "./macros.ts";
import { withTextsCompared } from "./text-comparison.ts";

/** Habits from other CPUs, and what to write here. */
const TRANSLATIONS: ReadonlyMap<string, string> = new Map(
  Object.entries({
    MOV: "SET b, a",
    LD: "SET b, a",
    OR: "BOR b, a",
    NOT: "XOR b, 0xffff",
    INC: "ADD b, 1",
    DEC: "SUB b, 1",
    CMP: "IFE b, a",
    CALL: "JSR a",
    PUSH: "SET PUSH, a",
    POP: "SET b, POP",
    NOP: "SET A, A",
    HALT: "SUB PC, 1",
    HLT: "SUB PC, 1",
  }),
);

/** Lines that other assemblers print or keep. They are free text. */
function isRemark({ text }: Token): boolean {
  return isMarked(text) && /^.(?:echo|doc)$/i.test(text);
}

export interface Assembled {
  assembly: Assembly;
  clues: Clues;
  storedCopyLabel?: Token;
  debugInstruction?: Token;
}

export function assembleAs(settings: AssemblerSettings, input: ProgramInput): Assembled {
  let latest: Context | undefined;
  const { assembly } = assembleSource(input, {
    lexer: LEXER,
    ignoreCase: true,
    unitBits: 16,
    fillGaps: RAM_WORDS,
    overlap: "warning",
    begin(pass) {
      const earlierMacros = latest?.pass.macros;
      latest = new Context(pass, settings, encodeInstruction, latest);
      return new Statements(latest, earlierMacros);
    },
  });
  const { clues = new Clues(), storedCopyLabel, debugInstruction } = latest ?? {};
  return { assembly, clues, storedCopyLabel, debugInstruction };
}

class Statements implements LineAssembler {
  private readonly context: Context;
  /** Those of the pass before, for a call that comes above its definition. */
  private readonly earlierMacros: Macros | undefined;

  constructor(context: Context, earlierMacros: Macros | undefined) {
    this.context = context;
    this.earlierMacros = earlierMacros;
  }

  line(line: Line): void {
    if (isRemark(line[0])) return;
    const statements = hasText(line, "\\") ? splitAt(line, "\\") : [];
    if (statements.length > 1) this.context.pass.lines.insert("repeat", "", statements, line[0]);
    else this.read(new Cursor(line));
  }

  finish(): void {
    const [unclosed] = this.context.conditions.open.splice(0);
    if (unclosed) throw new SourceError(unclosed.opener, "this block has no `.endif`");
  }

  private read(written: Cursor): void {
    const { context } = this;
    if (consumeConditional(context, written)) return;
    const labels = readLabels(written);
    // `:name equ 5` names the value, and not the place.
    const named = labels.length > 0 && this.isBareEquate(written) ? labels.pop() : undefined;
    for (const label of labels) context.defineLabel(label);
    const first = written.peek();
    if (named) defineConstant(context, named, written, "constant");
    else if (!first || isRemark(first)) return;
    else if (context.inData && (first.kind === "string" || /^\d/.test(first.text))) storeData(context, written, first);
    else if (labels.length > 0 && first.text === "{" && !written.peek(1)) assembleBlock(context, first, "}", () => 1);
    else this.statement(this.withDefinedStart(written));
  }

  private statement(written: Cursor): void {
    const { context } = this;
    context.inData = false;
    const name = written.nextOf("name", "an instruction");
    const cursor = this.withSubstitutions(name, written);

    if (cursor.accept("=")) defineConstant(context, name, cursor, "variable");
    else if (this.isEquate(name, cursor)) defineConstant(context, name, cursor, "constant");
    else if (this.isMacroCall(context.pass.macros, name, cursor)) {
      callMacro(context, context.pass.macros, name, cursor.rest());
    } else if (this.earlierMacros && this.isMacroCall(this.earlierMacros, name, cursor)) {
      callMacro(context, this.earlierMacros, name, cursor.rest());
    } else if (!assembleInstruction(context, name, cursor) && !assembleDirective(context, name, cursor)) {
      this.refuse(name, cursor);
    }
  }

  /** A defined name may stand for a whole instruction, or for the start of one. */
  private withDefinedStart(cursor: Cursor): Cursor {
    const { substitutions, pass } = this.context;
    if (substitutions.size === 0) return cursor;
    const seen = new Set<string>();
    for (let line = cursor; ; ) {
      const first = line.peek() as Token;
      const body = substitutions.get(first.text.toLowerCase());
      const redefines = /^(=|\.?equ)$/i.test(line.peek(1)?.text ?? "");
      // `#define SUB [0x10]` names an operand, and leaves the instruction alone.
      const startsStatement = body?.[0].kind === "name" && !isReserved(body[0].text);
      if (!startsStatement || redefines || seen.has(first.text.toLowerCase())) return line;
      seen.add(first.text.toLowerCase());
      const tokens = [...substitute([first], () => body), ...line.rest().slice(1)];
      pass.sources.chargeFor(tokens, first);
      line = new Cursor(tokens);
    }
  }

  private withSubstitutions(name: Token, written: Cursor): Cursor {
    const { substitutions } = this.context;
    const compares = hasText(written.tokens, "===") || hasText(written.tokens, "!==");
    const cursor = compares ? new Cursor(withTextsCompared(written.rest()), name) : written;
    if (substitutions.size === 0) return cursor;
    // The name that a line defines stays as it is.
    const kept = /^[#.]?(def|define|equ)$/i.test(name.text) && !cursor.done ? [cursor.next("a name")] : [];
    const tokens = substitute(cursor.rest(), ({ text }) => substitutions.get(text.toLowerCase()));
    this.context.pass.sources.chargeFor(tokens, name);
    return new Cursor([...kept, ...tokens], name);
  }

  /** Takes the `equ` of `NAME equ value`. */
  private isEquate(name: Token, cursor: Cursor): boolean {
    const word = cursor.peek()?.text ?? "";
    if (word.length < 3 || !cursor.peek(1) || INSTRUCTIONS.has(name.text.toUpperCase())) return false;
    return cursor.accept("equ") || cursor.accept(".equ");
  }

  /** Takes an `equ` that is followed by a value, and not by a name and a value. */
  private isBareEquate(cursor: Cursor): boolean {
    const [name, value] = [cursor.peek(1), cursor.peek(2)];
    if (name?.kind === "name" && value && (value.kind !== "symbol" || value.text === ",")) return false;
    return cursor.accept("equ") || cursor.accept(".equ");
  }

  /** A macro may share a mnemonic's name, and is then told from it by its parentheses. */
  private isMacroCall(macros: Macros, name: Token, cursor: Cursor): boolean {
    if (!macros.has(name.text)) return false;
    const builtIn = isMnemonic(name.text) || name.text.toUpperCase() === "DAT";
    return !builtIn || isParenthesised(cursor.tokens.slice(cursor.index));
  }

  private refuse(name: Token, cursor: Cursor): void {
    const { pass } = this.context;
    const text = writtenName(name.text);
    if (MACRO_CLOSER.test(text)) throw new SourceError(name, `\`${text}\` has no macro or block to end`);
    // Looking ahead asks for another pass, which will know the macros that are defined further down.
    pass.symbols.find(name.text, name);
    if (!this.earlierMacros) return;
    const kind = isMarked(text) ? "directive" : cursor.peek()?.text === "(" ? "macro" : "instruction";
    pass.diagnostics.error(name, `unknown ${kind} \`${text}\``, () => {
      const translation = TRANSLATIONS.get(text.toUpperCase());
      if (translation) return `on the DCPU-16, write \`${translation}\``;
      const known = [...INSTRUCTIONS.keys(), ...ALIASES.keys(), ...DIRECTIVE_HELP.map((help) => help.name)];
      const looksLikeLabel = cursor.done || INSTRUCTIONS.has(cursor.place.text.toUpperCase());
      const asLabel = looksLikeLabel ? `a label needs a colon: \`:${text}\`` : undefined;
      return didYouMean(text, [...known, ...pass.macros.names()]) ?? asLabel;
    });
  }
}
