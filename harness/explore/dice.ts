/** Stirs a number into a 32-bit hash. */
export function mix(hash: number, value: number): number {
  const first = Math.imul(Math.imul(hash, 0x9e3779b1) + value + 1, 0x85ebca6b);
  const second = Math.imul(first ^ (first >>> 15), 0xc2b2ae35);
  return second ^ (second >>> 16);
}

export function hashText(text: string, start = 0): number {
  let hash = start;
  for (let at = 0; at < text.length; at++) hash = mix(hash, text.charCodeAt(at));
  return hash;
}

/** All of a search's chance. */
export class Dice {
  private readonly seed: number;
  private rolls = 0;

  constructor(seed: number) {
    this.seed = mix(0, seed);
  }

  /** From 0 up to, but not including, 1. */
  fraction(): number {
    return (mix(this.seed, this.rolls++ | 0) >>> 0) / 2 ** 32;
  }

  chance(probability: number): boolean {
    return this.fraction() < probability;
  }

  below(limit: number): number {
    return Math.floor(this.fraction() * limit);
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)];
  }

  pickByWeight<Item>(items: readonly Item[], weightOf: (item: Item, index: number) => number): Item {
    const weights = items.map(weightOf);
    let left = this.fraction() * weights.reduce((sum, weight) => sum + weight, 0);
    for (const [index, weight] of weights.entries()) {
      left -= weight;
      if (left < 0) return items[index];
    }
    return items[0];
  }
}

const SEEN_BITS = 26;

/** A set of hashes in a fixed 8 MB. Now and then it takes a new one for an old one. */
export class SeenHashes {
  private readonly bits = new Uint8Array(2 ** (SEEN_BITS - 3));

  /** True if it was not there yet. */
  add(hash: number): boolean {
    const [at, bit] = [hash >>> (35 - SEEN_BITS), 1 << (hash & 7)];
    const isNew = (this.bits[at] & bit) === 0;
    this.bits[at] |= bit;
    return isNew;
  }
}
