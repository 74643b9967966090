// Tells labels from instructions, directives and macros, and hands each statement to what carries it out.
import type { LineAssembler, Pass } from "../../asm/assemble.ts";
import { type Place, SourceError } from "../../asm/diagnostics.ts";
import { constant } from "../../asm/expression.ts";
import { type Line, type Token, typographyHint } from "../../asm/tokens.ts";
import { LIMITS } from "../../limits.ts";
import { MNEMONICS } from "../instructions.ts";
import type { Opcode } from "../instructions-index.ts";
import { BLOCK_WORDS, Blocks, CLOSERS, CONDITIONALS } from "./blocks.ts";
import { Context, type Directive, type Statement } from "./context.ts";
import { PASMO_DIRECTIVES, type Reading } from "./dialect.ts";
import { DIRECTIVES } from "./directives.ts";
import { assembleInstruction, isMnemonic } from "./encode.ts";
import { unknownWordHint } from "./hints.ts";
import { REGISTERS } from "./operands.ts";
import { BlockComments, paste, relex, splitStatements } from "./rewriting.ts";
import { EXTRA_MNEMONICS } from "./shorthands.ts";
import { Structs } from "./structs.ts";

const DIRECTIVE_BY_NAME: ReadonlyMap<string, Directive> = new Map(
  DIRECTIVES.flatMap((directive) => directive.names.split(" ").map((name) => [name, directive] as const)),
);
const DIRECTIVE_WORDS: ReadonlySet<string> = new Set([...DIRECTIVE_BY_NAME.keys(), ...BLOCK_WORDS, "struct", "ends"]);

/** Directives that are complete with no operand. Any other, alone on a line, is a label. */
const BARE_WORDS: ReadonlySet<string> = new Set([
  ...CLOSERS,
  ..."else endif end ends endp proc exitm ent dephase unphase endt endmodule endmod outend tapend aseg z80 lua".split(
    " ",
  ),
]);
const NAMING_WORDS: ReadonlySet<string> = new Set(["equ", "defl", "=", "macro"]);
const TAKE_NAMES_AS_WRITTEN: ReadonlySet<string> = new Set(["define", "defarray", "undefine", "ifdef", "ifndef"]);

/** In lower case, and without the dot that may go before a directive. */
function keywordOf(token: Token | undefined): string {
  const word = token?.text.toLowerCase() ?? "";
  return word[0] === "." && DIRECTIVE_WORDS.has(word.slice(1)) ? word.slice(1) : word;
}

export class Statements implements LineAssembler {
  readonly context: Context;
  /** Where the first byte in the source went, and the first instruction. */
  firstByte: { address: number; labelled: boolean } | undefined;
  firstInstruction: number | undefined;
  private readonly blocks: Blocks;
  private readonly structs: Structs;
  private readonly comments: BlockComments;
  /** Indented words with nothing after them: labels if something uses them, and otherwise slips. */
  private readonly loneWords: Token[] = [];
  private labelledAddress: number | undefined;

  constructor(pass: Pass, origin: number, reading: Reading, previous?: Statements) {
    this.context = new Context(pass, origin, reading, previous?.context);
    this.blocks = new Blocks(this.context);
    this.structs = new Structs(this.context);
    this.comments = new BlockComments(pass);
  }

  /** `NAME=VALUE` is text to sjasmplus, and a number to pasmo. */
  predefine(define: string, place: Place): void {
    const { context } = this;
    const [, text, value] = /^\s*([a-z_.@?][\w.@?]*)\s*(?:=(.*))?$/i.exec(define) ?? [];
    if (!text) throw new SourceError(place, `"${define}" in the option \`defines\` is not NAME or NAME=VALUE`);
    const name: Token = { ...place, text, kind: "name", spaced: true };
    const tokens = relex(value ?? (context.dialect === "sjasmplus" ? "" : "$ffff"), name);
    if (context.dialect !== "pasmo") context.defines.texts.set(text, tokens);
    else context.pass.symbols.define(text, "constant", constant(context.value(tokens, name).number), name);
  }

  line(line: Line): void {
    try {
      this.read(this.comments.strip(line));
    } catch (error) {
      this.countFailure(line[0]);
      throw error;
    }
  }

  finish(): void {
    const { names, signs, pass, device, dialect, address } = this.context;
    this.blocks.finish();
    this.structs.finish();
    names.endExtents(address);
    names.recordAnswers((at) => device?.pageAt(at));
    pass.image.keepsBanks = device?.usesBanks ?? false;
    signs.reportDoubts(pass.diagnostics);
    for (const word of this.loneWords) {
      if (names.mentioned.has(word.text)) continue;
      if (dialect !== "pasmo") this.reportUnknown(word);
      else pass.diagnostics.warn(word, `pasmo reads \`${word.text}\` as a label, and nothing uses it`);
    }
  }

