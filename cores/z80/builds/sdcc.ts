/** SDCC's `.map`, and the `.cdb` that `--debug` adds. Both have the linker's symbols; only the second has types. */
import type { CompiledFunction, DataType, Member, Variable } from "../../debug-info.ts";
import { fromC, type Mark, type Name, type Reader } from "./description.ts";
import { FRAME_ABOVE_IX } from "./sdcc-frames.ts";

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
  const locals = localsOf(lines, types);
  const endless = new Set<CompiledFunction>();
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
    } else if (end === undefined ? line.startsWith("F:") : end >= address) {
      const result = chain.startsWith("DF,SV") ? {} : { result: types.of(chain.slice(3)) };
      const each = { name, address, end: end ?? address, body: address, ...result, variables: locals.get(key) ?? [] };
      functions.push(each);
      if (end === undefined) endless.add(each);
    }
  }
  // A constant table has an address, but no record of its type.
  for (const [key = "", value] of addresses) {
    const [, isEnd, , name] = OBJECT.exec(key) ?? [];
    if (name && !isEnd && !name.startsWith("__")) names.push({ name, value, isLabel: true });
  }
  functions.sort((a, b) => a.address - b.address);
  // SDCC records no end for a function that removes its own arguments. Its last line is the epilogue.
  const marks = marksOf(symbols);
  let index = -1;
  for (const { address } of marks.toSorted((a, b) => a.address - b.address)) {
    while (index + 1 < functions.length && functions[index + 1].address <= address) index++;
    if (endless.has(functions[index])) functions[index].end = address;
  }
  return { names, marks, debugInfo: { types: types.all, globals, functions, frames: [] } };
};

/** `S:Lgame.twice$n$1_0$2({2}SI:S),B,1,-4` is the local `n` at IX-4. With `R` for `B`, it is in a register at times. */
const LOCAL = /^S:L[^$]*\$([^$]+)\$\d+_\d+\$(\d+)\(\{(\d{1,5})\}([^()]+)\),([BR]),\d,(-?\d{1,5})/;
const TEMPORARY = /^sloc\d+$/;
const MOST_LOCALS = 200;

interface Local {
  name: string;
  chain: string;
  size: number;
  /** From IX. Missing for one in a register. */
  offset?: number;
  parameter: boolean;
}

/** By the key of their function, whose record they follow. */
function localsOf(lines: readonly string[], types: Types): Map<string | undefined, Variable[]> {
  const byFunction = new Map<string | undefined, Local[]>();
  let current: Local[] = [];
  for (const line of lines) {
    if (line.startsWith("F:")) {
      current = [];
      byFunction.set(OBJECT.exec(line.slice(2))?.[0], current);
    }
    const [, name, block, size, chain, space, at] = LOCAL.exec(line) ?? [];
    if (!name || current.length >= MOST_LOCALS) continue;
    const offset = space === "B" ? Number(at) : undefined;
    const parameter = !TEMPORARY.test(name) && (block === "0" || (offset ?? 0) > 0);
    // SDCC lists the parameters first, but from the last to the first.
    current.splice(parameter ? 0 : current.length, 0, { name, chain, size: Number(size), offset, parameter });
  }
  const variablesOf = (all: readonly Local[]): Variable[] =>
    all
      .filter(({ name }) => !TEMPORARY.test(name))
      .map((local) => ({
        name: local.name,
        type: types.of(local.chain, local.size),
        parameter: local.parameter,
        places: placeOf(local, all),
      }));
  return new Map(Array.from(byFunction, ([key, all]) => [key, variablesOf(all)]));
}

/**
 * SDCC uses a register or a place on the stack for several values in turn, and does not say when. So only a place that
 * one variable has to itself can be trusted. A local that is no parameter is listed twice, once as a temporary.
 */
function placeOf(local: Local, all: readonly Local[]): Variable["places"] {
  const { name, offset, size, parameter } = local;
  if (offset === undefined) return [];
  const overlaps = (other: Local): boolean =>
    other.offset !== undefined && other.offset < offset + size && offset < other.offset + other.size;
  const rivals = all.filter((other) => other !== local && (other.name === name || overlaps(other)));
  const isItself = (other: Local): boolean =>
    !parameter && TEMPORARY.test(other.name) && other.offset === offset && other.size === size;
  return rivals.length <= 1 && rivals.every(isItself) ? [{ kind: "frame", offset: offset - FRAME_ABOVE_IX }] : [];
}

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
