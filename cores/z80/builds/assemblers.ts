/** The files of sjasmplus (`--sld`, `--lst`, `--sym`) and of pasmo (its third argument). */
import type { Mark, Name, Reader } from "./description.ts";

/** Each row is: file, line, defining file, defining line, page, value, type, data. */
export const readSld: Reader = (lines) => {
  if (!lines[0].startsWith("|SLD.data.version|")) return undefined;
  const names: Name[] = [];
  const marks: Mark[] = [];
  let hasBanks = false;
  for (const row of lines) {
    const [file, line, , , page, written, type, data = ""] = row.split("|");
    const value = Number(written);
    const bank = hasBanks && /^[0-7]$/.test(page) ? Number(page) : undefined;
    if (!file || !Number.isInteger(value)) continue;
    if (type === "Z") hasBanks = /pages\.size:16384,pages\.count:(?!4\b)/.test(data);
    else if (type === "T") {
      marks.push({ address: value, bank, file, line: Number.parseInt(line, 10), kind: "code", size: "instruction" });
    } else if (type === "L") {
      const parts = data.split(",");
      const traits = parts.slice(3);
      if (traits.includes("+module") || traits.includes("+endmod")) continue;
      const isLabel = !traits.includes("+equ") && !traits.includes("+struct_def");
      names.push({ name: parts.slice(0, 3).filter(Boolean).join("."), value, isLabel, bank });
    }
  }
  return { names, marks };
};

/** `name: EQU 0x00008000`, or pasmo's `name EQU 08000H`. pasmo's locals are numbers, and are left out. */
export const readEquates: Reader = (lines) => {
  const names = lines.flatMap((line): Name[] => {
    const [, name, prefixed, suffixed] =
      /^([^\s\d:][^\s:]*):?\s+EQU\s+(?:(?:0x|[#$])([\da-f]{1,8})|([\da-f]{1,9})H)$/i.exec(line) ?? [];
    return name ? [{ name, value: Number.parseInt(prefixed ?? suffixed, 16) | 0 }] : [];
  });
  return names.length > 0 ? { names, marks: [] } : undefined;
};

/** The line's number, a `+` for each include, the address, 13 columns for bytes and a sign, and then the source. */
const LISTED = /^ *(\d{1,9})[+ ]+([\dA-F]{4})(?: (.{0,13})(.*))?$/;
const DATA_WORDS =
  /^\S*\s+\.?(?:d[bwsmdzchg]|d24|def[bwsmdhg]|byte|d?word|block|hex|abyte[cz]?|inc(?:bin|hob)|align)\b/i;

export const readListing: Reader = (lines) => {
  if (!lines[0].startsWith("# file opened: ")) return undefined;
  const files: string[] = [];
  const labels = new ListedLabels();
  const marks: (Mark & { size: number })[] = [];
  for (const text of lines) {
    if (text.startsWith("# file opened: ")) files.push(text.slice("# file opened: ".length));
    else if (text.startsWith("# file closed: ")) files.pop();
    const [, line, digits, field = "", source = ""] = LISTED.exec(text) ?? [];
    const file = files.at(-1);
    if (!line || !file || field.startsWith("~")) continue;
    const address = Number.parseInt(digits, 16);
    if (!field.endsWith(">")) labels.read(source, address);
    const size = field.match(/\b[\dA-F]{2}\b/g)?.length ?? 0;
    const last = marks.at(-1);
    if (size === 0) continue;
    if (source === "" && last) last.size += size;
    else marks.push({ address, size, file, line: Number(line), kind: DATA_WORDS.test(source) ? "data" : "code" });
  }
  return { names: labels.names, marks };
};

const MOST_MODULES = 8;

/** A listing has labels only as the source writes them. */
class ListedLabels {
  readonly names: Name[] = [];
  private readonly modules: string[] = [];
  private parent = "_";
  private inStruct = false;

  read(source: string, value: number): void {
    const [, label, word = "", operand] = /^([a-z_.@][\w.@?!#]*)?:?\s*(=|[\w.]+)?\s*([\w.]*)/i.exec(source) ?? [];
    const directive = word.toLowerCase();
    const isAddress = label && !this.inStruct && !["equ", "defl", "=", "macro"].includes(directive);
    if (isAddress && label[0] !== ".")
      this.parent = label[0] === "@" ? label.slice(1) : [...this.modules, label].join(".");
    if (isAddress)
      this.names.push({ name: label[0] === "." ? this.parent + label : this.parent, value, isLabel: true });
    if (directive === "module" && this.modules.length < MOST_MODULES) this.modules.push(operand);
    else if (directive === "endmodule" || directive === "endmod") this.modules.pop();
    else if (directive === "struct" || directive === "ends") this.inStruct = directive === "struct";
  }
}
