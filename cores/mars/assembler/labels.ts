import { type Diagnostics, type Place, SourceError, startOf } from "../../asm/diagnostics.ts";
import { addressValue, constant, type Value } from "../../asm/expression.ts";
import { type SymbolEntry, Symbols, writtenName } from "../../asm/symbols.ts";
import type { Token } from "../../asm/tokens.ts";
import { LIMITS } from "../../limits.ts";
import { undefinedNameHint } from "./advice.ts";
import type { Item } from "./item.ts";
import type { AssemblerSettings } from "./settings.ts";
import type { Syntax } from "./syntax.ts";

/** Finding a likely spelling means going through every label, so in a huge source only the first errors get one. */
const MOST_COMPARED = 200_000;

/** Every file has its own labels, and falls back on the global ones. */
export class Labels {
  readonly globals = new Map<string, SymbolEntry>();
  /** Those of the file that is being assembled. */
  scope: Symbols;
  private readonly scopes: Symbols[];
  private readonly diagnostics: Diagnostics;
  private readonly syntax: Syntax;
  private readonly library: AssemblerSettings["library"];
  private declared: Token[] = [];
  private compared = 0;
  private readonly predefined = new Map<string, SymbolEntry>();
  /** The constants that rest on something further down, and how to work each out. */
  private readonly waiting = new Map<Value, () => number | undefined>();
  private depth = 0;

  /** `main` holds the first file's labels, and in the end all that the user can name. */
  constructor(main: Symbols, diagnostics: Diagnostics, syntax: Syntax, settings: AssemblerSettings) {
    this.scope = main;
    this.scopes = [main];
    this.diagnostics = diagnostics;
    this.syntax = syntax;
    this.library = settings.library;
    for (const [name, number] of Object.entries(settings.predefined ?? {})) {
      this.predefined.set(name, { name, kind: "variable", value: constant(number), place: startOf("") });
    }
  }

  beginFile(): void {
    this.scope = new Symbols(false, this.diagnostics);
    this.scopes.push(this.scope);
  }

  declareGlobal(name: Token): void {
    this.declared.push(name);
  }

  /** False if the name is already global, which is not an error. */
  defineExternal(place: Token, address: number): boolean {
    if (this.globals.has(place.text)) return false;
    const value = addressValue(address);
    this.globals.set(place.text, { name: place.text, kind: "label", value, place });
    return true;
  }

  /** Defines a constant whose value is not known yet. Returns what to call once all labels are. */
  defineLate(name: Token, item: Item): () => void {
    const { scope } = this;
    const value = { number: 0, known: false, usesLabel: true };
    scope.define(name.text, "variable", value, name);
    this.waiting.set(value, () => this.numberOf(item, scope));
    return () => this.settle(value, name);
  }

  /** With `strict`, a `.globl` must stand once, in the file that has the label. */
  endFile(strict: boolean): void {
    for (const name of this.declared) {
      const entry = this.scope.defined(name.text);
      const earlier = this.globals.get(name.text);
      if (entry && !earlier) this.globals.set(name.text, entry);
      else if (entry && earlier && earlier !== entry) {
        const { line, file } = earlier.place;
        this.diagnostics.error(name, `\`${name.text}\` is already global, from line ${line} of ${file}`);
      } else if (strict && entry) this.diagnostics.error(name, `\`${name.text}\` is declared \`.globl\` twice`);
      else if (strict) {
        const message = `\`${writtenName(name.text)}\` is declared \`.globl\`, but this file has no such label`;
        this.diagnostics.error(
          name,
          message,
          `write \`${writtenName(name.text)}:\` in front of the instruction or data that it should name`,
        );
      }
    }
    this.declared = [];
  }

  find(name: string, scope = this.scope): SymbolEntry | undefined {
    return scope.defined(name) ?? this.globals.get(name) ?? this.predefined.get(name);
  }

  /** An undefined name is reported, and gives nothing. */
  numberOf(item: Item, scope: Symbols): number | undefined {
    if (item.kind !== "name") return item.late ? item.late() : item.value;
    const entry = this.find(item.token.text, scope);
    if (!entry && !this.library?.(item.token.text)) this.reportUndefined(item.token, scope);
    return entry && this.settle(entry.value, item.token).number;
  }

  /** Like `numberOf`, for a name in an expression. An undefined name abandons the expression. */
  require(name: Token, scope: Symbols): Value {
    const entry = this.find(name.text, scope);
    if (entry) return this.settle(entry.value, name);
    if (this.library?.(name.text)) return constant(0);
    this.reportUndefined(name, scope);
    throw new SourceError(name, `\`${writtenName(name.text)}\` is not defined`);
  }

  /** Adds the other files' labels to the first file's, where their names are free. */
  publish(): void {
    const [main, ...others] = this.scopes;
    for (const { name, kind, value, place } of [...this.globals.values(), ...others.flatMap((s) => s.visible())]) {
      if (!main.defined(name)) main.define(name, kind, value, place);
    }
  }

  /** The value, worked out now if it had to wait. */
  settle(value: Value, name: Token): Value {
    const work = this.waiting.get(value);
    if (!work) return value;
    if (this.depth > LIMITS.nesting)
      throw new SourceError(name, `\`${name.text}\` depends on itself, or on too many other constants`);
    this.depth++;
    try {
      value.number = work() ?? 0;
    } finally {
      this.depth--;
      value.known = true;
      this.waiting.delete(value);
    }
    return value;
  }

  private reportUndefined(place: Place, scope: Symbols): void {
    const name = writtenName(place.text);
    this.diagnostics.error(place, `\`${name}\` is not defined`, () => {
      if (/^\d/.test(name))
        return `\`${name}b\` is the last \`${name}:\` above, and \`${name}f\` is the first one below`;
      const hidden = this.scopes.map((other) => other.defined(name)).find(Boolean);
      if (hidden) return `${hidden.place.file} has this label, but needs \`.globl ${name}\` to share it`;
      if (this.compared > MOST_COMPARED) return undefined;
      const names = [...scope.visible().map((entry) => entry.name), ...this.globals.keys(), ...this.predefined.keys()];
      this.compared += names.length;
      return undefinedNameHint(this.syntax, name, names);
    });
  }
}
