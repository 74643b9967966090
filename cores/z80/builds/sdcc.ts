/** SDCC's `.map`, and the `.cdb` that `--debug` adds. Both have the linker's symbols; only the second has types. */
import type { CompiledFunction, DataType, Member, Variable } from "../../debug-info.ts";
import { fromC, type Mark, type Name, type Reader } from "./description.ts";

/** `C$game.c$12$1_0$2` is line 12 of game.c. */
const C_LINE = /^C\$([^$]+)\$(\d+)\$/;
/** `G$total$0_0$0` is a global, and `Fgame$calls$0_0$0` is static in game.c. With `X` before it, a function's end. */
const OBJECT = /^(X?)(G|F[^$]*)\$([^$]+)\$/;
const MOST_DECLARATORS = 16;
const MOST_TYPES = 20_000;

function marksOf(symbols: Iterable<readonly [string, number]>): Mark[] {
  return [...symbols].flatMap(([symbol, address]): Mark[] => {
    const [, file, line] = C_LINE.exec(symbol) ?? [];
    return file ? [{ address, file, line: Number(line), kind: "code", size: "toNext" }] : [];
  });
}

export const readSdccMap: Reader = (lines) => {
  if (!lines.slice(0, 10).some((line) => line.includes("ASxxxx Linker"))) return undefined;
  // A narrow map has several on a line.
  const symbols = lines
    .flatMap((line) => line.split("|"))
    .map((part) => /^\s+([\dA-F]{4,8})\s+([A-Za-z_]\S*)/.exec(part))
    .flatMap((match) => (match ? [[match[2], Number.parseInt(match[1], 16)] as const] : []));
  const names = symbols
    .filter(([name]) => !name.includes("$"))
    .flatMap(([name, value]) => fromC({ name, value, isLabel: !/^[ls]__/.test(name) }));
  return { names, marks: marksOf(symbols) };
};

export const readCdb: Reader = (lines) => {
  if (!lines[0].startsWith("M:")) return undefined;
  const symbols = lines.flatMap((line) => {
    const [, symbol, digits] = /^L:([^:]+):([\dA-F]{1,8})$/i.exec(line) ?? [];
    return symbol ? [[symbol, Number.parseInt(digits, 16) & 0xffff] as const] : [];
  });
  const addresses = new Map(symbols.map(([symbol, address]) => [OBJECT.exec(symbol)?.[0], address]));
  const types = new Types(lines);
  const names: Name[] = [];
  const globals: Variable[] = [];
  const functions: CompiledFunction[] = [];
  for (const line of lines) {
    const [key, , , name] = (/^[SF]:/.test(line) && OBJECT.exec(line.slice(2))) || [];
    const address = key === undefined ? undefined : addresses.get(key);
    const [, size, chain] = TYPE.exec(line) ?? [];
    if (address === undefined || !name || !chain || name.startsWith("__")) continue;
    // Every file that declares a name has a record for it.
    addresses.delete(key);
    names.push({ name, value: address, isLabel: true });
    const end = addresses.get(`X${key}`);
    if (!chain.startsWith("DF,")) {
      globals.push({ name, type: types.of(chain, Number(size)), places: [{ kind: "address", address }] });
    } else if (end !== undefined && end >= address) {
      const result = chain.startsWith("DF,SV") ? {} : { result: types.of(chain.slice(3)) };
      // SDCC names a register for a local, but not while it is there, so locals are left out.
      functions.push({ name, address, end, body: address, ...result, variables: [] });
    }
  }
  functions.sort((a, b) => a.address - b.address);
  return { names, marks: marksOf(symbols), debugInfo: { types: types.all, globals, functions, frames: [] } };
};

/** `({8}DA4d,SI:U)` is 8 bytes: an array of 4 unsigned ints. */
const TYPE = /\(\{(\d{1,5})\}([^()]+)\)/;
const MEMBER = new RegExp(String.raw`\(\{(\d{1,5})\}S:S\$([^$()]+)\$[^()]*${TYPE.source}`, "g");
const INTEGERS: Readonly<Record<number, string>> = { 1: "char", 2: "int", 4: "long", 8: "long long" };
const USUAL_SIZES: Readonly<Record<string, number>> = { SC: 1, SS: 2, SI: 2, SL: 4, SF: 4, SV: 0 };

class Types {
  readonly all: DataType[] = [{ kind: "void", name: "void", size: 0 }];
  private readonly known = new Map<string, number>();
  private readonly structs = new Map<string, number>();

  constructor(lines: readonly string[]) {
    const bodies = new Map<Extract<DataType, { kind: "struct" }>, string>();
    for (const line of lines) {
      const [, tag, body] = /^T:[^$]*\$([^[]+)\[(.*)\]$/.exec(line) ?? [];
      if (!tag || this.structs.has(tag)) continue;
      const ends = [...body.matchAll(MEMBER)].map(([, offset, , size]) => Number(offset) + Number(size));
      const struct = { kind: "struct" as const, name: `struct ${tag}`, size: Math.max(0, ...ends), members: [] };
      this.structs.set(tag, this.add(struct));
      bodies.set(struct, body);
    }
    for (const [struct, body] of bodies) {
      struct.members = [...body.matchAll(MEMBER)].map(([, offset, name, size, chain]): Member => {
        const [, first, count] = /^SB(\d{1,2})\$(\d{1,2})/.exec(chain) ?? [];
        const bits = first ? { bits: { first: Number(first), count: Number(count) } } : {};
        return { name, offset: Number(offset), type: this.of(chain, Number(size)), ...bits };
      });
    }
  }

  /** The size is not known behind a pointer. */
  of(chain: string, size?: number): number {
    if (chain.split(",").length > MOST_DECLARATORS) return 0;
    const key = `${size} ${chain}`;
    const index = this.known.get(key) ?? this.make(chain, size);
    this.known.set(key, index);
    return index;
  }

  private make(chain: string, size: number | undefined): number {
    const [first] = chain.split(/[,:]/, 1);
    const rest = chain.slice(first.length + 1);
    if (first === "DF") return this.add({ kind: "function", name: "function", size: 0 });
    if (first.startsWith("DA")) {
      const count = Math.min(Math.max(Number.parseInt(first.slice(2), 10) || 0, 0), 0x10000);
      const element = this.of(rest, size && count ? Math.floor(size / count) : undefined);
      const inner = this.all[element];
      const name = inner.name.replace(/\[|$/, (bracket) => `[${count}]${bracket}`);
      return this.add({ kind: "array", name, size: size ?? count * inner.size, element, count });
    }
    if (first.startsWith("D")) {
      const target = this.of(rest);
      return this.add({ kind: "pointer", name: `${this.all[target].name} *`, size: 2, target });
    }
    if (first.startsWith("ST")) return this.structs.get(first.slice(2)) ?? 0;
    const bytes = size ?? USUAL_SIZES[first];
    if (first === "SF") return this.add({ kind: "float", name: "float", size: 4 });
    if (!INTEGERS[bytes]) return 0;
    const signed = rest === "S";
    const name = `${signed ? (bytes === 1 ? "signed " : "") : "unsigned "}${INTEGERS[bytes]}`;
    return this.add({ kind: first === "SC" ? "character" : "integer", name, size: bytes, signed });
  }

  private add(type: DataType): number {
    return this.all.length < MOST_TYPES ? this.all.push(type) - 1 : 0;
  }
}
