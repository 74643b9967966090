/** The lists that say which code an entry covers, and where a variable is during each stretch of code. */
import type { AddressRange } from "../../debug-info.ts";
import { type Cursor, Unreadable } from "../cursor.ts";
import { Attribute, type Entry, numberOf, type Unit, type Value } from "./entries.ts";

export interface Stretch {
  /** Without it, everywhere. */
  during?: AddressRange;
  expression: Cursor;
}

/** The kinds of item in DWARF 5's two lists, by code. */
const COMMON_ITEMS = ["end", "baseIndex", "twoIndices", "indexAndLength", "twoOffsets"] as const;
const RANGE_ITEMS = [...COMMON_ITEMS, "base", "twoAddresses", "addressAndLength"] as const;
const LOCATION_ITEMS = [...COMMON_ITEMS, "everywhere", "base", "twoAddresses", "addressAndLength", "views"] as const;
const NEW_BASE = 0xffffffff;
const ITEM_COST = 16;

export function rangesOf(entry: Entry): AddressRange[] {
  const list = entry.values.get(Attribute.ranges);
  if (list) return readList(entry.unit, list, false).flatMap(({ during }) => during ?? []);
  const [address, high] = [numberOf(entry, Attribute.lowPc), numberOf(entry, Attribute.highPc)];
  if (address === undefined || high === undefined) return [];
  return [{ address, end: entry.values.get(Attribute.highPc)?.kind === "number" ? address + high : high }];
}

export function locationsOf({ values, unit }: Entry, attribute: number): Stretch[] {
  const value = values.get(attribute);
  if (!value) return [];
  return value.kind === "block" ? [{ expression: value.bytes.from(0) }] : readList(unit, value, true);
}

function readList(unit: Unit, value: Value, ofLocations: boolean): Stretch[] {
  if (value.kind !== "number" && value.kind !== "listIndex") return [];
  const [old, section, base] = ofLocations
    ? ["loc", "loclists", Attribute.locationsBase]
    : ["ranges", "rnglists", Attribute.rangesBase];
  let offset = value.number;
  if (value.kind === "listIndex") offset = (numberOf(unit.root, base) ?? 0) + unit.item(section, base, value.number);
  const [name, read] = unit.version < 5 ? [old, readOldItems] : [section, readItems];
  const items = read(unit.dwarf.section(name, offset), unit, ofLocations);
  return items.filter(({ during }) => !during || during.address < during.end);
}

/** As before DWARF 5. */
function readOldItems(cursor: Cursor, unit: Unit, ofLocations: boolean): Stretch[] {
  const items: Stretch[] = [];
  for (let base = numberOf(unit.root, Attribute.lowPc) ?? 0; ; cursor.allowance.spend(ITEM_COST)) {
    const [first, last] = [cursor.word(), cursor.word()];
    if (first === 0 && last === 0) return items;
    if (first === NEW_BASE) base = last;
    else {
      const expression = cursor.part(ofLocations ? cursor.unsigned(2) : 0);
      items.push({ during: { address: base + first, end: base + last }, expression });
    }
  }
}

function readItems(cursor: Cursor, unit: Unit, ofLocations: boolean): Stretch[] {
  const items: Stretch[] = [];
  const indexed = (): number => unit.address(cursor.varying());
  const add = (during?: AddressRange): void => {
    items.push({ during, expression: cursor.part(ofLocations ? cursor.varying() : 0) });
  };
  const addWithLength = (address: number): void => add({ address, end: address + cursor.varying() });
  for (let base = numberOf(unit.root, Attribute.lowPc) ?? 0; ; cursor.allowance.spend(ITEM_COST)) {
    // biome-ignore format: one kind to a line
    switch ((ofLocations ? LOCATION_ITEMS : RANGE_ITEMS)[cursor.byte()]) {
      case "end": return items;
      case "base": base = cursor.word(); break;
      case "baseIndex": base = indexed(); break;
      case "twoIndices": add({ address: indexed(), end: indexed() }); break;
      case "twoOffsets": add({ address: base + cursor.varying(), end: base + cursor.varying() }); break;
      case "twoAddresses": add({ address: cursor.word(), end: cursor.word() }); break;
      case "indexAndLength": addWithLength(indexed()); break;
      case "addressAndLength": addWithLength(cursor.word()); break;
      case "everywhere": add(); break;
      case "views": cursor.varying(); cursor.varying(); break;
      default: throw new Unreadable("has a damaged list");
    }
  }
}