  private read(written: Line): void {
    const { context, blocks } = this;
    if (written.length === 0) return;
    // What one statement defines must reach the next one on its line.
    if (context.defines.arrays.size > 0) {
      const plain = this.withoutOffset(written);
      if (this.split(written, this.labelLength(plain) + written.length - plain.length)) return;
    }
    const whole = blocks.dormant ? written : this.structs.gather(written);
    if (!whole) return;
    let line = blocks.isRecording ? whole : this.rewrite(whole);
    if (line.length === 0) return;
    // A line number may come before a label.
    const numbered =
      line[0].kind === "number" && line.length > 2 && line[1].kind === "name" && !this.isOperation(line[1]);
    if (numbered) line = line.slice(1);
    const plain = this.withoutOffset(line);
    const start = this.labelLength(plain);
    if (this.split(line, start + line.length - plain.length)) return;

    const label = start > 0 ? plain[0] : undefined;
    const statement = start < plain.length ? { label, word: plain[start], args: plain.slice(start + 1) } : undefined;
    const word = keywordOf(statement?.word);
    context.here = context.address;
    if (!blocks.dormant && !numbered) this.noteLayout(plain, label);
    if (blocks.dormant) blocks.passOver(line, label, word, statement);
    else if (this.structs.isOpen && !CONDITIONALS.has(word)) this.structs.field(label, word, statement);
    else if (word === "::") context.names.endExtents(context.address);
    else if (plain !== line) this.labelOperand(line[0], line[2], word, statement);
    else if (statement) this.execute(word, statement, start === 1);
    else if (label) {
      if (start === 1 && label.column > 1 && label.kind === "name") this.loneWords.push(label);
      this.defineLabel(label);
    }
  }

  /** Puts the statements of a line that has several in front of the rest. The first begins at `start`. */
  private split(line: Line, start: number): boolean {
    const parts = splitStatements(line, start);
    if (parts) this.context.pass.lines.insert("file", "", parts, line[0]);
    return parts !== undefined;
  }

  /** With its colon. */
  private labelLength(line: Line): number {
    if (!this.startsWithLabel(line)) return 0;
    return line[1]?.text === ":" ? 2 : 1;
  }

  /** Takes the `+1` or `+*` out of `count+1: ld a,0`. */
  private withoutOffset(line: Line): Line {
    if (line.length < 3 || line[1].text !== "+" || line[1].spaced || !/^[\d*]$/.test(line[2].text)) return line;
    return line[0].kind !== "name" || this.isOperation(line[0]) ? line : [line[0], ...line.slice(3)];
  }

  /** A label for the operand of an instruction, by which a program changes its own code. */
  private labelOperand(label: Token, offset: Token, word: string, statement: Statement | undefined): void {
    const { context } = this;
    context.signs.saw("sjasmplus", `has the label \`${label.text}+${offset.text}\``, label);
    if (offset.text !== "*") context.defineLabel(label, Number(offset.text));
    const opcode = statement && this.execute(word, { ...statement, label: undefined }, false);
    if (offset.text !== "*") return;
    const operandBytes = opcode?.widths.find((width, at) => width > 0 && !opcode.operands[at].endsWith("+d)"));
    if (!operandBytes) throw new SourceError(offset, "`+*` needs an instruction with a number or an address in it");
    context.defineLabel(label, -operandBytes);
  }

  /** sjasmplus wants labels in the margin and nothing else there; pasmo goes by the word. */
  private noteLayout([first, second]: Line, label: Token | undefined): void {
    const { signs, dialect, pass } = this.context;
    if (label && first.column > 1) signs.sawSlightly("has indented labels", first);
    else if (dialect === "sjasmplus" && first.column === 1 && !second && isMnemonic(keywordOf(first))) {
      signs.departed ||= !label;
      const message = `sjasmplus reads \`${first.text}\` as a label when it is not indented`;
      pass.diagnostics.warn(first, label ? message : `${message}, but here it is an instruction`, "indent it");
    }
  }

  private rewrite(line: Line): Line {
    const { defines, dialect, signs } = this.context;
    const isSkipped = this.blocks.dormant && !line.some((token) => keywordOf(token) === "elseif");
    if (isSkipped) return line;
    const replaces = defines.mayChange(line) && !line.some((token) => TAKE_NAMES_AS_WRITTEN.has(keywordOf(token)));
    const replaced = replaces ? defines.apply(line) : line;
    const pasted = paste(replaced, "##");
    if (pasted.length < replaced.length && !this.structs.isOpen) signs.saw("pasmo", "uses `##`", line[0]);
    return dialect === "sjasmplus" ? paste(pasted, "_") : pasted;
  }

  private isOperation(token: Token | undefined): boolean {
    if (!token) return false;
    const word = keywordOf(token);
    if (this.context.dialect === "pasmo") {
      return MNEMONICS.has(word) || PASMO_DIRECTIVES.has(word) || this.isUserOperation(token);
    }
    return isMnemonic(word) || DIRECTIVE_WORDS.has(word) || this.isUserOperation(token) || /^\.\d+$/.test(word);
  }

  private isUserOperation({ text }: Token): boolean {
    return this.context.pass.macros.has(text) || this.structs.has(text);
  }

