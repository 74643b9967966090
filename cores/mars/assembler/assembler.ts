import type { LineAssembler } from "../../asm/assemble.ts";
import { SourceError, startOf } from "../../asm/diagnostics.ts";
import { writtenName } from "../../asm/symbols.ts";
import { hasText, type Line, splitAt, type Token, textOf } from "../../asm/tokens.ts";
import { normalisePath, pathBeside } from "../../support/files.ts";
import {
  describe,
  missingDotHint,
  mnemonicAsLabelHint,
  unknownDirectiveHint,
  unknownInstructionError,
} from "./advice.ts";
import type { Context } from "./context.ts";
import { countOf, isListDirective, type ListDirective, storeList } from "./data.ts";
import { warnOfEncoding } from "./encoding.ts";
import { readExpressions } from "./expressions.ts";
import { type Fit, type FormOf, type FormTable, fits, fitsLoosely, matchForm } from "./forms.ts";
import { GnuDirectives } from "./gnu/directives.ts";
import { GnuPreprocessor } from "./gnu/preprocessor.ts";
import type { Item } from "./item.ts";
import { warnOfMarsFaults } from "./mars-faults.ts";
import { operandError } from "./operand-advice.ts";
import { checkItems, Preprocessor } from "./preprocessor.ts";
import { isIdentifier, itemOf, readItems } from "./read-items.ts";
import type { SectionName } from "./sections.ts";
import type { Syntax } from "./syntax.ts";

/** Sorts each line into labels, a directive, a macro call, more of a list, or an instruction. */
export abstract class MarsAssembler<Code> implements LineAssembler {
  readonly context: Context;
  protected readonly syntax: Syntax;
  protected readonly forms: FormTable<FormOf<Code>>;
  private preprocessor: Preprocessor;
  private gnu: GnuDirectives;
  /** Every file of the program, the main one first. */
  private readonly files: Set<string>;
  private readonly filesToLink: Iterator<string, undefined>;
  private readonly importers = new Map<string, Token>();
  /** The directive whose list a line of bare values carries on. */
  private list: ListDirective = ".word";

  constructor(context: Context, forms: FormTable<FormOf<Code>>) {
    this.context = context;
    this.syntax = context.syntax;
    this.forms = forms;
    this.preprocessor = this.newPreprocessor();
    this.gnu = new GnuDirectives(this.context);
    const [main] = context.pass.sources.opened.values();
    this.files = new Set([main.path, ...context.settings.link.map(normalisePath)]);
    this.filesToLink = this.files.values();
    this.filesToLink.next();
    warnOfEncoding(this.context, main);
  }

  /** Assembles the statement at `start`. `forms` are those of its mnemonic. */
  protected abstract instruction(forms: readonly FormOf<Code>[], line: Line, start: number): void;

  line(written: Line): void {
    if (this.gnu.discards(written)) return;
    const line = this.preprocessor.process(written);
    if (!line) return;
    if (this.context.extended && hasText(line, ";")) {
      const statements = splitAt(line, ";").filter((part) => part.length > 0 && part.length < line.length);
      if (statements.length === 0) throw new SourceError(line[0], "this line has no complete statement");
      this.context.pass.lines.insert("repeat", ";", statements, line[0]);
      return;
    }
    let start = this.defineLabels(line);
    while (line[start]?.text === ",") start++;
    if (start < line.length) this.statement(line, start);
  }

  /** Ends one file, and begins the next if there is one. */
  finish(): void {
    const { pass, labels, sections, extended } = this.context;
    pass.attempt(() => this.preprocessor.finish());
    labels.endFile(!extended);
    for (let name = this.filesToLink.next().value; name !== undefined; name = this.filesToLink.next().value) {
      const path = name;
      const importer = this.importers.get(path);
      let started = false;
      pass.attempt(() => {
        if (importer) pass.sources.read(importer.text, importer);
        const file = pass.lines.include(path, startOf(""));
        warnOfEncoding(this.context, file);
        started = file.spellings.length > 0;
      });
      if (!started) continue;
      labels.beginFile();
      sections.beginFile();
      this.preprocessor = this.newPreprocessor();
      this.gnu = new GnuDirectives(this.context);
      this.list = ".word";
      return;
    }
    this.context.applyPatches();
    labels.publish();
  }

