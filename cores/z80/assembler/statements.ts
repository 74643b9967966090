// Tells labels from instructions, directives and macros, and hands each statement to what carries it out.
import type { LineAssembler, Pass } from "../../asm/assemble.ts";
import { type Line, type Token, typographyHint } from "../../asm/tokens.ts";
import { LIMITS } from "../../limits.ts";
import { MNEMONICS } from "../instructions.ts";
import { BLOCK_WORDS, Blocks, CLOSERS, CONDITIONALS } from "./blocks.ts";
import { Context, type Directive, type Statement } from "./context.ts";
import { DIRECTIVES } from "./directives.ts";
import { assembleInstruction, isMnemonic } from "./encode.ts";
import { unknownWordHint } from "./hints.ts";
import { REGISTERS } from "./operands.ts";
import { applyDefines, BlockComments, paste, splitStatements } from "./rewriting.ts";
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
const TAKE_NAMES_AS_WRITTEN: ReadonlySet<string> = new Set(["define", "undefine", "ifdef", "ifndef"]);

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

  constructor(pass: Pass, origin: number, previous?: Statements) {
    this.context = new Context(pass, origin, previous?.context);
    this.blocks = new Blocks(this.context);
    this.structs = new Structs(this.context);
    this.comments = new BlockComments(pass);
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
    const { names } = this.context;
    this.blocks.finish();
    this.structs.finish();
    names.recordUsage();
    for (const word of this.loneWords) if (!names.mentioned.has(word.text)) this.reportUnknown(word);
  }

  private read(written: Line): void {
    const { context, blocks } = this;
    let line = written;
    if (!blocks.isRecording) line = this.rewrite(line);
    if (line.length === 0) return;
    // A line number may come before a label.
    const numbered =
      line[0].kind === "number" && line.length > 2 && line[1].kind === "name" && !this.isOperation(line[1]);
    if (numbered) line = line.slice(1);
    const label = this.startsWithLabel(line) ? line[0] : undefined;
    const start = label ? (line[1]?.text === ":" ? 2 : 1) : 0;
    const parts = splitStatements(line, start);
    if (parts) {
      context.pass.lines.insert("file", "", parts, line[0]);
      return;
    }

    const statement = start < line.length ? { label, word: line[start], args: line.slice(start + 1) } : undefined;
    const word = keywordOf(statement?.word);
    context.here = context.address;
    if (blocks.dormant) blocks.passOver(line, label, word, statement);
    else if (this.structs.isOpen && !CONDITIONALS.has(word)) this.structs.field(label, word, statement);
    else if (statement) this.execute(word, statement, start === 1);
    else if (label) {
      if (start === 1 && label.column > 1 && label.kind === "name") this.loneWords.push(label);
      this.defineLabel(label);
    }
  }

  private rewrite(line: Line): Line {
    const { defines, pass } = this.context;
    if (defines.size === 0 || line.some((token) => TAKE_NAMES_AS_WRITTEN.has(keywordOf(token)))) return paste(line);
    return paste(applyDefines(line, defines, pass));
  }

  private isOperation(token: Token | undefined): boolean {
    if (!token) return false;
    const word = keywordOf(token);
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
    if (NAMING_WORDS.has(keywordOf(second))) return true;
    if (second?.text === ":") {
      if (second.spaced) return false;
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
    return this.context.names.define(label, "label", this.context.addressValue);
  }

  private execute(word: string, statement: Statement, labelHasNoColon: boolean): void {
    const { context } = this;
    const { label } = statement;
    const { macros, lines } = context.pass;
    const written = statement.word.text;
    // A macro may take an instruction's name, and use the instruction itself.
    const isMacro = macros.has(written) && !(isMnemonic(word) && lines.isInside("macro", written));
    const isStruct = this.structs.has(written);
    const directive = isMacro || isStruct ? undefined : DIRECTIVE_BY_NAME.get(word);
    const name = label && !directive?.takesLabel && word !== "macro" ? this.defineLabel(label) : undefined;
    const address = context.position;

    if (isMacro) this.blocks.callMacro(statement);
    else if (isMnemonic(word)) {
      this.firstInstruction ??= address;
      assembleInstruction(context, word, statement);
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
