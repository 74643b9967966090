/** Chooses what to translate, and keeps the translations for every machine that runs the same code. */
import type { Range } from "../../cpu.ts";
import type { Inline } from "../../inline.ts";
import { compile } from "../../wasm/module.ts";
import type { Code } from "./code.ts";
import { Op } from "./decoded.ts";
import { instructionsIn, type Plan } from "./translator/blocks.ts";
import { translate, type Variant } from "./translator/translate.ts";
import { tuning } from "./tuning.ts";

export interface Unit {
  module: WebAssembly.Module;
  chunks: Range;
}

interface Chunk {
  /** How often it has been translated. */
  times: number;
  /** The answers of `distanceToEntry`, for every 2 bytes. */
  distances: Uint8Array;
}

const LEFT_OUT = 0xff;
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
  const key = JSON.stringify([rest, tuning, code.stops, inline && [code.start, code.version]]);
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
  private readonly translated = new Map<number, Chunk>();
  /** By chunk: the time that has been lost there since it was last translated. */
  private readonly heat = new Map<number, number>();
  /** All that has been lost, anywhere. */
  private lost = 0;
  /** See `Plan`. */
  private readonly wanted = new Set<number>();

  constructor(variant: Variant) {
    this.variant = variant;
  }

  /** 0 if translated code can start at an offset, or else how many to run before asking again. Nothing if there is none. */
  distanceToEntry(offset: number): number | undefined {
    const distance = this.translated.get(chunkOf(offset))?.distances[(offset % tuning.chunkBytes) >> 1];
    return distance === LEFT_OUT ? undefined : distance;
  }

  /** The fast loop runs a stretch here for want of a translation. Like `miss`, it is false if the host will not compile. */
  sample(code: Code, offset: number): boolean {
    const chunk = chunkOf(offset);
    this.heat.set(chunk, (this.heat.get(chunk) ?? 0) + tuning.stretch);
    this.lost += tuning.stretch;
    const chunks = this.around(chunk);
    let heat = 0;
    for (let each = chunks.start; each < chunks.end; each++) heat += this.heat.get(each) ?? 0;
    const before = this.translated.get(chunk)?.times ?? 0;
    return heat <= this.price(chunks, before) || this.compile(code, chunks, before);
  }

  /** Translated code could not go on from an offset. */
  miss(code: Code, offset: number): boolean {
    this.wanted.add(offset);
    return this.sample(code, offset);
  }

  /** The heat that pays for translating. It doubles each time, since some code is no better off afterwards. */
  private price({ start, end }: Range, timesBefore: number): number {
    const instructions = ((end - start) * tuning.chunkBytes) / 4;
    const price = tuning.hot + tuning.hotForEach * instructions * (this.variant.inline ? tuning.inlineCost : 1);
    if (timesBefore > 0) return price * 2 ** (timesBefore - 1);
    return this.lost > tuning.longRun ? price / tuning.longRunDiscount : price;
  }

  /** The chunks in a row that the program is known to run in. */
  private around(chunk: number): Range {
    let [start, end] = [chunk, chunk + 1];
    for (let reach = 1; reach < tuning.unitChunks; reach++) {
      if (end - start < tuning.unitChunks && this.heat.has(end)) end++;
      if (end - start < tuning.unitChunks && this.heat.has(start - 1)) start--;
    }
    return { start, end };
  }

  private compile(code: Code, chunks: Range, timesBefore: number): boolean {
    // A small program will soon run all of its code, and translating it twice would cost more than leaving some out saves.
    const isSmall = code.size <= tuning.unitChunks * tuning.chunkBytes;
    const plan = this.plan(code, chunks, isSmall ? code.size : tuning.unmetKept * 4 ** timesBefore);
    if (plan.offsets.length === 0) return true;
    const { bytes, blocks, entries } = translate(code, plan, this.variant);
    const module = compile(bytes);
    if (!module) return false;
    this.all.push({ module, chunks });
    for (let chunk = chunks.start; chunk < chunks.end; chunk++) {
      this.heat.set(chunk, 0);
      this.translated.set(chunk, {
        times: timesBefore + 1,
        distances: new Uint8Array(tuning.chunkBytes / 2).fill(LEFT_OUT),
      });
    }
    for (const { offsets } of blocks) {
      let distance = 0;
      for (const offset of offsets.toReversed()) {
        distance = code.opAt(offset) >= Op.beq ? 1 : Math.min(distance + 1, LEFT_OUT - 1);
        const { distances } = this.translated.get(chunkOf(offset)) as Chunk;
        distances[(offset % tuning.chunkBytes) >> 1] = entries.has(offset) ? 0 : distance;
      }
    }
    return true;
  }

  /** It takes what has run, on this machine or on one that had these units before, and short gaps in that. */
  private plan(code: Code, chunks: Range, unmetKept: number): Plan {
    const range = { start: chunks.start * tuning.chunkBytes, end: Math.min(chunks.end * tuning.chunkBytes, code.size) };
    const offsets: number[] = [];
    const gap: number[] = [];
    const closeGap = (): void => {
      if (gap.length <= unmetKept) offsets.push(...gap);
      gap.length = 0;
    };
    for (const offset of instructionsIn(code, range)) {
      const hasRun = code.hasMet(offset) || this.distanceToEntry(offset) !== undefined;
      if (hasRun) closeGap();
      (hasRun ? offsets : gap).push(offset);
    }
    closeGap();
    const targets = offsets.filter((offset) => code.hasJumpedTo(offset) || this.distanceToEntry(offset) === 0);
    return { offsets, targets, wanted: offsets.filter((offset) => this.wanted.has(offset)) };
  }
}

function chunkOf(offset: number): number {
  return (offset / tuning.chunkBytes) | 0;
}