  private newPreprocessor(): Preprocessor {
    return this.context.extended ? new GnuPreprocessor(this.context) : new Preprocessor(this.context);
  }

  /** Returns how many tokens they took. */
  private defineLabels(line: Line): number {
    let at = 0;
    for (; line[at + 1]?.text === ":" && itemOf(this.syntax, line[at]).kind === "name"; at += 2)
      this.defineLabel(line[at]);
    if (at <= 2 || this.context.extended) return at;
    const hint = `give each label its own line; ${this.syntax.extended.hint}`;
    throw new SourceError(line[2], `${this.syntax.simulator} allows one label on a line`, hint);
  }

  private defineLabel(name: Token): void {
    this.context.labels.scope.define(name.text, "label", this.context.sections.label(), name);
  }

  private statement(line: Line, start: number): void {
    const first = line[start];
    const { extended, sections, labels } = this.context;
    const name = first.text.toLowerCase();
    const forms = this.forms.get(name);
    if (this.preprocessor.isMacro(first.text)) this.preprocessor.call(first, line.slice(start + 1));
    else if (extended && line[start + 1]?.text === "=")
      this.gnu.defineConstant(line[start + 1], [first, ...line.slice(start + 2)]);
    else if (name[0] === "." && first.kind === "name") this.directive(line, start);
    else if (sections.inData) this.continueList(line, start);
    else if (forms) this.instruction(forms, line, start);
    else {
      const items = readItems(this.syntax, line, start);
      // Most likely a label that lacks its colon. Defining it saves an error at each use.
      if (items[0].kind === "name" && items.length === 1 && !labels.find(first.text)) this.defineLabel(first);
      checkItems(this.syntax, items, line);
      throw this.unknownInstruction(items);
    }
  }

  protected unknownInstruction(items: readonly Item[], dialectHint?: string): SourceError {
    return unknownInstructionError(this.syntax, this.forms, items, this.preprocessor.macros.names(), dialectHint);
  }

  protected read(line: Line, start: number): Item[] {
    const items = this.context.extended
      ? readExpressions(line.slice(start), this.context)
      : readItems(this.syntax, line, start);
    checkItems(this.syntax, items, line);
    warnOfMarsFaults(this.context, items);
    return items;
  }

  /** The first form that fits the statement at `start`. Each test is tried on all the forms before the next test is. */
  protected chooseForm(
    forms: readonly FormOf<Code>[],
    operands: readonly Item[],
    line: Line,
    start: number,
    tests: readonly Fit[] = this.context.extended ? [fits, fitsLoosely] : [fits],
  ): FormOf<Code> {
    for (const test of tests) {
      const form = matchForm(forms, operands, test);
      if (form) return form;
    }
    const validIfExtended = !this.context.extended && this.fitsIfExtended(forms[0].name, line.slice(start + 1));
    throw operandError(this.context, line[start], forms, operands, validIfExtended);
  }

  /** Whether the operands would fit one of an extended dialect's forms, for a hint. */
  private fitsIfExtended(mnemonic: string, tokens: Line): boolean {
    try {
      const operands = readExpressions(tokens, this.context);
      const typo = operands.some(({ kind, token }) => kind === "name" && !this.context.labels.find(token.text));
      return !typo && matchForm(this.syntax.extended.forms().get(mnemonic) ?? [], operands, fitsLoosely) !== undefined;
    } catch (error) {
      if (error instanceof SourceError) return false;
      throw error;
    }
  }

  private continueList(line: Line, start: number): void {
    const first = itemOf(this.syntax, line[start]);
    const instruction = first.kind === "name" && this.syntax.isMnemonic(first.token.text);
    const items = this.read(line, start);
    if (instruction || ["register", "fpu", "csr", "rounding", "parameter", "(", ")", ":"].includes(items[0].kind)) {
      const what = instruction
        ? "an instruction in a data segment"
        : "this line, which is in a data segment but is not data";
      this.context.warn(first.token, `${this.syntax.simulator} ignores ${what}`, "instructions belong after `.text`");
      return;
    }
    const dot = missingDotHint(this.syntax, first.token.text);
    try {
      storeList(this.context, this.list, items, true);
    } catch (error) {
      if (!(error instanceof SourceError) || first.kind !== "name" || (!dot && items[1]?.kind !== "directive"))
        throw error;
      const name = writtenName(first.token.text);
      const hint = dot ?? `a label needs a colon: \`${name}:\``;
      throw new SourceError(first.token, `\`${name}\` is not a directive`, hint);
    }
  }

