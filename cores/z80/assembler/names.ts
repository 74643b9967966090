import type { Pass } from "../../asm/assemble.ts";
import type { Place } from "../../asm/diagnostics.ts";
import { constant, type Value } from "../../asm/expression.ts";
import { isPrivate, privateName, type SymbolKind } from "../../asm/symbols.ts";
import type { Token } from "../../asm/tokens.ts";
import type { Reading, Signs } from "./dialect.ts";

/** What `sizeof` measures: from a label to the next one of the same or a higher rank. */
interface Extent {
  start: number;
  end: number | undefined;
}

/** Turns names as written into symbols: modules, `.local` labels, numbered labels and pasmo's `local`. */
export class Names {
  readonly modules: string[] = [];
  /** Every name that an expression has used so far, as written. */
  readonly mentioned = new Set<string>();
  /** The full name of each `.local` label; undefined if several share the spelling. */
  readonly dotted = new Map<string, string | undefined>();
  private readonly earlierDotted: Names["dotted"] | undefined;
  private readonly scopes: Map<string, string>[] = [];
  private readonly numbered = new Map<number, number>();
  private readonly usageAsked = new Map<string, Place>();
  private readonly pass: Pass;
  private readonly reading: Reading;
  private readonly signs: Signs;
  private readonly extents = new Map<string, Extent>();
  /** The extents of the last label and of the last `.local` label. */
  private openExtent: Extent | undefined;
  private openLocalExtent: Extent | undefined;
  private readonly locations = new Map<string, { page: number; bank: number | undefined }>();
  private readonly sizesAsked = new Map<string, Place>();
  private readonly pagesAsked = new Map<string, Place>();
  /** Counts the things that end the scope of `_name` labels. */
  private autoScope = 0;
  private parent = "_";
  private localCount = 0;

  constructor(pass: Pass, reading: Reading, signs: Signs, previous?: Names) {
    this.reading = reading;
    this.signs = signs;
    this.pass = pass;
    this.earlierDotted = previous?.dotted;
  }

  /** Returns the full name. */
  define(token: Token, kind: SymbolKind, value: Value): string {
    const name = token.kind === "number" ? this.nextNumbered(Number(token.text)) : this.qualify(token.text);
    if (token.text[0] !== "_") this.autoScope++;
    else if (kind !== "variable" && !this.reading.autoLocal && this.pass.symbols.defined(name)) {
      this.signs.autoLocal ??= { what: `defines \`${token.text}\` more than once`, place: token };
    }
    if (token.kind === "name" && !isPrivate(name)) {
      if (kind === "label") this.beginExtent(name, token.text[0] === ".", value.number);
      if (token.text[0] === ".") {
        const shared = this.dotted.has(token.text) && this.dotted.get(token.text) !== name;
        this.dotted.set(token.text, shared ? undefined : name);
      } else if (kind !== "variable") this.parent = name;
    }
    this.pass.symbols.define(name, kind, value, token);
    return name;
  }

  lookup(token: Token): Value {
    this.mentioned.add(token.text);
    return this.pass.symbols.lookup(this.resolve(token), token);
  }

  /** Further down counts too. */
  exists(token: Token): boolean {
    return this.pass.symbols.find(this.resolve(token), token) !== undefined;
  }

  definedSoFar(token: Token): boolean {
    const { symbols } = this.pass;
    return (symbols.defined(this.qualify(token.text)) ?? symbols.defined(token.text)) !== undefined;
  }

  /** `1B` is the nearest `1` above, and `1F` the nearest below. Undefined if there is none above. */
  lookupNumbered(label: number, forward: boolean, place: Place): Value | undefined {
    const count = this.numbered.get(label) ?? 0;
    if (!forward && count === 0) return undefined;
    return this.pass.symbols.lookup(privateName(String(label), forward ? count + 1 : count), place);
  }

  /** Whether any expression uses the name. The answer is a hidden symbol, so that passes repeat until it settles. */
  isUsed(token: Token): boolean {
    this.usageAsked.set(token.text, token);
    return this.pass.symbols.find(privateName(token.text, "used"), token) !== undefined;
  }

