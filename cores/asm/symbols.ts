import { didYouMean } from "../support/suggest.ts";
import type { Diagnostics, Place } from "./diagnostics.ts";
import { addressValue, type Value } from "./expression.ts";

/** A `variable` may be given a new value further down. */
export type SymbolKind = "label" | "constant" | "variable";

export interface SymbolEntry {
  name: string;
  kind: SymbolKind;
  value: Value;
  place: Place;
}

const UNKNOWN: Value = { number: 0, known: false, usesLabel: true };

/** One pass's symbols. A name that is used before its definition takes its value from the pass before. */
export class Symbols {
  private readonly entries = new Map<string, SymbolEntry>();
  private readonly previous: ReadonlyMap<string, SymbolEntry>;
  private readonly isFirstPass: boolean;
  private readonly assumed = new Map<string, Place>();
  /** Each one is a search through all the names, so only the first few errors get one. */
  private suggestions = 20;
  private readonly ignoreCase: boolean;
  private readonly diagnostics: Diagnostics;

  constructor(ignoreCase: boolean, diagnostics: Diagnostics, previous?: Symbols) {
    this.ignoreCase = ignoreCase;
    this.diagnostics = diagnostics;
    this.previous = previous?.entries ?? new Map();
    this.isFirstPass = !previous;
  }

  /** This is the first pass and it has looked ahead, so what it produces will be thrown away. */
  get needsSecondPass(): boolean {
    return this.isFirstPass && this.assumed.size > 0;
  }

  defineLabel(name: string, address: number, place: Place): void {
    this.define(name, "label", addressValue(address), place);
  }

  define(name: string, kind: SymbolKind, value: Value, place: Place): void {
    const first = this.defined(name);
    if (first && !(first.kind === "variable" && kind === "variable")) {
      const where = first.place.file === place.file ? "" : ` of ${first.place.file}`;
      this.diagnostics.error(place, `\`${writtenName(name)}\` is already defined on line ${first.place.line}${where}`);
    } else this.entries.set(this.key(name), { name, kind, value, place });
  }

  /** Only what this pass has defined so far. */
  defined(name: string): SymbolEntry | undefined {
    return this.entries.get(this.key(name));
  }

  /** Looks ahead too, and reports nothing. */
  find(name: string, place: Place): SymbolEntry | undefined {
    const key = this.key(name);
    const entry = this.entries.get(key);
    if (entry) return entry;
    if (!this.assumed.has(key)) this.assumed.set(key, place);
    return this.previous.get(key);
  }

  /** An undefined name is reported and gives a stand-in, so that the statement keeps its size. */
  lookup(name: string, place: Place): Value {
    const entry = this.find(name, place);
    // On the first pass an unknown name is usually just further down, and another pass is certain to follow.
    if (!entry && !this.isFirstPass) {
      const names = (): string[] => Array.from(this.previous.values(), (known) => writtenName(known.name));
      const written = writtenName(name);
      this.diagnostics.error(place, `\`${written}\` is not defined`, () =>
        this.suggestions-- > 0 ? didYouMean(written, names()) : undefined,
      );
    } else if (entry && !entry.value.known && !this.defined(name)) {
      this.diagnostics.error(place, `\`${writtenName(name)}\` depends on itself, or on a name that is not defined`);
    }
    return entry?.value ?? UNKNOWN;
  }

  /** A use whose assumed value turned out wrong, so that another pass is needed. */
  unsettled(): Place | undefined {
    for (const [key, place] of this.assumed) {
      const before = this.previous.get(key)?.value;
      const now = this.entries.get(key)?.value;
      if (this.isFirstPass || before?.known !== now?.known || before?.usesLabel !== now?.usesLabel) return place;
      if (now?.known && before?.number !== now.number) return place;
    }
    return undefined;
  }

  /** Those that the user can name from outside. */
  visible(): SymbolEntry[] {
    return [...this.entries.values()].filter(({ name }) => !isPrivate(name));
  }

  private key(name: string): string {
    return this.ignoreCase ? name.toLowerCase() : name;
  }
}

/** A name that only one scope sees, such as one expansion of a macro. No source can spell it. */
export function privateName(name: string, scope: number | string): string {
  return `${name} ${scope}`;
}

export function isPrivate(name: string): boolean {
  return name.includes(" ");
}

export function writtenName(name: string): string {
  const end = name.indexOf(" ");
  return end < 0 ? name : name.slice(0, end);
}
