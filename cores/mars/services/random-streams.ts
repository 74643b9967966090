import { JavaRandom } from "../java/random.ts";

/** Programs often leave junk in `$a0`, and so name a new generator for each number. Past this many, they share one. */
const MOST_STREAMS = 1024;
/** No register can hold this number. */
const SHARED_STREAM = 2 ** 32 + 0x5eed;

/** The generators of syscalls 40 to 44, by number. One that was never seeded follows the machine's seed. */
export class RandomStreams {
  private readonly seed: number;
  private streams = new Map<number, JavaRandom>();

  constructor(seed: number) {
    this.seed = seed;
  }

  get(number: number): JavaRandom {
    const stream = this.streams.size < MOST_STREAMS || this.streams.has(number) ? number : SHARED_STREAM;
    const random = this.streams.get(stream) ?? JavaRandom.derived(this.seed, stream);
    this.streams.set(stream, random);
    return random;
  }

  snapshot(): [stream: number, state: number][] {
    return [...this.streams].map(([stream, { state }]) => [stream, state]);
  }

  restore(states: readonly [stream: number, state: number][]): void {
    this.streams = new Map(states.map(([stream, state]) => [stream, new JavaRandom(state)]));
  }
}