  /** A struct's size, or the bytes that follow a label. */
  sizeOf(token: Token): Value {
    const name = this.resolve(token);
    const value = this.lookup(token);
    if (this.pass.symbols.find(name, token)?.kind !== "label") return value;
    this.sizesAsked.set(name, token);
    return this.pass.symbols.lookup(privateName(name, "size"), token);
  }

  endExtents(address: number, onlyLocal = false): void {
    if (this.openLocalExtent) this.openLocalExtent.end ??= address;
    if (this.openExtent && !onlyLocal) this.openExtent.end ??= address;
  }

  locate(name: string, page: number, bank: number | undefined): void {
    this.locations.set(name, { page, bank });
  }

  pageOf(token: Token): Value {
    const name = this.resolve(token);
    this.mentioned.add(token.text);
    this.pagesAsked.set(name, token);
    return this.pass.symbols.lookup(privateName(name, "page"), token);
  }

  banks(): Record<string, number> {
    const visible = [...this.locations].filter(([name]) => !isPrivate(name));
    return Object.fromEntries(visible.flatMap(([name, { bank }]) => (bank === undefined ? [] : [[name, bank]])));
  }

  /** Keeps the answers that only the end of a pass can give, for the next pass to find. */
  recordAnswers(pageAt: (address: number) => number | undefined): void {
    const { symbols } = this.pass;
    for (const [name, place] of this.sizesAsked) {
      const { start = 0, end = start } = this.extents.get(name) ?? {};
      symbols.define(privateName(name, "size"), "variable", constant(end - start), place);
    }
    for (const [name, place] of this.pagesAsked) {
      const entry = symbols.defined(name);
      const page = this.locations.get(name)?.page ?? (entry && pageAt(entry.value.number));
      if (page !== undefined) symbols.define(privateName(name, "page"), "variable", constant(page), place);
    }
    for (const [name, place] of this.usageAsked) {
      if (this.mentioned.has(name)) this.pass.symbols.define(privateName(name, "used"), "variable", constant(1), place);
    }
  }

  get scopeDepth(): number {
    return this.scopes.length;
  }

  openScope(): void {
    this.autoScope++;
    this.scopes.push(new Map());
  }

  closeScopes(depth: number): void {
    this.autoScope++;
    this.scopes.length = Math.min(depth, this.scopes.length);
  }

  declareLocal(name: string): void {
    this.scopes.at(-1)?.set(name, privateName(name, `local${++this.localCount}`));
  }

  private beginExtent(name: string, isLocal: boolean, start: number): void {
    this.endExtents(start, isLocal);
    const extent = { start, end: undefined };
    this.extents.set(name, extent);
    if (isLocal) this.openLocalExtent = extent;
    else this.openExtent = extent;
  }

  private nextNumbered(label: number): string {
    const count = (this.numbered.get(label) ?? 0) + 1;
    this.numbered.set(label, count);
    return privateName(String(label), count);
  }

  private qualify(name: string): string {
    for (let depth = this.scopes.length - 1; depth >= 0; depth--) {
      const local = this.scopes[depth].get(name);
      if (local) return local;
    }
    if (name[0] === "_" && this.reading.autoLocal) return privateName(name, `auto${this.autoScope}`);
    if (this.reading.dialect === "pasmo") return name.replaceAll("$", "");
    if (name[0] === "@") return name.slice(1);
    if (name[0] === ".") return isPrivate(name) ? name : this.parent + name;
    return this.modules.length > 0 ? `${this.modules.join(".")}.${name}` : name;
  }

  private resolve(token: Token): string {
    const { symbols } = this.pass;
    const name = this.qualify(token.text);
    if (name === token.text || token.text[0] === "@" || symbols.find(name, token)) return name;
    // To pasmo a leading dot means nothing, so such a label can be used from anywhere.
    if (token.text[0] === ".") return this.earlierDotted?.get(token.text) ?? name;
    for (let depth = this.modules.length - 1; depth > 0; depth--) {
      const outer = `${this.modules.slice(0, depth).join(".")}.${token.text}`;
      if (symbols.find(outer, token)) return outer;
    }
    return token.text;
  }
}
