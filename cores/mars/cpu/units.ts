/** Chooses what to translate, and keeps the translations for every machine that runs the same code. */
import type { Range } from "../../cpu.ts";
import type { Inline } from "../../inline.ts";
import { compile } from "../../wasm/module.ts";
import type { Code } from "./code.ts";
import { translate, type Variant } from "./translator/translate.ts";
import { CHUNK_BYTES, HOT, HOT_FOR_EACH, INLINE_COST, STRETCH, UNIT_CHUNKS } from "./tuning.ts";

export interface Unit {
  module: WebAssembly.Module;
  chunks: Range;
}

const KEPT_PROGRAMS = 8;
const KEPT_VARIANTS = 16;

/** The one that was used last comes first. */
const programs: { isLike(code: Code): boolean; variants: Map<string, Units> }[] = [];

/** A probe's own code fits no other probe. */
const withInline = new WeakMap<Inline, Map<string, Units>>();

/** A spec starts a machine for each scenario, and all but the first find their work done. */
export function unitsFor(code: Code, variant: Variant): Units {
  const { inline, ...rest } = variant;
  const variants = inline ? (withInline.get(inline) ?? new Map()) : variantsOf(code);
  if (inline) withInline.set(inline, variants);
  const key = JSON.stringify([rest, code.stops, inline && [code.start, code.version]]);
  const units = variants.get(key) ?? new Units(variant);
  variants.delete(key);
  variants.set(key, units);
  if (variants.size > KEPT_VARIANTS) variants.delete([...variants.keys()][0]);
  return units;
}

function variantsOf(code: Code): Map<string, Units> {
  const index = programs.findIndex(({ isLike }) => isLike(code));
  const [program] = index < 0 ? [{ isLike: code.likeness(), variants: new Map() }] : programs.splice(index, 1);
  programs.unshift(program);
  programs.splice(KEPT_PROGRAMS);
  return program.variants;
}

/**
 * The translations of one code. A unit is one function, made of busy chunks in a row. Units are small, so that the engine
 * optimises only what deserves it. One is made again when it has had to leave too much to the fast loop.
 */
export class Units {
  /** In the order in which they were made. A later one takes the place of any earlier one in its chunks. */
  readonly all: Unit[] = [];
  private readonly variant: Variant;
  /** By chunk: the answers of `distanceToEntry`, for every 2 bytes. */
  private readonly translated = new Map<number, Uint8Array>();
  /** By chunk: the time that has been lost there since it was last translated. */
  private readonly heat = new Map<number, number>();
  /** The offsets that translated code has jumped to and could not go on from. True once they are dealt with. */
  private readonly wanted = new Map<number, boolean>();

  constructor(variant: Variant) {
    this.variant = variant;
  }

  /** 0 if translated code can start at an offset, or else how many to run before asking again. Nothing if there is none. */
  distanceToEntry(offset: number): number | undefined {
    return this.translated.get(chunkOf(offset))?.[(offset % CHUNK_BYTES) >> 1];
  }

  /** The fast loop runs a stretch here for want of a translation. Like `miss`, it is false if the host will not compile. */
  sample(code: Code, offset: number): boolean {
    const chunk = chunkOf(offset);
    this.heat.set(chunk, (this.heat.get(chunk) ?? 0) + STRETCH);
    const { start, end } = this.around(chunk);
    let heat = 0;
    for (let each = start; each < end; each++) heat += this.heat.get(each) ?? 0;
    const cost = ((HOT_FOR_EACH * (end - start) * CHUNK_BYTES) / 4) * (this.variant.inline ? INLINE_COST : 1);
    return heat <= HOT + cost || this.compile(code, { start, end });
  }

  /** Translated code has gone to an offset at which none can start. */
  miss(code: Code, offset: number): boolean {
    if (this.wanted.get(offset)) return true;
    this.wanted.set(offset, false);
    return this.sample(code, offset);
  }

  /** The chunks in a row that the program is known to run in. */
  private around(chunk: number): Range {
    let [start, end] = [chunk, chunk + 1];
    for (let reach = 1; reach < UNIT_CHUNKS; reach++) {
      if (end - start < UNIT_CHUNKS && this.heat.has(end)) end++;
      if (end - start < UNIT_CHUNKS && this.heat.has(start - 1)) start--;
    }
    return { start, end };
  }

  private compile(code: Code, chunks: Range): boolean {
    const range = { start: chunks.start * CHUNK_BYTES, end: Math.min(chunks.end * CHUNK_BYTES, code.size) };
    const wanted = [...this.wanted.keys()].filter((offset) => offset >= range.start && offset < range.end);
    const { bytes, blocks, entries } = translate(code, range, wanted, this.variant);
    const module = compile(bytes);
    if (!module) return false;
    this.all.push({ module, chunks });
    for (const offset of wanted) this.wanted.set(offset, true);
    for (let chunk = chunks.start; chunk < chunks.end; chunk++) {
      this.heat.set(chunk, 0);
      this.translated.set(chunk, new Uint8Array(CHUNK_BYTES / 2).fill(1));
    }
    for (const { offsets } of blocks) {
      for (const [index, offset] of offsets.entries()) {
        const distance = index > 0 || !entries.has(offset) ? Math.min(offsets.length - index, 0xff) : 0;
        (this.translated.get(chunkOf(offset)) as Uint8Array)[(offset % CHUNK_BYTES) >> 1] = distance;
      }
    }
    return true;
  }
}

function chunkOf(offset: number): number {
  return (offset / CHUNK_BYTES) | 0;
}
