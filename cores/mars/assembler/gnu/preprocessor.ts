import { Conditions } from "../../../asm/conditions.ts";
import { FatalSourceError, SourceError } from "../../../asm/diagnostics.ts";
import { privateName } from "../../../asm/symbols.ts";
import { hasText, type Line, splitAt, type Token, textOf } from "../../../asm/tokens.ts";
import { LIMITS } from "../../../limits.ts";
import { countOf } from "../data.ts";
import { readExpressions, splitOperands } from "../expressions.ts";
import { Preprocessor } from "../preprocessor.ts";

interface Parameter {
  name: string;
  fallback: string;
  /** It takes all the arguments that are left. */
  rest: boolean;
}

const CONDITION = /^\.(?:if(?:n?def|eq|ne|[gl][te]|n?b|n?c)?|elseif|else|endif)$/;
const REPEAT = /^\.(?:rept|irp)$/;
/** On these lines `1f` is a number. */
const TAKES_FLOATS = /^(?:\.float|\.single|\.double|li\.[sd])$/i;

/** Adds what GNU as does before it assembles a line: conditions, repeats, `\name` macros and numbered labels. */
export class GnuPreprocessor extends Preprocessor {
  private readonly conditions = new Conditions(".if");
  private readonly textMacros = new Map<string, { parameters: Parameter[]; body: Line[] }>();
  /** How often each numbered label has been defined so far. */
  private readonly numbered = new Map<string, number>();
  private expansions = 0;

  override process(written: Line): Line | undefined {
    // A macro with no parameters is kept as one of MARS's, whose labels are private without the help of `\@`.
    if (this.draft) return super.process(hasText(written, "\\") ? this.filled(written, new Map([["@", ""]])) : written);
    const start = written[1]?.text === ":" ? 2 : 0;
    const word = written[start]?.text.toLowerCase() ?? "";
    const isBlock = word[0] === "." && (CONDITION.test(word) || REPEAT.test(word) || word === ".macro");
    if (isBlock && hasText(written, ";")) return written;
    const skipped = this.conditions.skipping;
    if (isBlock && CONDITION.test(word)) this.condition(word, written[start], written.slice(start + 1));
    else if (skipped) return undefined;
    else if (!this.block(word, written[start], written.slice(start + 1))) {
      const line = super.process(written);
      return line && this.nameNumberedLabels(line);
    }
    return start > 0 && !skipped ? this.nameNumberedLabels(written.slice(0, start)) : undefined;
  }

  override finish(): void {
    super.finish();
    const [open] = this.conditions.open;
    if (open) throw new SourceError(open.opener, `this \`${open.opener.text}\` has no \`.endif\``);
  }

  override isMacro(name: string): boolean {
    return this.textMacros.has(name) || super.isMacro(name);
  }

  override call(name: Token, tokens: readonly Token[]): void {
    const macro = this.textMacros.get(name.text);
    if (!macro) {
      super.call(name, tokens);
      return;
    }
    const { parameters, body } = macro;
    const values = new Map(parameters.map((each) => [each.name, each.fallback]));
    const given = argumentsOf(tokens);
    for (const [index, argument] of given.entries()) {
      const parameter = parameters[index];
      if (argument[1]?.text === "=" && values.has(argument[0].text))
        values.set(argument[0].text, textOf(argument.slice(2)));
      else if (!parameter) {
        const counts = `was given ${given.length} arguments, but takes at most ${parameters.length}`;
        throw new SourceError(name, `macro \`${name.text}\` ${counts}`);
      } else if (parameter.rest) {
        values.set(parameter.name, given.slice(index).map(textOf).join(", "));
        break;
      } else if (argument.length > 0) values.set(parameter.name, textOf(argument));
    }
    values.set("@", String(this.expansions++));
    this.context.pass.lines.insert("macro", name.text, this.expand(body, [values]), name);
  }

  private condition(word: string, token: Token, operands: Line): void {
    const holds = (): boolean => this.holds(word.replace(/^\.(?:else)?if/, ""), token, operands);
    if (word === ".endif") this.conditions.end(token);
    else if (word === ".else") this.conditions.branch(token);
    else if (word === ".elseif") this.conditions.branch(token, holds);
    else this.conditions.begin(token, holds);
  }

  /** `test` is what follows `.if` in the directive's name. */
  private holds(test: string, token: Token, operands: Line): boolean {
    if (/^n(?:def|b|c)$/.test(test)) return !this.holds(test.slice(1), token, operands);
    if (test === "def")
      return this.equivalents.has(operands[0]?.text) || this.context.labels.find(operands[0]?.text) !== undefined;
    if (test === "b") return operands.length === 0;
    if (test === "c") return new Set(splitAt(operands, ",").map(textOf)).size === 1;
    const value = this.numberOf(token, operands, -(2 ** 31));
    const results = { eq: value === 0, gt: value > 0, ge: value >= 0, lt: value < 0, le: value <= 0 };
    return results[test as keyof typeof results] ?? value !== 0;
  }

  private numberOf(directive: Token, operands: Line, least: number): number {
    const [item] = readExpressions(this.replaceEquivalents(operands), this.context);
    return countOf(item, directive, `the operand of \`${directive.text}\``, least);
  }

