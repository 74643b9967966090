import { SourceError } from "../../asm/diagnostics.ts";
import { Macros, substitute } from "../../asm/macros.ts";
import { type Line, splitAt, type Token, textOf } from "../../asm/tokens.ts";
import { LIMITS } from "../../limits.ts";
import { pathBeside } from "../../support/files.ts";
import { describe, invalidItemError } from "./advice.ts";
import type { Context } from "./context.ts";
import { warnOfEncoding } from "./encoding.ts";
import type { Item } from "./item.ts";
import { isIdentifier, itemOf, readItems } from "./read-items.ts";
import type { Syntax } from "./syntax.ts";

interface Draft {
  opener: Token;
  name: string;
  parameters: string[];
  locals: string[];
  body: Line[];
}

/** `.include`, `.eqv` and macros, for one file and all that it includes. */
export class Preprocessor {
  readonly macros = new Macros(false);
  protected readonly equivalents = new Map<string, { name: Token; text: Line }>();
  private readonly included = new Map<string, Token>();
  protected draft: Draft | undefined;
  protected readonly context: Context;
  protected readonly syntax: Syntax;

  constructor(context: Context) {
    this.context = context;
    this.syntax = context.syntax;
  }

  /** The line with `.eqv` names replaced, or nothing if it has been dealt with here. */
  process(written: Line): Line | undefined {
    const start = written[1]?.text === ":" ? 2 : 0;
    const directive = this.directiveAt(written, start);
    if (directive === ".eqv" || directive === ".include") {
      if (directive === ".eqv") this.defineEquivalent(written[start], written.slice(start + 1));
      else this.include(written[start], written.slice(start + 1));
      if (start === 0) return undefined;
      if (directive === ".eqv" || this.context.extended) return this.record(written.slice(0, start));
      this.warnOfLostLabel(written[0], ".include");
      return undefined;
    }
    const line = this.replaceEquivalents(written);
    if (directive === ".macro") this.beginMacro(line[start], line.slice(start + 1));
    else if (directive === ".end_macro") this.endMacro(line, start);
    else return this.record(line);
    return directive === ".macro" && start > 0 ? line.slice(0, start) : undefined;
  }

  finish(): void {
    if (this.draft) throw new SourceError(this.draft.opener, "this macro has no `.end_macro`");
  }

  isMacro(name: string): boolean {
    return this.macros.has(name);
  }

  call(name: Token, tokens: readonly Token[]): void {
    const args = this.argumentsOf(tokens);
    if (!this.context.extended && args.some(([{ text }]) => text === "(")) {
      const hint = "pass the offset and the register as two arguments, and write `%offset(%base)` in the macro";
      throw new SourceError(name, "each argument of a macro is one token, so it cannot hold brackets", hint);
    }
    this.macros.call(this.macros.select(name, args.length), args, name, this.context.pass.lines);
  }

  private argumentsOf(tokens: readonly Token[]): Token[][] {
    const inner = tokens[0]?.text === "(" && tokens.at(-1)?.text === ")" ? tokens.slice(1, -1) : tokens;
    const items = readItems(this.syntax, inner);
    const plain = items.every(({ kind, token }) => token.kind !== "symbol" && kind !== "parameter");
    if (this.context.extended && !plain) return splitAt(inner, ",");
    if (!this.context.extended) checkItems(this.syntax, items, inner);
    return items.map(({ token }) => [token]);
  }

  private directiveAt(line: Line, at: number): string | undefined {
    if (line[at]?.text[0] !== ".") return undefined;
    const name = this.context.directiveOf(line[at]);
    // Some assemblers let `.equ` name a register.
    const last = line[line.length - 1];
    return name === ".equ" && line.length > at + 2 && this.syntax.reserved(last)?.kind === "register" ? ".eqv" : name;
  }

  private include(directive: Token, operands: Line): void {
    const [file] = operands;
    if (file?.kind !== "string") throw new SourceError(file ?? directive, '`.include` takes a file name: "file.asm"');
    const name = file.text.slice(1, -1);
    const path = pathBeside(file.file, name);
    const first = this.included.get(path);
    if (first && !this.context.extended) {
      const message = `"${name}" was already included on line ${first.line} of ${first.file}`;
      throw new SourceError(file, message, `${this.syntax.simulator} allows each file once, even through other files`);
    }
    const source = this.context.pass.lines.include(name, file);
    if (!first) warnOfEncoding(this.context, source);
    this.included.set(path, file);
  }

