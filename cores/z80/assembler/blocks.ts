// Directives that govern other lines: conditions, macros, repeats and scopes.

import { Conditions } from "../../asm/conditions.ts";
import { SourceError } from "../../asm/diagnostics.ts";
import { type Macro, substitute } from "../../asm/macros.ts";
import type { Line, Token } from "../../asm/tokens.ts";
import type { Help } from "../../language.ts";
import { LIMITS } from "../../limits.ts";
import { type Context, MEMORY_SIZE, nameAfter, operandsOf, type Statement } from "./context.ts";
import { replaceParts, textItems } from "./rewriting.ts";

const MAX_REPEATS = 2 * MEMORY_SIZE;

const TESTS = ["if", "ifn", "ifdef", "ifndef", "ifused", "ifnused"];
const OPENERS: ReadonlySet<string> = new Set(["macro", "rept", "dup", "irp", "while", "lua"]);
export const CLOSERS: ReadonlySet<string> = new Set(["endm", "endr", "edup", "endw", "endlua"]);
export const CONDITIONALS: ReadonlySet<string> = new Set([...TESTS, "elseif", "else", "endif"]);
export const BLOCK_WORDS: ReadonlySet<string> = new Set([
  ...CONDITIONALS,
  ...OPENERS,
  ...CLOSERS,
  "exitm",
  "local",
  "proc",
  "endp",
]);

export const BLOCK_HELP: readonly Help[] = [
  {
    name: "if",
    forms: ["if condition ... elseif condition ... else ... endif"],
    summary: "Assemble lines only if a condition holds",
  },
  {
    name: "ifdef",
    forms: ["ifdef name", "ifndef name"],
    summary: "Assemble lines only if a name is defined, or is not",
  },
  {
    name: "ifused",
    forms: ["ifused name", "ifnused name"],
    summary: "Assemble lines only if a label is used, or is not",
  },
  {
    name: "macro",
    forms: ["name macro a,b ... endm", "macro name a,b ... endm"],
    summary: "Give lines a name and parameters",
  },
  { name: "rept", forms: ["rept count[,counter[,start[,step]]] ... endm"], summary: "Repeat lines" },
  { name: "dup", forms: ["dup count[,counter] ... edup"], summary: "Repeat lines" },
  { name: "irp", forms: ["irp name,item,... endm"], summary: "Repeat lines for each item" },
  { name: "while", forms: ["while condition ... endw"], summary: "Repeat lines while a condition holds" },
  { name: "exitm", forms: ["exitm"], summary: "Leave a macro or a repeat" },
  { name: "proc", forms: ["proc ... endp"], summary: "Make a scope for `local`" },
  { name: "local", forms: ["local name,..."], summary: "Make names private to this macro call, repeat or `proc`" },
];

interface Recording {
  word: string;
  opener: Statement;
  depth: number;
  body: Line[];
  dotLabels: string[];
}

export class Blocks {
  private readonly context: Context;
  private readonly conditions = new Conditions("if");
  /** How many conditions and scopes were open when each running expansion began. */
  private readonly expansions: { conditions: number; scopes: number }[] = [];
  private readonly latest = new Map<string, Macro>();
  private recording: Recording | undefined;

  constructor(context: Context) {
    this.context = context;
  }

  /** Lines are being recorded or skipped, and go to `passOver`. */
  get dormant(): boolean {
    return this.recording !== undefined || this.conditions.skipping;
  }

  get isRecording(): boolean {
    return this.recording !== undefined;
  }

  passOver(line: Line, label: Token | undefined, word: string, statement: Statement | undefined): void {
    const { recording } = this;
    if (!recording) {
      if (statement && CONDITIONALS.has(word)) this.conditional(word, statement);
      return;
    }
    if (label?.text[0] === ".") recording.dotLabels.push(label.text);
    if (OPENERS.has(word)) recording.depth++;
    if (!CLOSERS.has(word) || --recording.depth > 0) {
      recording.body.push(line);
      return;
    }
    if (label) recording.body.push([label, { ...label, kind: "symbol", text: ":", spaced: false }]);
    this.recording = undefined;
    this.play(recording);
  }

  run(word: string, statement: Statement): void {
    const { names, pass } = this.context;
    const place = statement.word;
    if (CONDITIONALS.has(word)) this.conditional(word, statement);
    else if (OPENERS.has(word)) this.recording = { word, opener: statement, depth: 1, body: [], dotLabels: [] };
    else if (word === "proc") {
      if (names.scopeDepth > 2 * LIMITS.nesting) throw new SourceError(place, "too many `proc` blocks are open");
      names.openScope();
    } else if (word === "exitm" && pass.lines.leaveExpansion()) this.leave();
    else if (word === "endp" && names.scopeDepth > 0) names.closeScopes(names.scopeDepth - 1);
    else if (word === "local" && names.scopeDepth > 0) {
      for (const args of operandsOf(statement, 1)) names.declareLocal(nameAfter({ ...statement, args }).text);
    } else throw new SourceError(place, `\`${place.text}\` is not inside a matching macro, repeat or \`proc\``);
  }

  callMacro({ word, args }: Statement): void {
    const { macros, lines } = this.context.pass;
    const values = textItems(args);
    // pasmo leaves missing arguments empty.
    const latest = this.latest.get(word.text);
    const macro = latest && values.length <= latest.parameters.length ? latest : macros.select(word, values.length);
    const filled = this.context.replacesParts ? withPartsReplaced(macro, values, word) : macro;
    lines.insert("macro", word.text, this.scoped(macros.expand(filled, values)), word);
  }

  /** sjasmplus's `.4 rlca`. */
  repeatLine(count: number, line: Line, place: Token): void {
    this.repeat(place, (turn) => (turn < count ? [line] : undefined));
  }

