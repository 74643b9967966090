/** Collects a unit's functions and variables. */
import type { AddressRange, CompiledFunction, Variable } from "../../debug-info.ts";
import { Attribute, type Entry, holderOf, nameOf, numberOf, Tag, typeOf, type Unit } from "./entries.ts";
import { locationsOf, rangesOf } from "./lists.ts";
import { placeOf, type RegisterNames, type Setting } from "./places.ts";
import { TypeTable } from "./types.ts";

/** The memory of a global or static variable, and the line that defines it. */
export interface Definition {
  name: string;
  address: number;
  size: number;
  isGlobal: boolean;
  unit: Unit;
  /** An index among the paths of the unit's lines. */
  file: number;
  line: number;
}

export class Collector {
  readonly types = new TypeTable();
  readonly globals: Variable[] = [];
  /** Each one's `body` is still its address. */
  readonly functions: CompiledFunction[] = [];
  readonly definitions: Definition[] = [];
  private readonly registers: RegisterNames;

  constructor(registers: RegisterNames) {
    this.registers = registers;
  }

  collect(unit: Unit): void {
    unit.load();
    this.collectTop(unit.root);
  }

  private collectTop({ children, unit }: Entry): void {
    for (const entry of children) {
      if (entry.tag === Tag.namespace) this.collectTop(entry);
      if (entry.tag === Tag.function) this.addFunction(entry);
      if (entry.tag === Tag.variable)
        this.globals.push(...this.variable(entry, { unit, registers: this.registers }, true));
    }
  }

  /** An optimiser may cut a function into several parts. */
  private addFunction(entry: Entry): void {
    const [name, parts] = [nameOf(entry), rangesOf(entry)];
    if (name === undefined || parts.length === 0) return;
    const setting: Setting = { unit: entry.unit, registers: this.registers };
    const [base] = locationsOf(entry, Attribute.frameBase);
    if (base && !base.during) setting.frameBase = placeOf(base.expression, setting);
    const variables = this.variablesIn(entry, setting);
    variables.sort((a, b) => Number(b.parameter === true) - Number(a.parameter === true));
    const result = this.types.indexOf(typeOf(entry));
    for (const part of parts)
      this.functions.push({ ...part, name, body: part.address, variables, ...(result > 0 && { result }) });
  }

  /** A function that was inlined counts as a block. Outer blocks come first. */
  private variablesIn({ children }: Entry, setting: Setting, scope?: AddressRange[]): Variable[] {
    const own = children
      .filter(({ tag }) => tag === Tag.variable || tag === Tag.parameter)
      .flatMap((entry) =>
        this.variable(entry, setting, false).map((variable) =>
          scope ? { ...variable, scope } : entry.tag === Tag.parameter ? { ...variable, parameter: true } : variable,
        ),
      );
    const blocks = children.filter(({ tag }) => tag === Tag.block || tag === Tag.inlined);
    return [...own, ...blocks.flatMap((block) => this.variablesIn(block, setting, rangesOf(block)))];
  }

  /** None for what is only declared here. */
  private variable(entry: Entry, setting: Setting, isGlobal: boolean): Variable[] {
    const name = nameOf(entry);
    if (name === undefined || entry.values.has(Attribute.declaration)) return [];
    const type = this.types.indexOf(typeOf(entry));
    const places: Variable["places"] = locationsOf(entry, Attribute.location).flatMap(({ during, expression }) => {
      const place = placeOf(expression, setting);
      // The linker gives address 0 to what it has left out.
      if (!place || (place.kind === "address" && place.address === 0)) return [];
      return during ? { ...place, during } : place;
    });
    const value = numberOf(entry, Attribute.constant);
    if (Number.isSafeInteger(value)) places.push({ kind: "constant", value: Number(value) });

    if (places[0]?.kind === "address") {
      const source = holderOf(entry, Attribute.file);
      const file = numberOf(source, Attribute.file) ?? -1;
      const line = numberOf(holderOf(entry, Attribute.line), Attribute.line) ?? 0;
      const size = this.types.sizeOf(type);
      this.definitions.push({ name, address: places[0].address, size, isGlobal, unit: source.unit, file, line });
    }
    return [{ name, type, places }];
  }
}