  private defineEquivalent(directive: Token, operands: Line): void {
    const at = operands.findIndex(({ text }) => text !== ",");
    const from = operands.findIndex(({ text }, index) => index > at && text !== ",");
    const name = operands[at];
    if (from < 0) {
      this.context.warn(directive, "this `.eqv` defines nothing", "write `.eqv NAME value`");
      return;
    }
    const text = operands.slice(from, operands.findLastIndex((token) => token.text !== ",") + 1);
    checkName(this.syntax, itemOf(this.syntax, name), "an `.eqv`");
    if (!this.context.extended) checkItems(this.syntax, readItems(this.syntax, text), text);
    if (text.some((token) => token.text === name.text)) {
      throw new SourceError(name, `\`${name.text}\` cannot stand for text that contains itself`);
    }
    const first = this.equivalents.get(name.text);
    if (first && !this.context.extended && textOf(first.text) !== textOf(text)) {
      const message = `\`${name.text}\` already stands for \`${textOf(first.text)}\`, from line ${first.name.line}`;
      throw new SourceError(name, message, "an `.eqv` cannot be changed; choose another name");
    }
    this.equivalents.set(name.text, { name, text });
  }

  protected replaceEquivalents(written: Line): Line {
    if (this.equivalents.size === 0) return written;
    let line = written;
    for (let depth = 0; line.some(({ text }) => this.equivalents.has(text)); depth++) {
      if (depth > LIMITS.nesting)
        throw new SourceError(line[0], "the `.eqv` names here refer to each other in a loop, or are nested too deeply");
      line = substitute(line, ({ text }) => this.equivalents.get(text)?.text);
      this.context.pass.sources.charge(line.length, line[0]);
    }
    return line;
  }

  private beginMacro(opener: Token, header: Line): void {
    if (this.draft) {
      const hint = `is \`.end_macro\` missing from the macro on line ${this.draft.opener.line}?`;
      throw new SourceError(opener, "a macro cannot be defined inside another", hint);
    }
    const [name, ...rest] = readItems(this.syntax, header);
    const parameters = rest.filter(({ kind }) => kind !== "(" && kind !== ")");
    // The body is taken even after a bad header, or each of its lines would be an error too.
    const title = isIdentifier(this.syntax, name) ? name.token.text : "";
    this.draft = { opener, name: title, parameters: parameters.map(({ token }) => token.text), locals: [], body: [] };
    if (!name) throw new SourceError(opener, "this macro has no name", "write `.macro name(%a, %b)`");
    checkName(this.syntax, name, "a macro");
    const bad = parameters.find(
      ({ kind, token }) => kind !== "parameter" && !(kind === "name" && /^\$./.test(token.text)),
    );
    if (bad)
      throw new SourceError(bad.token, `a macro's parameter must start with \`%\`, and ${describe(bad)} does not`);
  }

  private endMacro(line: Line, start: number): void {
    if (!this.draft) throw new SourceError(line[start], "there is no `.macro` for this `.end_macro` to end");
    if (start > 0) this.warnOfLostLabel(line[0], ".end_macro");
    this.macros.define(this.draft);
    this.draft = undefined;
    const [extra] = readItems(this.syntax, line, start + 1);
    if (extra) throw new SourceError(extra.token, "nothing may follow `.end_macro`");
  }

  private warnOfLostLabel(label: Token, directive: string): void {
    const message = `${this.syntax.simulator} ignores a label on the line of \`${directive}\``;
    this.context.warn(label, message, "move the label to the line above");
  }

  /** Keeps the line if a macro is being defined, and otherwise hands it back. */
  private record(line: Line): Line | undefined {
    if (!this.draft) return line;
    if (line[1]?.text === ":") this.draft.locals.push(line[0].text);
    // MARS refuses a bad token even in a macro that is never called.
    if (!this.context.extended) checkItems(this.syntax, readItems(this.syntax, line), line);
    this.draft.body.push(line);
    return undefined;
  }
}

export function checkItems(syntax: Syntax, items: readonly Item[], line: Line): void {
  const invalid = items.find(({ kind }) => kind === "invalid");
  if (invalid) throw invalidItemError(syntax, invalid.token, line);
}

function checkName(syntax: Syntax, item: Item, owner: string): void {
  if (isIdentifier(syntax, item)) return;
  const what = item.kind === "name" ? `the instruction \`${item.token.text.toLowerCase()}\`` : describe(item);
  const hint = item.kind === "name" ? "choose another name; writing it in capitals is not enough" : undefined;
  throw new SourceError(item.token, `${owner} cannot have the same name as ${what}`, hint);
}
