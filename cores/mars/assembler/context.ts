import type { Pass } from "../../asm/assemble.ts";
import type { Place } from "../../asm/diagnostics.ts";
import { LAYOUTS, type MemoryLayout } from "../memory-map.ts";
import type { Item } from "./item.ts";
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
  private readonly patches: (() => void)[] = [];

  constructor(pass: Pass, settings: AssemblerSettings, syntax: Syntax) {
    this.pass = pass;
    this.settings = settings;
    this.syntax = syntax;
    this.extended = settings.dialect === "extended";
    this.layout = LAYOUTS[settings.layout];
    this.labels = new Labels(pass.symbols, pass.diagnostics, syntax);
    this.sections = new Sections(pass, this.layout);
  }

  warn(place: Place, message: string, hint?: string): void {
    this.pass.diagnostics.warn(place, message, hint);
  }

  /** For what MARS warns of too. */
  warnLikeMars(place: Place, message: string, hint?: string): void {
    if (this.settings.warningsAreErrors) this.pass.diagnostics.error(place, message, hint);
    else this.warn(place, message, hint);
  }

  /** Calls `patch` with the items' values when all labels are known, unless one of them turns out undefined. */
  later(items: readonly Item[], patch: (values: number[]) => void): void {
    const { scope } = this.labels;
    this.patches.push(() => {
      const values = items.map((item) => this.labels.valueOf(item, scope));
      if (values.every((value) => value !== undefined)) patch(values);
    });
  }

  applyPatches(): void {
    for (const patch of this.patches) this.pass.attempt(patch);
  }
}