  finish(): void {
    const { diagnostics } = this.context.pass;
    const opener = this.recording?.opener.word;
    if (opener) diagnostics.error(opener, `this \`${opener.text}\` is never closed`, "end it with `endm`");
    else
      for (const { opener } of this.conditions.open)
        diagnostics.error(opener, `this \`${opener.text}\` has no \`endif\``);
  }

  private conditional(word: string, statement: Statement): void {
    const place = statement.word;
    const { conditions } = this;
    if (TESTS.includes(word)) conditions.begin(place, () => this.holds(word, statement));
    else if (word === "endif") conditions.end(place);
    else if (conditions.open.at(-1)?.hadElse) {
      throw new SourceError(place, `\`${place.text}\` comes after this block's \`else\``);
    } else conditions.branch(place, word === "else" ? undefined : () => this.holds("if", statement));
  }

  private holds(word: string, statement: Statement): boolean {
    const { context } = this;
    const wanted = !word.startsWith("ifn");
    if (word.endsWith("def")) return context.isDefined(nameAfter(statement)) === wanted;
    if (word.endsWith("used")) return context.names.isUsed(nameAfter(statement)) === wanted;
    return (context.condition(statement.args, statement.word).number !== 0) === wanted;
  }

  private play(recording: Recording): void {
    const { word, opener, body } = recording;
    const { context } = this;
    if (word === "macro") {
      this.defineMacro(recording);
      return;
    }
    if (word === "lua")
      throw new SourceError(opener.word, "Lua scripts are not supported", "build tables with `dup` and `=`");
    if (word === "while") {
      this.repeat(opener.word, () => (this.holds("if", opener) ? body : undefined));
      return;
    }
    const [first, ...rest] = operandsOf(opener, 1, word === "irp" ? undefined : 4);
    const bind = (name: Token, value: Line): Line[] =>
      body.map((line) => substitute(line, ({ text }) => (text === name.text ? value : undefined)));
    if (word === "irp") {
      const name = nameAfter(opener);
      this.repeat(opener.word, (turn) => (turn < rest.length ? bind(name, rest[turn]) : undefined));
      return;
    }
    const count = context.bounded(first, opener.word, "the count", 0, MAX_REPEATS);
    const counter = rest[0] && nameAfter({ ...opener, args: rest[0] });
    const [start = 0, step = 1] = rest.slice(1).map((tokens) => context.value(tokens, opener.word).number);
    this.repeat(opener.word, (turn) => {
      if (turn >= count || body.length === 0) return undefined;
      return counter
        ? bind(counter, [{ ...counter, kind: "number", text: String((start + turn * step) >>> 0) }])
        : body;
    });
  }

  private defineMacro({ opener, body, dotLabels }: Recording): void {
    const name = (opener.label ?? nameAfter(opener)).text;
    const tokens = opener.args.slice(opener.label ? 0 : 1).filter(({ text }) => text !== ",");
    const odd = tokens.find(({ kind }) => kind !== "name");
    if (odd) throw new SourceError(odd, `expected a parameter's name, found \`${odd.text}\``);
    const { dialect, signs } = this.context;
    if (!opener.label && opener.args[1]?.kind === "name")
      signs.saw("sjasmplus", "defines a macro as `macro name parameters`", opener.word);
    const locals = dialect === "pasmo" ? [] : dotLabels;
    const macro = { name, parameters: tokens.map(({ text }) => text), locals, body };
    this.context.pass.macros.define(macro);
    this.latest.set(name, macro);
  }

  private repeat(place: Token, linesOf: (turn: number) => readonly Line[] | undefined): void {
    this.context.pass.lines.insert("repeat", "", this.turns(place, linesOf), place);
  }

  /** Stops at the first turn that fails, since the rest would only fail again. */
  private *turns(place: Token, linesOf: (turn: number) => readonly Line[] | undefined): Generator<Line> {
    const { context } = this;
    const { failures } = context;
    for (let turn = 0; context.failures === failures; turn++) {
      let lines: readonly Line[] | undefined;
      context.pass.attempt(() => {
        context.pass.sources.charge(8, place);
        context.here = context.address;
        if (turn <= MAX_REPEATS) lines = linesOf(turn);
        else {
          context.failures++;
          throw new SourceError(place, `this repeats more than ${MAX_REPEATS} times`);
        }
      });
      if (!lines) return;
      yield* this.scoped(lines);
    }
  }

  private *scoped(lines: Iterable<Line>): Generator<Line> {
    const { names } = this.context;
    const scopes = names.scopeDepth;
    this.expansions.push({ conditions: this.conditions.open.length, scopes });
    names.openScope();
    yield* lines;
    this.expansions.pop();
    names.closeScopes(scopes);
  }

  private leave(): void {
    const began = this.expansions.pop();
    if (!began) return;
    this.conditions.open.splice(began.conditions);
    this.context.names.closeScopes(began.scopes);
  }
}

/** The macro with its arguments put into names such as `loop_n`. Whole names are left to its expansion. */
function withPartsReplaced(macro: Macro, values: readonly Line[], call: Token): Macro {
  const { parameters } = macro;
  if (parameters.length === 0) return macro;
  const argumentFor = (name: string): Line | undefined => values[parameters.indexOf(name)];
  const replaced = (name: Token): Line | undefined =>
    parameters.includes(name.text) ? undefined : replaceParts(name, argumentFor);
  return {
    ...macro,
    locals: macro.locals.map((text) => replaced({ ...call, text })?.[0]?.text ?? text),
    body: macro.body.map((line) => substitute(line, replaced)),
  };
}
