/** Chooses what to translate, and keeps the translations for every machine that runs the same code. */
import type { Inline } from "../../inline.ts";
import * as w from "../../wasm/emitter.ts";
import type { Code } from "./code.ts";
import { translate, type Variant } from "./translator/translate.ts";
import { CHUNK_BYTES, HOT, HOT_FOR_EACH, INLINE_COST, SAMPLES, STRETCH, UNIT_CHUNKS } from "./tuning.ts";

export interface TranslatedChunk {
  module: WebAssembly.Module;
  /** By half of an instruction's offset in the chunk: 0 if the module can start there, or else how many to run before asking again. */
  toEntry: Uint8Array;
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
 * The translations of one code. A unit is one function, made of the busy chunks wherever they lie, so that a program and
 * the parts of a library that it calls are in one. It is made again when it has had to leave too much to the fast loop.
 */
export class Units {
  private readonly variant: Variant;
  private readonly translated = new Map<number, TranslatedChunk>();
  private readonly samples = new Map<number, number>();
  /** In the order in which they became busy, which puts each in its unit. */
  private readonly busy: number[] = [];
  /** The offsets that translated code has jumped to and could not go on from. True once they are dealt with. */
  private readonly wanted = new Map<number, boolean>();
  /** The numbers of the units that lack something. */
  private readonly stale = new Set<number>();
  /** The time that has been lost for want of that. */
  private heat = 0;

  constructor(variant: Variant) {
    this.variant = variant;
  }

  at(offset: number): TranslatedChunk | undefined {
    return this.translated.get(chunkOf(offset));
  }

  /** A stretch of the fast loop has ended at an offset that is not translated. Like `miss`, it is false if the host will not compile. */
  sample(code: Code, offset: number): boolean {
    const chunk = chunkOf(offset);
    const samples = (this.samples.get(chunk) ?? 0) + 1;
    this.samples.set(chunk, samples);
    if (samples === SAMPLES) this.stale.add(unitOf(this.busy.push(chunk) - 1));
    return this.warm(code);
  }

  /** Translated code has gone to an offset at which none can start. */
  miss(code: Code, offset: number): boolean {
    const isDealtWith = this.wanted.get(offset);
    if (isDealtWith) return true;
    this.wanted.set(offset, false);
    if (!this.at(offset)) return this.sample(code, offset);
    this.stale.add(unitOf(this.busy.indexOf(chunkOf(offset))));
    return this.warm(code);
  }

  private warm(code: Code): boolean {
    this.heat += STRETCH;
    let chunks = 0;
    for (const unit of this.stale) chunks += Math.min(UNIT_CHUNKS, this.busy.length - unit * UNIT_CHUNKS);
    const cost = ((HOT_FOR_EACH * chunks * CHUNK_BYTES) / 4) * (this.variant.inline ? INLINE_COST : 1);
    if (chunks === 0 || this.heat <= HOT + cost) return true;
    for (const unit of this.stale) {
      if (!this.compile(code, this.busy.slice(unit * UNIT_CHUNKS, (unit + 1) * UNIT_CHUNKS))) return false;
    }
    for (const offset of this.wanted.keys()) if (this.at(offset)) this.wanted.set(offset, true);
    this.stale.clear();
    this.heat = 0;
    return true;
  }

  private compile(code: Code, chunks: number[]): boolean {
    const ranges = chunks
      .sort((a, b) => a - b)
      .map((chunk) => ({ start: chunk * CHUNK_BYTES, end: Math.min((chunk + 1) * CHUNK_BYTES, code.size) }));
    const { bytes, blocks, entries } = translate(code, ranges, [...this.wanted.keys()], this.variant);
    const module = w.compile(bytes);
    if (!module) return false;
    for (const chunk of chunks)
      this.translated.set(chunk, { module, toEntry: new Uint8Array(CHUNK_BYTES / 2).fill(1) });
    for (const { offsets } of blocks) {
      for (const [index, offset] of offsets.entries()) {
        const distance = index > 0 || !entries.has(offset) ? Math.min(offsets.length - index, 0xff) : 0;
        (this.at(offset) as TranslatedChunk).toEntry[(offset % CHUNK_BYTES) >> 1] = distance;
      }
    }
    return true;
  }
}

export function distanceToEntry({ toEntry }: TranslatedChunk, offset: number): number {
  return toEntry[(offset % CHUNK_BYTES) >> 1];
}

function chunkOf(offset: number): number {
  return (offset / CHUNK_BYTES) | 0;
}

function unitOf(index: number): number {
  return (index / UNIT_CHUNKS) | 0;
}