  private startsWithLabel(line: Line): boolean {
    const [first, second] = line;
    if (first.kind !== "name") return first.kind === "number" && /^\d+$/.test(first.text);
    if (!this.isOperation(first)) return true;
    const word = keywordOf(first);
    const inMargin = first.column === 1;
    const { dialect, reading, signs } = this.context;
    if (inMargin && !second && dialect === "sjasmplus" && reading.exact && isMnemonic(word)) return true;
    if (NAMING_WORDS.has(keywordOf(second))) return true;
    if (second?.text === ":") {
      if (second.spaced) return false;
      if (!inMargin && !dialect && EXTRA_MNEMONICS.has(word)) {
        signs.doubt(first, `\`${first.text}\` is an instruction here, as in sjasmplus, but a label in pasmo`);
      }
      // `rlca:rlca` is two instructions, and `neg:` in the margin is a label.
      if (isMnemonic(word)) return inMargin && (line.length === 2 || this.context.names.isUsed(first));
      return inMargin || word === "end" || !(BARE_WORDS.has(word) || this.isUserOperation(first));
    }
    if (!inMargin || isMnemonic(word)) return false;
    if (second) {
      // In `size db 4` and `list ld a,1`, a directive's name is a label.
      const next = keywordOf(second);
      if (word === "end" && line.length === 2 && !isMnemonic(next)) return false;
      const takesName = word === "macro" || word === "module" || word === "struct" || TAKE_NAMES_AS_WRITTEN.has(word);
      return (
        !takesName &&
        this.isOperation(second) &&
        (isMnemonic(next) || line.length > 2 || this.structs.isOpen) &&
        !this.continuesExpression(line[2])
      );
    }
    if (this.isUserOperation(first)) return false;
    return !BARE_WORDS.has(word) || this.context.names.isUsed(first);
  }

  /** Whether the word before this token is a value, as `size` is in `db size,1`. */
  private continuesExpression(token: Token | undefined): boolean {
    return token?.kind === "symbol" && (/^[,*/|^=<>]/.test(token.text) || (!token.spaced && token.text !== "("));
  }

  private defineLabel(label: Token): string {
    this.labelledAddress = this.context.position;
    return this.context.defineLabel(label);
  }

  /** Returns the opcode, if the statement is one instruction. */
  private execute(word: string, statement: Statement, labelHasNoColon: boolean): Opcode | undefined {
    const { context } = this;
    const { label } = statement;
    const { macros, lines } = context.pass;
    const written = statement.word.text;
    // A macro may take an instruction's name, and use the instruction itself.
    const isMacro = macros.has(written) && !(isMnemonic(word) && lines.isInside("macro", written));
    const isStruct = this.structs.has(written);
    const isInstruction = !isMacro && isMnemonic(word);
    const directive = isInstruction || isMacro || isStruct ? undefined : DIRECTIVE_BY_NAME.get(word);
    // These give the label a meaning of their own.
    const takesLabel = word === "macro" || (directive && (word === "org" || NAMING_WORDS.has(word)));
    const name = label && !takesLabel ? this.defineLabel(label) : undefined;
    const address = context.position;
    let opcode: Opcode | undefined;
    if (!isInstruction && !isMacro && DIRECTIVE_WORDS.has(word)) context.signs.sawDirective(word, statement.word);

    if (isMacro) this.blocks.callMacro(statement);
    else if (isInstruction) {
      this.firstInstruction ??= address;
      opcode = assembleInstruction(context, word, statement);
    } else if (isStruct) this.structs.instantiate(statement, name);
    else if (directive) directive.run(context, statement);
    else if (BLOCK_WORDS.has(word)) this.blocks.run(word, statement);
    else if (word === "struct") this.structs.begin(statement);
    else if (/^\.\d+$/.test(word)) this.blocks.repeatLine(Number(word.slice(1)), statement.args, statement.word);
    else {
      // In `mov a,b` the slip is the first word, although it stands where a label may.
      const isOperand =
        statement.word.kind !== "name" || REGISTERS.has(word) || (statement.args[0]?.text ?? ",") === ",";
      const blameLabel =
        label?.kind === "name" &&
        labelHasNoColon &&
        (label.column > 1 || (isOperand && (statement.args.length > 0 || REGISTERS.has(word))));
      this.reportUnknown(blameLabel ? label : statement.word);
    }
    if (word !== "org" && context.position > address) {
      this.firstByte ??= { address, labelled: this.labelledAddress === address };
    }
    return opcode;
  }

  private reportUnknown(word: Token): void {
    const { pass } = this.context;
    this.countFailure(word);
    const hint = (): string | undefined =>
      typographyHint(word.text) ??
      unknownWordHint(word.text, [...MNEMONICS, ...pass.macros.names(), ...DIRECTIVE_WORDS]);
    pass.diagnostics.error(word, `\`${word.text}\` is not an instruction, a directive or a macro`, hint);
  }

  private countFailure(place: Token): void {
    this.context.failures++;
    this.context.pass.sources.charge(LIMITS.errorTokens, place);
  }
}