  protected directive(line: Line, start: number): void {
    const { context } = this;
    const token = line[start];
    const name = context.directiveOf(token) ?? "";
    if (name === ".import") {
      this.import(token, line.slice(start + 1));
      return;
    }
    if (context.extended && this.gnu.assemble(name, token, line.slice(start + 1))) return;
    const items = this.read(line, start + 1);
    if (name === ".text" || name === ".data" || name === ".ktext" || name === ".kdata") {
      this.selectSection(name, items);
    } else if (name === ".globl") this.declareGlobals(token, items);
    else if (name === ".extern") this.declareExternal(token, items);
    else if (name === ".space" || name === ".align" || isListDirective(name)) this.dataDirective(name, token, items);
    else if (name === ".set") context.warnLikeMars(token, `${this.syntax.simulator} ignores \`.set\``);
    else if (/^\.(?:eqv|include|macro|end_macro)$/.test(name))
      throw new SourceError(token, `\`${name}\` must start its line`);
    else {
      const message = `${this.syntax.simulator} ignores this line, as it has no \`${token.text}\``;
      context.warnLikeMars(token, message, unknownDirectiveHint(this.syntax, name));
    }
  }

  private selectSection(name: SectionName, items: readonly Item[]): void {
    const address = items[0]?.kind === "integer" && !items[0].late ? items[0].value : undefined;
    this.context.sections.select(name, address);
    const ignored = items[address === undefined ? 0 : 1];
    const message = `${this.syntax.simulator} ignores the rest of a \`${name}\` line`;
    if (ignored) this.context.warn(ignored.token, message, "move it to the next line");
  }

  /** Venus's way to link another file. The quotes may be left out. */
  private import(directive: Token, operands: Line): void {
    const name = textOf(operands).replace(/^"(.*)"$/, "$1");
    if (!name) throw new SourceError(directive, "`.import` takes a file name, as in `.import utils.s`");
    const path = pathBeside(directive.file, name);
    if (!this.files.has(path)) this.importers.set(path, { ...operands[0], text: name });
    this.files.add(path);
  }

  private dataDirective(name: ListDirective | ".space" | ".align", token: Token, items: readonly Item[]): void {
    const { sections, extended } = this.context;
    if (!sections.inData && !extended) {
      const hint = "put `.data` on a line above it";
      throw new SourceError(token, `\`${token.text}\` is not allowed among the instructions`, hint);
    }
    if (isListDirective(name)) {
      this.list = name;
      storeList(this.context, name, items, false);
      return;
    }
    if (items.length > 1) {
      const hint = items.some(({ token: { text } }) => /^[+-]/.test(text)) ? this.syntax.extended.hint : undefined;
      throw new SourceError(items[1].token, `\`${name}\` takes one number`, hint);
    }
    const number = countOf(items[0], token, name === ".space" ? "the size of a `.space`" : "the n of `.align n`");
    if (name === ".space") sections.reserve(number, token);
    else if (number === 0) sections.autoAlign = false;
    else sections.align(2 ** Math.min(number, 31), token);
  }

  private declareGlobals(directive: Token, items: readonly Item[]): void {
    if (items.length === 0) throw new SourceError(directive, "`.globl` needs a label, as in `.globl main`");
    for (const item of items) {
      if (this.context.extended ? item.kind !== "name" : !isIdentifier(this.syntax, item)) {
        const hint = item.kind === "name" ? mnemonicAsLabelHint(this.syntax) : undefined;
        throw new SourceError(item.token, `\`.globl\` takes labels, not ${describe(item)}`, hint);
      }
      this.context.labels.declareGlobal(item.token);
    }
  }

  private declareExternal(directive: Token, items: readonly Item[]): void {
    if (items.length !== 2) throw new SourceError(directive, "`.extern` takes a label and its size in bytes");
    const size = countOf(items[1], directive, "the size of an `.extern`");
    this.context.defineExternal(items[0].token, size);
  }
}