  /** False if the line begins no block, and is no `#define`. */
  private block(word: string, token: Token, operands: Line): boolean {
    const { lines } = this.context.pass;
    if (word === "#define") this.defineLoosely(operands);
    else if (word === ".exitm") lines.leaveExpansion();
    else if (word === ".macro" && hasGnuParameters(operands)) {
      const body = lines.readBlock(token, ".endm", nesting(/^\.macro$/i, /^\.end(?:m|_macro)$/i));
      this.textMacros.set(operands[0].text, { parameters: parametersOf(operands.slice(1)), body });
    } else if (word === ".rept" || word === ".irp") {
      const body = lines.readBlock(token, ".endr", nesting(/^\.(?:rept|irp)$/i, /^\.endr$/i));
      const [name, ...values] = argumentsOf(operands).map(textOf);
      const rounds = word === ".irp" ? values.map((value) => new Map([[name, value]])) : this.rounds(token, operands);
      lines.insert("repeat", word, this.expand(body, rounds), token);
    } else return false;
    return true;
  }

  private rounds(token: Token, operands: Line): Map<string, string>[] {
    const count = this.numberOf(token, operands, 0);
    this.context.pass.sources.charge(count, token);
    return Array(count).fill(new Map());
  }

  /** A `#define` may be a comment that happens to begin with the word, so a bad one is passed over. */
  private defineLoosely([name, ...text]: Line): void {
    if (name?.kind !== "name" || this.syntax.reserved(name) || this.syntax.isMnemonic(name.text)) return;
    if (text.length > 0 && text.every((token) => token.text !== name.text))
      this.equivalents.set(name.text, { name, text });
  }

  private *expand(body: readonly Line[], rounds: readonly ReadonlyMap<string, string>[]): Generator<Line> {
    for (const values of rounds) {
      for (const line of body) yield values.size > 0 && line.some(hasBackslash) ? this.filled(line, values) : line;
    }
  }

  /** An argument is put in as text, so it can be part of a name or a string. `\()` ends a parameter's name. */
  private filled(line: Line, values: ReadonlyMap<string, string>): Line {
    const [first] = line;
    let length = 0;
    const text = textOf(line).replace(/\\(\w+|@|\(\))/g, (written, name) => {
      const value = name === "()" ? "" : (values.get(name) ?? written);
      length += value.length;
      if (length <= LIMITS.expandedLineTokens) return value;
      throw new FatalSourceError(first, `this line expands to more than ${LIMITS.expandedLineTokens} characters`);
    });
    return this.syntax.lexer
      .tokenize(text, first.file, first.line)
      .filter(({ kind }) => kind !== "comment")
      .map((token) => ({ ...token, column: first.column }));
  }

  /** `1:` may stand many times. `1b` is the last one before, and `1f` the first one after. */
  private nameNumberedLabels(line: Line): Line {
    const isLabel = (token: Token): boolean => token.kind === "number" && /^\d+$/.test(token.text);
    const isUse = (token: Token): boolean => token.kind === "number" && /^\d+[bf]$/.test(token.text);
    let labels = 0;
    while (line[labels + 1]?.text === ":") labels += 2;
    if (labels === 0 && !line.some(isUse)) return line;
    // A line of a list such as `0:40` is a repeat, and a line with `;` comes here again in parts.
    if (line[labels]?.kind === "number" || hasText(line, ";")) return line;
    const operation = line[labels]?.text ?? "";
    // A macro's arguments are text, and are named where its body uses them.
    const keepsUses = TAKES_FLOATS.test(operation) || this.textMacros.has(operation);
    return line.map((token, at) => {
      const defines = at < labels && isLabel(token);
      if (!defines && (keepsUses || !isUse(token))) return token;
      const digits = token.text.replace(/[bf]/, "");
      const count = (this.numbered.get(digits) ?? 0) + (token.text.endsWith("b") ? 0 : 1);
      if (defines) this.numbered.set(digits, count);
      return { ...token, kind: "name", text: privateName(digits, count) };
    });
  }
}

/** MARS's parameters start with `%` or `$`, and may stand in brackets. */
function hasGnuParameters([, second, third]: Line): boolean {
  const first = second?.text === "," ? third : second;
  return first !== undefined && !/^[%$(]/.test(first.text);
}

function hasBackslash({ text }: Token): boolean {
  return text.includes("\\");
}

function nesting(opener: RegExp, closer: RegExp): (line: Line) => number {
  return ([{ text }]) => (opener.test(text) ? 1 : closer.test(text) ? -1 : 0);
}

/** Commas part them, or else spaces. */
function argumentsOf(tokens: readonly Token[]): Token[][] {
  if (hasText(tokens, ",")) return splitAt(tokens, ",");
  const parts: Token[][] = [];
  for (const run of splitOperands(tokens)) {
    run.forEach((token, at) => {
      const joined = (each: Token): boolean => each.kind === "symbol" && !"()".includes(each.text);
      const signed = token.text === "-" && run[at + 1]?.spaced === false;
      if (at === 0 || (token.spaced && (signed || !joined(token)) && !joined(run[at - 1]))) parts.push([]);
      parts[parts.length - 1].push(token);
    });
  }
  return parts;
}

/** `name`, `name=fallback`, `name:req` or `name:vararg`. */
function parametersOf(tokens: readonly Token[]): Parameter[] {
  return splitAt(tokens, ",")
    .flatMap(argumentsOf)
    .map(([name, mark, ...after]) => ({
      name: name.text,
      fallback: mark?.text === "=" ? textOf(after) : "",
      rest: after[0]?.text === "vararg",
    }));
}
