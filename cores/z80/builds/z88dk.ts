/** z88dk's `.map`: `name = $8000 ; addr, public, , module, section, file:line`. */
import { fromC, type Mark, type Name, type Reader } from "./description.ts";

const ROW = /^(\S+)\s*= \$([\da-f]{1,8}) ; (addr|const),(.*)$/i;

export const readZ88dkMap: Reader = (lines) => {
  const names: Name[] = [];
  const marks: Mark[] = [];
  for (const row of lines) {
    const [, name, digits, type, rest] = ROW.exec(row) ?? [];
    if (!name || name.startsWith("__CDBINFO__")) continue;
    const [, , , section = "", location = ""] = rest.split(",").map((field) => field.trim());
    const value = Number.parseInt(digits, 16);
    const isLabel = type === "addr";
    // A bank's number stands above the address.
    const place = isLabel
      ? { value: value & 0xffff, bank: value > 0xffff ? (value >>> 16) & 7 : undefined }
      : { value };
    const isLine = /^__(?:C|ASM)_LINE_/.test(name);
    if (!isLine) names.push(...fromC({ name, isLabel, ...place }));
    // A place in C may read `game.c::main::1::3:10`.
    const line = Number(location.slice(location.lastIndexOf(":") + 1));
    const file = location.slice(0, location.lastIndexOf(":")).split("::", 1)[0];
    if (!isLabel || !file || (!isLine && /^(?:bss|data|rodata)/i.test(section))) continue;
    const size = name.startsWith("__C_LINE_") ? "toNext" : "instruction";
    marks.push({ address: place.value, bank: place.bank, file, line, kind: "code", size });
  }
  // The compiler's own labels lie within C lines, and must not cut them short.
  const inC = new Set(marks.filter(({ size }) => size === "toNext").map(({ file }) => file));
  for (const mark of marks) if (inC.has(mark.file)) mark.size = "toNext";
  return names.length + marks.length > 0 ? { names, marks } : undefined;
};
