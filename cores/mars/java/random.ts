const HALF = 2 ** 24;
const MULTIPLIER_HIGH = 0x5de;
const MULTIPLIER_LOW = 0xece66d;

/** The generator of `java.util.Random`: a 48-bit linear congruence, which MARS's random syscalls expose. */
export class JavaRandom {
  /** 48 bits. */
  state: number;

  constructor(state: number) {
    this.state = state;
  }

  /** As `new Random(seed)` for a signed 32-bit seed. */
  static seeded(seed: number): JavaRandom {
    const high = ((seed >> 24) ^ MULTIPLIER_HIGH) & (HALF - 1);
    const low = (seed ^ MULTIPLIER_LOW) & (HALF - 1);
    return new JavaRandom(high * HALF + low);
  }

  /** One of a machine's streams. The inputs are mixed, because Java seeds that are close give similar first values. */
  static derived(seed: number, stream: number): JavaRandom {
    return JavaRandom.seeded(stir(stir(seed) + stream));
  }

  nextInt(): number {
    return this.next(32) | 0;
  }

  /** From 0 up to but excluding a positive bound. */
  nextBelow(bound: number): number {
    if ((bound & (bound - 1)) === 0) return Math.floor(this.next(31) / (2 ** 31 / bound));
    for (;;) {
      const bits = this.next(31);
      const value = bits % bound;
      if (bits - value + bound - 1 < 2 ** 31) return value;
    }
  }

  nextFloat(): number {
    return this.next(24) / 2 ** 24;
  }

  nextDouble(): number {
    return (this.next(26) * 2 ** 27 + this.next(27)) / 2 ** 53;
  }

  /** Multiplies in 24-bit halves, so that every product is exact in a double. */
  private next(bits: number): number {
    const low = this.state % HALF;
    const high = (this.state - low) / HALF;
    const crossed = (high * MULTIPLIER_LOW + low * MULTIPLIER_HIGH) % HALF;
    this.state = (crossed * HALF + low * MULTIPLIER_LOW + 11) % 2 ** 48;
    return Math.floor(this.state / 2 ** (48 - bits));
  }
}

function stir(value: number): number {
  let bits = value + 0x9e3779b9;
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return bits ^ (bits >>> 16);
}
