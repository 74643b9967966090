import type { Pass } from "../../asm/assemble.ts";
import type { Place } from "../../asm/diagnostics.ts";
import { constant } from "../../asm/expression.ts";
import type { Token } from "../../asm/tokens.ts";
import type { MemoryLayout } from "../memory-map.ts";
import { SYNONYMS } from "./gnu/names.ts";
import { type Item, isLate } from "./item.ts";
import { Labels } from "./labels.ts";
import { Sections } from "./sections.ts";
import type { AssemblerSettings } from "./settings.ts";
import type { Syntax } from "./syntax.ts";

/** What the parts of the assembler share. No size depends on a label, so the source is read once and then patched. */
export class Context {
  readonly pass: Pass;
  readonly settings: AssemblerSettings;
  readonly syntax: Syntax;
  readonly extended: boolean;
  readonly layout: MemoryLayout;
  readonly labels: Labels;
  readonly sections: Sections;
  /** For each word of code that a macro made, by its address: the line in the macro's body. */
  readonly macroLines: Record<number, number> = {};
  private readonly patches: (() => void)[] = [];

  constructor(pass: Pass, settings: AssemblerSettings, syntax: Syntax) {
    this.pass = pass;
    this.settings = settings;
    this.syntax = syntax;
    this.extended = settings.extended;
    this.layout = settings.layout;
    this.labels = new Labels(pass.symbols, pass.diagnostics, syntax, settings);
    this.sections = new Sections(pass, settings, syntax);
  }

  /** MARS's name for a directive, or nothing if the dialect lacks it. The extended dialects have to try every one. */
  directiveOf({ text }: Token): string | undefined {
    const written = text.toLowerCase();
    return this.extended || this.syntax.directives.has(written) ? (SYNONYMS.get(written) ?? written) : undefined;
  }

  allocateCode(size: number, mnemonic: Token): number[] {
    const address = this.sections.claim(size, mnemonic, "code");
    // A typed array for each instruction would take far longer to make.
    const bytes = new Array<number>(size);
    this.pass.emit(address, bytes, "code", mnemonic);
    if (this.pass.lines.macroCall) for (let at = 0; at < size; at += 4) this.macroLines[address + at] = mnemonic.line;
    return bytes;
  }

  defineExternal(name: Token, size: number): void {
    const { labels, sections } = this;
    sections.within(".extern", () => {
      if (labels.defineExternal(name, sections.address)) sections.select(".extern", sections.address + size);
    });
  }

  defineConstant(name: Token, item: Item): void {
    const { scope } = this.labels;
    const now = item.kind === "name" ? this.labels.find(item.token.text)?.value : undefined;
    if (now?.known) scope.define(name.text, "variable", { ...now }, name);
    else if (!isLate(item))
      scope.define(name.text, "variable", { ...constant(item.value), usesLabel: item.usesLabel === true }, name);
    else this.patches.push(this.labels.defineLate(name, item));
  }

  warn(place: Place, message: string, hint?: string): void {
    this.pass.diagnostics.warn(place, message, hint);
  }

  /** For a warning that MARS gives too. Only these become errors with `warningsAreErrors`. */
  warnLikeMars(place: Place, message: string, hint?: string): void {
    if (this.settings.warningsAreErrors) this.pass.diagnostics.error(place, message, hint);
    else this.warn(place, message, hint);
  }

  /** Calls `patch` with the items' values when all labels are known, unless one of them turns out undefined. */
  later(items: readonly Item[], patch: (values: number[]) => void): void {
    const { scope } = this.labels;
    this.patches.push(() => {
      const values = items.map((item) => this.labels.numberOf(item, scope));
      if (values.every((value) => value !== undefined)) patch(values);
    });
  }

  applyPatches(): void {
    for (const patch of this.patches) this.pass.attempt(patch);
  }
}
